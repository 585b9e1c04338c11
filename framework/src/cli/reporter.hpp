#pragma once

#include <cstddef>
#include <string>

#include "invocation.hpp"
#include "output.hpp"

namespace backtrack::cli::detail {

/// Prints the results of instances, as text or as JSON Lines.
class Reporter {
public:
    Reporter(const std::string& program, const Invocation& invocation, Output& output)
        : program_(program), invocation_(invocation), output_(output) {}

    void solution(std::size_t instance, const Printed& printed);
    void summary(std::size_t instance, const std::string& strategy, const Answer& answer);

private:
    void paragraph(const std::string& text);
    void text_summary(const std::string& strategy, const Answer& answer);
    void json_summary(std::size_t instance, const std::string& strategy, const Answer& answer);

    const std::string& program_;
    const Invocation& invocation_;
    Output& output_;
    bool printed_ = false;
    bool last_had_lines_ = false;
};

}  // namespace backtrack::cli::detail
