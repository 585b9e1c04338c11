#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <tuple>
#include <utility>
#include <vector>

#include "backtrack/detail/model/cursor.hpp"
#include "backtrack/detail/model/model.hpp"
#include "backtrack/detail/model/rule_evaluator.hpp"
#include "backtrack/detail/model/settings.hpp"
#include "backtrack/detail/random.hpp"
#include "backtrack/rules.hpp"

namespace backtrack::detail {

template <class M, class T>
struct KeyBuffer {};

template <class M, class F>
struct KeyBuffer<M, Rule<Role::ordering, F>> {
    std::vector<std::pair<ResultOf<F, typename M::State, typename M::Move>, std::size_t>> keys;
};

template <class M, class Parts = typename M::PartTuple>
class MoveSorter;

/// Lists the moves of a node that its constraints allow: shuffled if there is a seed, then sorted by the chosen key.
template <class M, class... Parts>
class MoveSorter<M, std::tuple<Parts...>> {
public:
    using State = typename M::State;
    using Move = typename M::Move;

    MoveSorter(const M& model, const Settings& settings)
        : model_(model),
          settings_(settings),
          ordering_part_(settings.ordering ? model.labels[*settings.ordering].part : M::size) {}

    [[gnu::hot, gnu::noinline]] void list(const RuleEvaluator<M>& rules, const State& state, int depth_left,
                                          std::uint64_t seed, std::vector<Move>& moves) {
        generate_moves(*model_.problem, state, depth_left, [&](Move&& move) {
            if (rules.allows(state, move)) {
                moves.push_back(std::move(move));
            }
        });
        if (moves.size() < 2) {
            return;
        }
        if (settings_.seed) {
            Random random(seed);
            for (std::size_t size = moves.size(); size > 1; --size) {
                std::iter_swap(moves.begin() + static_cast<std::ptrdiff_t>(size - 1),
                               moves.begin() + static_cast<std::ptrdiff_t>(random.below(size)));
            }
        }
        any_rule(model_.parts, [&]<class T>(const T& part, auto index) {
            if constexpr (T::role == Role::ordering) {
                if (ordering_part_ == index.value) {
                    sort(state, part.function, std::get<index>(buffers_).keys, moves);
                }
            }
            return false;
        });
    }

private:
    // Each key is paired with its move's place, so there are no ties for std::sort to break in its own way.
    template <class Key, class Keys>
    void sort(const State& state, const Key& key, Keys& keys, std::vector<Move>& moves) {
        keys.clear();
        for (std::size_t place = 0; place < moves.size(); ++place) {
            const Move& move = moves[place];
            const auto& value = keys.emplace_back(key(state, move), place).first;
            if (!(value == value)) {  // NOLINT(misc-redundant-expression)
                throw std::domain_error("an ordering's key is NaN");
            }
        }
        std::sort(keys.begin(), keys.end());
        unsorted_.swap(moves);
        moves.clear();
        for (const auto& [value, place] : keys) {
            moves.push_back(std::move(unsorted_[place]));
        }
    }

    const M& model_;
    const Settings& settings_;
    std::size_t ordering_part_;
    std::tuple<KeyBuffer<M, Parts>...> buffers_;
    std::vector<Move> unsorted_;
};

/// What a node inherits from its path where moves are listed.
struct Lineage {
    std::uint64_t seed = 0;           ///< of its shuffle
    std::uint64_t discrepancies = 0;  ///< moves on its path that came after a sibling that was entered

    Lineage child(const Settings& settings, std::uint64_t rank, bool after_sibling) const {
        return {settings.seed ? derive_seed(seed, rank + 1) : 0, discrepancies + (after_sibling ? 1 : 0)};
    }
};

}  // namespace backtrack::detail
