#pragma once

#include <concepts>
#include <functional>
#include <sstream>
#include <string>

#include "backtrack/solution.hpp"

namespace backtrack::analysis {

/// How a picture or a report words the moves and the nodes of `P`. Either may be left out: the default is
/// `operator<<` where the type has one.
template <Problem P>
struct Captions {
    std::function<std::string(const MoveOf<P>&)> move{};

    /// It is given any node, not only solutions, and may return several lines.
    std::function<std::string(const SolutionOf<P>&)> node{};
};

namespace detail {

/// Empty for a type that cannot be printed.
template <class T>
std::string printed(const T& value) {
    if constexpr (std::integral<T> && !std::same_as<T, char>) {
        return std::to_string(value);
    } else if constexpr (requires(std::ostream& out) { out << value; }) {
        std::ostringstream text;
        text << value;
        return text.str();
    } else {
        return {};
    }
}

template <class P>
std::string caption(const Captions<P>& captions, const MoveOf<P>& move) {
    return captions.move ? captions.move(move) : printed(move);
}

}  // namespace detail

}  // namespace backtrack::analysis
