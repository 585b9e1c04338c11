#pragma once

#include <functional>
#include <stdexcept>
#include <string>

#include "backtrack/analysis/captions.hpp"
#include "backtrack/cli/request.hpp"
#include "backtrack/cli/value.hpp"
#include "backtrack/solution.hpp"

namespace backtrack::cli {

/// A solution in one of the output formats.
struct Printed {
    std::string text;  ///< text or SVG, with no line feed at the end
    Fields fields;
};

namespace detail {

/// The key `solution`, and after it `extra`.
Printed printed_as_json(Value&& solution, Fields&& extra);

}  // namespace detail

/// How to print the solutions of `P`. Each member may be left out.
template <Problem P>
struct Printer {
    /// For text output. The default is `json` as plain text.
    std::function<std::string(const SolutionOf<P>&)> text{};

    /// The JSON key `solution`. The default is the moves, if they are numbers, strings or ranges of those.
    std::function<Value(const SolutionOf<P>&)> json{};

    /// Further JSON keys.
    std::function<Fields(const SolutionOf<P>&)> extra{};

    /// For `tree` and `check`.
    analysis::Captions<P> captions{};

    /// A whole SVG document, for `solve --format svg`. Without it that format is refused.
    std::function<std::string(const SolutionOf<P>&)> svg{};

    /// For the problem of a search with `up_to` or a limit on its cost.
    template <std::derived_from<P> Fewer>
    operator Printer<Fewer>() const {
        return {text, json, extra, captions, svg};
    }

    [[gnu::noinline]] Printed operator()(const SolutionOf<P>& solution, Format format) const {
        if (format == Format::text) {
            return {text ? text(solution) : to_text(value(solution)), {}};
        }
        if (format == Format::svg) {
            return {svg(solution), {}};
        }
        return detail::printed_as_json(value(solution), extra ? extra(solution) : Fields{});
    }

private:
    Value value(const SolutionOf<P>& solution) const {
        if (json) {
            return json(solution);
        }
        if constexpr (detail::is_value<MoveOf<P>>()) {
            return solution.moves;
        } else if (text) {
            return text(solution);
        } else {
            throw std::logic_error("this problem's moves have no default form: give its job a Printer");
        }
    }
};

}  // namespace backtrack::cli
