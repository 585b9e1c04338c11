#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/cli/printer.hpp"
#include "backtrack/cli/value.hpp"
#include "backtrack/optimum.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::cli {

/// How good a solution is, and how good one could be.
struct Score {
    std::string name;  ///< of the cost in text output, such as "length"
    Value cost{};      ///< null if nothing was found
    Value bound{};     ///< null if nothing is proved
};

/// The end of a task.
struct Answer {
    Status status = Status::complete;
    Statistics statistics{};
    BigCount count{};                   ///< of `count` and `list`
    std::optional<Printed> solution{};  ///< of `solve`
    std::optional<Score> score{};       ///< of `solve`, where the problem has a cost
    Fields extra{};                     ///< further JSON keys
    std::string left_out{};             ///< under `Status::truncated`, a clause that says what was not searched
    std::optional<std::vector<std::string>> conflict{};  ///< of `explain`: the names of constraints
};

/// The answer to `count` or `list`.
Answer answer(const Outcome<Count>& outcome);
Answer answer(const Outcome<BigCount>& outcome);

namespace detail {

/// With no solution yet.
Answer answer_with(Status status, const Statistics& statistics);

void set_solution(Answer& answer, Printed&& solution);
void set_score(Answer& answer, std::string name, Value&& cost, Value&& bound);

template <Cost C>
Value value_of(const std::optional<C>& cost) {
    if constexpr (backtrack::detail::TupleCost<C>) {
        return cost ? std::apply([](auto... parts) { return Value(Value::List{Value(parts)...}); }, *cost) : Value();
    } else {
        return cost ? Value(*cost) : Value();
    }
}

}  // namespace detail

/// The answer to `solve`.
template <Problem P>
[[gnu::cold]] Answer answer(const Outcome<std::optional<SolutionOf<P>>>& outcome, const Printer<P>& print,
                            Format format) {
    Answer made = detail::answer_with(outcome.status(), outcome.statistics());
    if (outcome.so_far()) {
        detail::set_solution(made, print(*outcome.so_far(), format));
    }
    return made;
}

/// The answer to `solve` where the problem has a cost, which text output calls `name`.
template <Problem P, Cost C>
[[gnu::cold]] Answer answer(const Outcome<Optimum<SolutionOf<P>, C>>& outcome, std::string name,
                            const Printer<P>& print, Format format) {
    const auto& [solution, cost, bound] = outcome.so_far();
    Answer made = detail::answer_with(outcome.status(), outcome.statistics());
    if (solution) {
        detail::set_solution(made, print(*solution, format));
    }
    detail::set_score(made, std::move(name), detail::value_of(cost), detail::value_of(bound));
    return made;
}

}  // namespace backtrack::cli
