#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "cli/args/invocation.hpp"

namespace backtrack::cli::detail {

/// Whether a checkpoint of a search that ended so has work left.
constexpr bool can_go_on(Status status) {
    return status == Status::node_limit || status == Status::time_limit || status == Status::interrupted;
}

/// Words the results of instances, as paragraphs of text or as lines of JSON.
class Reporter {
public:
    Reporter(const std::string& program, const Invocation& invocation) : program_(program), invocation_(invocation) {}

    std::string solution(std::size_t instance, Printed&& printed) const;

    /// A listing in text has none.
    std::optional<std::string> summary(std::size_t instance, const std::string& strategy, const Answer& answer) const;

    /// Lines for standard error: why a result is partial, and the statistics.
    std::string remarks(const std::string& strategy, const Answer& answer, bool has_begun) const;

private:
    std::string json_summary(std::size_t instance, const std::string& strategy, const Answer& answer) const;

    const std::string& program_;
    const Invocation& invocation_;
};

}  // namespace backtrack::cli::detail
