#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <utility>
#include <vector>

#include "backtrack/detail/model/cursor.hpp"
#include "backtrack/detail/model/model.hpp"
#include "backtrack/detail/model/rule_evaluator.hpp"
#include "backtrack/detail/model/settings.hpp"
#include "backtrack/detail/random.hpp"
#include "backtrack/rules.hpp"

namespace backtrack::detail {

/// Each key is paired with its move's place, so there are no ties for std::sort to break in its own way.
template <class Key>
using KeyedPlaces = std::vector<std::pair<Key, std::size_t>>;

template <class Key>
void sort_keys(KeyedPlaces<Key>& keys) {
    std::sort(keys.begin(), keys.end());
}

/// Most keys are integers, and one sort serves them all.
void sort_keys(KeyedPlaces<std::int64_t>& keys);

template <class Key>
concept FitsInt64 = std::integral<Key> && std::numeric_limits<Key>::digits <= 63;

template <class M, class T>
struct KeyBuffer {};

/// The key of an ordering, or of the one at `index` in a group.
template <class T, class State, class Move>
decltype(auto) key_of(const T& ordering, [[maybe_unused]] std::size_t index, const State& state, const Move& move) {
    if constexpr (T::is_group) {
        return ordering.function(index, state, move);
    } else {
        return ordering.function(state, move);
    }
}

template <class M, class F, bool Group>
struct KeyBuffer<M, Rule<Role::ordering, F, Group>> {
    using Key =
        std::remove_cvref_t<decltype(key_of(std::declval<Rule<Role::ordering, F, Group>>(), 0,
                                            std::declval<typename M::State>(), std::declval<typename M::Move>()))>;
    KeyedPlaces<std::conditional_t<FitsInt64<Key>, std::int64_t, Key>> keys;
};

template <class M, class Parts = typename M::PartTuple>
class MoveSorter;

/// Lists the moves of a node that its constraints allow: shuffled if there is a seed, then sorted by the chosen key.
template <class M, class Indices, class... Parts>
class MoveSorter<M, PartList<Indices, Parts...>> {
public:
    using State = typename M::State;
    using Move = typename M::Move;

    MoveSorter(const M& model, const Settings& settings)
        : model_(model),
          settings_(settings),
          ordering_part_(settings.ordering ? model.labels[*settings.ordering].part : M::size),
          index_in_group_(settings.ordering ? *settings.ordering - first_rule_of(model.labels, ordering_part_) : 0) {}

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
        any_rule<Role::ordering>(model_.parts, [&](const auto& part, auto index) {
            if (ordering_part_ == index.value) {
                this->sort(state, part, part_at<index>(buffers_).keys, moves);
            }
            return false;
        });
    }

private:
    template <class Ordering, class Keys>
    void sort(const State& state, const Ordering& ordering, Keys& keys, std::vector<Move>& moves) {
        keys.clear();
        for (std::size_t place = 0; place < moves.size(); ++place) {
            const Move& move = moves[place];
            const auto& value = keys.emplace_back(key_of(ordering, index_in_group_, state, move), place).first;
            if (!(value == value)) {  // NOLINT(misc-redundant-expression)
                throw std::domain_error("an ordering's key is NaN");
            }
        }
        sort_keys(keys);
        unsorted_.swap(moves);
        moves.clear();
        for (const auto& [value, place] : keys) {
            moves.push_back(std::move(unsorted_[place]));
        }
    }

    const M& model_;
    const Settings& settings_;
    std::size_t ordering_part_;
    std::size_t index_in_group_;
    PartList<Indices, KeyBuffer<M, Parts>...> buffers_;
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
