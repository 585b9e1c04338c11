#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "backtrack/problems/exact_cover/covering.hpp"
#include "backtrack/problems/exact_cover/matrix.hpp"

namespace backtrack::exact_cover {

/// Exact cover with the primary items in one fixed order, so that many paths leave the same subproblem:
///
///     search(sweep).memoize(Sweep::key).count<BigCount>()
///
/// A move is an option's number. Each node takes the first uncovered item of the order, and tries the options that fit
/// in rising order. So an option can be chosen at one step only, that of its earliest primary item. The *boundary* is
/// the items that are held both by options of earlier steps and by options of this or later ones. The step and the
/// state of the boundary are all that the rest of the search depends on.
class Sweep {
public:
    using Move = int;
    using Bits = __uint128_t;

    /// The most bits that a boundary may take. An item takes one, or a few if it has colours.
    static constexpr int width_limit = 104;

    struct State {
        Bits boundary = 0;  ///< what the chosen options hold of it
        int step = 0;       ///< the place in the order of the first uncovered item
    };

    struct StateKeyFunction {
        std::array<std::uint64_t, 2> operator()(const State& state) const {
            static_assert(Matrix::item_limit < 1 << (128 - width_limit));
            const Bits whole = state.boundary | static_cast<Bits>(state.step) << width_limit;
            return {static_cast<std::uint64_t>(whole), static_cast<std::uint64_t>(whole >> 64)};
        }
    };

    /// For `memoize`.
    static constexpr StateKeyFunction key{};

    /// Looks for an order with a narrow boundary. Empty if it finds none within `width_limit`, or there are
    /// multiplicities. The order depends on `matrix` alone, which the result does not refer to.
    static std::optional<Sweep> of(const Matrix& matrix);

    /// No fewer than the different keys in the tree.
    double most_subproblems() const { return most_subproblems_; }

    State root() const { return {}; }
    bool is_solution(const State& state) const { return state.step + 1 == std::ssize(steps_); }

    void for_each_move(const State& state, auto&& yield) const {
        const Step& step = steps_[state.step];
        for (const Candidate& candidate : std::span(candidates_.data() + step.first, candidates_.data() + step.end)) {
            if ((candidate.clashes & state.boundary) == 0) {
                yield(candidate.option);
            }
        }
    }

    State child(State state, int option) const {
        state.boundary |= marks_[option];
        do {
            state.boundary &= steps_[state.step++].kept;
        } while ((state.boundary & steps_[state.step].item) != 0);
        return state;
    }

private:
    struct Candidate {
        Bits clashes = 0;  ///< it fits if the boundary has none of these
        int option = 0;
    };

    struct Step {
        Bits item = 0;         ///< the bit of its primary item, or 0 if no earlier step can cover that
        Bits kept = ~Bits{0};  ///< all but the bits of the items that no later step holds
        int first = 0;         ///< of its options in `candidates_`
        int end = 0;
    };

    Sweep() = default;

    std::vector<Step> steps_;  ///< and one more, with no item, for the solutions
    std::vector<Candidate> candidates_;
    std::vector<Bits> marks_;  ///< what each option adds to the boundary
    double most_subproblems_ = 0;
};

/// Whether `sweep` with a table is likely to count faster than `covering`, which must be of the same matrix. It samples
/// both trees, in a few milliseconds unless the matrix is huge, and gives the same answer each time.
bool suits_sweep(const Sweep& sweep, const Covering& covering);

}  // namespace backtrack::exact_cover
