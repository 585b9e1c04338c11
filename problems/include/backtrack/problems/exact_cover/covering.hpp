#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "backtrack/problems/exact_cover/matrix.hpp"

namespace backtrack::exact_cover {

namespace detail {
class Remainder;
}

/// How the options that still fit are kept. The tree is the same with each.
enum class Storage {
    automatic,    ///< `bitsets` where `suits_bitsets`, and otherwise `sparse_sets`
    bitsets,      ///< a bit for each item and option
    sparse_sets,  ///< a list of options for each item
};

/// Whether a bit for each option of `matrix`, for each item and each colour, comes to at most 64 MiB.
bool fits_bitsets(const Matrix& matrix);

/// Whether bitsets fit, and `matrix` is small or dense enough that they are likely to be the faster.
bool suits_bitsets(const Matrix& matrix);

/// Exact cover as a search problem. A move is an option's number. Each node takes the uncovered primary item that
/// the fewest options still fit, the first such on a tie, and tries those options in order.
///
/// With multiplicities, an option is chosen together with none of those before it, so the last few of an item that
/// needs several are not tried. Once no item needs more, the node is a solution, and each option that still fits is a
/// move.
class Covering {
public:
    using Move = int;

    /// The options chosen so far. A copy leaves the working storage behind, so that a solution is cheap to keep, and
    /// builds its own if it is searched on.
    class State {
    public:
        State(const State& other);
        State(State&& other) noexcept;
        State& operator=(const State& other);
        State& operator=(State&& other) noexcept;
        ~State();

    private:
        friend Covering;

        struct Level {
            int option;     ///< that led here
            int uncovered;  ///< primary items
            std::size_t first_move;
            std::int64_t cost;
            std::int64_t bound;  ///< the root's, and the excess of each option so far
        };

        State();

        std::vector<Level> levels_;
        std::vector<int> moves_;  ///< of every level; in a copy, only of the last
        std::unique_ptr<detail::Remainder> remainder_;
    };

    /// Throws std::invalid_argument if bitsets are asked for and do not fit.
    explicit Covering(Matrix matrix, Storage storage = Storage::automatic);

    /// Shares a matrix, which must not be null and must not change.
    explicit Covering(std::shared_ptr<const Matrix> matrix, Storage storage = Storage::automatic);

    const Matrix& matrix() const { return *matrix_; }

    /// The same problem, whose root tries the options of `item`. That must be primary, and be held once.
    Covering starting_at(int item) const;

    /// Those chosen so far.
    static std::vector<int> options(const State& state);

    /// Of the options chosen so far.
    static std::int64_t cost(const State& state) { return state.levels_.back().cost; }

    /// No solution with this further option costs less. Each primary item has a share of the cost of every option that
    /// holds it, which any solution pays.
    std::int64_t cost_bound(const State& state, int option) const {
        return std::max(cost(state) + matrix_->cost(option), state.levels_.back().bound + excess(option));
    }

    /// What an option costs beyond the shares of its items.
    std::int64_t excess(int option) const { return excesses_.empty() ? 0 : excesses_[option]; }

    State root() const;
    bool is_solution(const State& state) const { return state.levels_.back().uncovered == 0; }

    void for_each_move(const State& state, auto&& yield) const {
        for (const int option : std::span(state.moves_).subspan(state.levels_.back().first_move)) {
            yield(option);
        }
    }

    void apply(State& state, int option) const;
    void undo(State& state, int option) const;

private:
    void rebuild(State& state) const;
    void share_costs();
    void add_level(State& state, int option, int uncovered) const;

    std::shared_ptr<const Matrix> matrix_;
    Storage storage_;
    int primary_count_ = 0;               ///< of those that need an option
    std::vector<int> primaries_of_;       ///< how many primary items each option holds
    std::vector<std::int64_t> excesses_;  ///< empty if there are no costs
    std::int64_t root_bound_ = 0;
    int first_item_ = -1;
};

}  // namespace backtrack::exact_cover
