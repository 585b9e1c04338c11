#pragma once

// Takes a state apart. A member of the word type differs from lane to lane. Any other member cannot be computed from
// lanes, so all nodes at one depth of a subtree share it.

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

namespace backtrack::detail {

template <class State>
struct WordState {};

template <template <class> class Template, class W>
struct WordState<Template<W>> {
    using Word = W;

    template <class Other>
    using With = Template<Other>;
};

struct AnyMember {
    template <class T>
    operator T() const;
};

template <class State, class... Members>
constexpr std::size_t member_count() {
    if constexpr (requires { State{Members{}..., AnyMember{}}; }) {
        return member_count<State, Members..., AnyMember>();
    } else {
        return sizeof...(Members);
    }
}

template <class State>
auto tie_members(State& state) {
    constexpr std::size_t count = member_count<std::remove_const_t<State>>();
    static_assert(count >= 1 && count <= 8, "vector search needs a state of 1 to 8 members");
    if constexpr (count == 1) {
        auto& [a] = state;
        return std::tie(a);
    } else if constexpr (count == 2) {
        auto& [a, b] = state;
        return std::tie(a, b);
    } else if constexpr (count == 3) {
        auto& [a, b, c] = state;
        return std::tie(a, b, c);
    } else if constexpr (count == 4) {
        auto& [a, b, c, d] = state;
        return std::tie(a, b, c, d);
    } else if constexpr (count == 5) {
        auto& [a, b, c, d, e] = state;
        return std::tie(a, b, c, d, e);
    } else if constexpr (count == 6) {
        auto& [a, b, c, d, e, f] = state;
        return std::tie(a, b, c, d, e, f);
    } else if constexpr (count == 7) {
        auto& [a, b, c, d, e, f, g] = state;
        return std::tie(a, b, c, d, e, f, g);
    } else {
        auto& [a, b, c, d, e, f, g, h] = state;
        return std::tie(a, b, c, d, e, f, g, h);
    }
}

/// The members of `State`, in any of its instantiations.
template <class State>
class Members {
    struct Probe {};
    using Probed = decltype(tie_members(std::declval<typename WordState<State>::template With<Probe>&>()));
    using Plain = decltype(tie_members(std::declval<State&>()));
    using Indices = std::make_index_sequence<std::tuple_size_v<Plain>>;

    template <std::size_t Index>
    static constexpr bool is_word = std::is_same_v<std::tuple_element_t<Index, Probed>, Probe&>;

    template <std::size_t Index>
    static constexpr bool is_shared =
        std::is_same_v<std::tuple_element_t<Index, Probed>, std::tuple_element_t<Index, Plain>>;

    template <std::size_t... Index>
    static constexpr std::size_t count_words(std::index_sequence<Index...> /*indices*/) {
        static_assert(((is_word<Index> || is_shared<Index>) && ...),
                      "under vector search, each member of a state is one word, or does not depend on the word type");
        return (std::size_t{0} + ... + std::size_t{is_word<Index>});
    }

    template <class Visit, std::size_t... Index>
    static void each(const Visit& visit, std::index_sequence<Index...> /*indices*/) {
        (visit(std::integral_constant<std::size_t, Index>{}), ...);
    }

public:
    static constexpr std::size_t words = count_words(Indices{});

    /// Calls `visit(word, number)` on each word.
    template <class S, class Visit>
    static void for_each_word(S& state, const Visit& visit) {
        each(
            [&](auto index) {
                if constexpr (is_word<index>) {
                    visit(std::get<index>(tie_members(state)), count_words(std::make_index_sequence<index>{}));
                }
            },
            Indices{});
    }

    template <class From, class To>
    static void copy_shared(const From& from, To& to) {
        each(
            [&](auto index) {
                if constexpr (!is_word<index>) {
                    std::get<index>(tie_members(to)) = std::get<index>(tie_members(from));
                }
            },
            Indices{});
    }
};

}  // namespace backtrack::detail
