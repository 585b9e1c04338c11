#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "backtrack/cli/answer.hpp"

namespace backtrack::minizinc {

/// Words one run as MiniZinc reads it: each solution above a line of dashes, then a status and statistics.
class Report {
public:
    enum class Shown { one_solution, all_solutions, best_solution, improvements };

    explicit Report(bool has_statistics) : has_statistics_(has_statistics) {}

    void expect(Shown shown) { shown_ = shown; }

    /// For each that is printed while the search runs.
    void count_improvement() { ++improvements_; }

    static std::string solution(const cli::Printed& printed);

    /// What follows the solutions that were printed while the search ran.
    std::string summary(const cli::Answer& answer) const;

private:
    std::string statistics(const cli::Answer& answer, const BigCount& solutions) const;

    bool has_statistics_;
    Shown shown_ = Shown::one_solution;
    std::uint64_t improvements_ = 0;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace backtrack::minizinc
