#include "report.hpp"

#include <algorithm>
#include <sstream>

namespace backtrack::minizinc {

std::string Report::solution(const cli::Printed& printed) {
    return printed.text + (printed.text.empty() ? "" : "\n") + "----------\n";
}

std::string Report::summary(const cli::Answer& answer) const {
    std::string text = answer.solution && improvements_ == 0 ? solution(*answer.solution) : "";
    const BigCount solutions =
        shown_ == Shown::all_solutions ? answer.count : std::max<std::uint64_t>(improvements_, answer.solution ? 1 : 0);
    if (solutions == 0) {
        text += answer.status == Status::complete ? "=====UNSATISFIABLE=====\n" : "=====UNKNOWN=====\n";
    } else if (answer.status == Status::complete && shown_ != Shown::one_solution) {
        text += "==========\n";
    }
    return has_statistics_ ? text + statistics(answer, solutions) : text;
}

std::string Report::statistics(const cli::Answer& answer, const BigCount& solutions) const {
    std::uint64_t failures = 0;
    for (const PrunerCuts& each : answer.statistics.cuts) {
        failures += each.cuts;
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    std::ostringstream lines;
    lines << std::fixed;
    const auto print = [&](const char* name, const auto& value) {
        lines << "%%%mzn-stat: " << name << '=' << value << '\n';
    };
    print("initTime", std::max(elapsed.count() - answer.statistics.seconds, 0.0));
    print("solveTime", answer.statistics.seconds);
    print("solutions", solutions);
    print("nodes", answer.statistics.nodes + failures);
    print("failures", failures);
    print("restarts", answer.statistics.restarts);
    if (answer.score && answer.solution) {
        print("objective", to_text(answer.score->cost));
        if (!std::holds_alternative<std::monostate>(answer.score->bound.data())) {
            print("objectiveBound", to_text(answer.score->bound));
        }
    }
    lines << "%%%mzn-stat-end\n";
    return std::move(lines).str();
}

}  // namespace backtrack::minizinc
