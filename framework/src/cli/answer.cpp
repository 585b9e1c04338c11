#include "backtrack/cli/answer.hpp"

namespace backtrack::cli {

Answer answer(const Outcome<Count>& outcome) {
    return {outcome.status(), outcome.statistics(), BigCount(outcome.so_far())};
}

Answer answer(const Outcome<BigCount>& outcome) { return {outcome.status(), outcome.statistics(), outcome.so_far()}; }

Answer detail::answer_with(Status status, const Statistics& statistics) { return {status, statistics}; }

void detail::set_solution(Answer& answer, Printed&& solution) { answer.solution = std::move(solution); }

void detail::set_score(Answer& answer, std::string name, Value&& cost, Value&& bound) {
    answer.score = Score{std::move(name), std::move(cost), std::move(bound)};
}

Printed detail::printed_as_json(Value&& solution, Fields&& extra) {
    extra.emplace(extra.begin(), "solution", std::move(solution));
    return {{}, std::move(extra)};
}

}  // namespace backtrack::cli
