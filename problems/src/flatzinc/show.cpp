#include <array>
#include <charconv>

#include "backtrack/problems/flatzinc/flatzinc_file.hpp"

namespace backtrack::flatzinc {

namespace {

template <class Number>
void append_number(std::string& text, Number number) {
    std::array<char, 32> digits{};
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

}  // namespace

std::string FlatModel::show(const cp::State& solution) const {
    std::string text;
    for (const Output& output : outputs) {
        text.append(text.empty() ? "" : "\n").append(output.name).append(" = ");
        if (!output.index_sets.empty()) {
            append_number(text.append("array"), std::ssize(output.index_sets));
            text += "d(";
            for (const cp::Range range : output.index_sets) {
                append_number(text, range.min);
                append_number(text.append(".."), range.max);
                text += ", ";
            }
            text += '[';
        }
        for (const cp::IntVar& variable : output.variables) {
            if (&variable != output.variables.data()) {
                text += ", ";
            }
            if (output.is_boolean) {
                text += solution[variable] != 0 ? "true" : "false";
            } else if (!output.denominators.empty()) {
                const std::size_t start = text.size();
                append_number(text,
                              as_float(solution[variable], output.denominators[&variable - output.variables.data()]));
                text += text.find_first_of(".e", start) == std::string::npos ? ".0" : "";
            } else {
                append_number(text, solution[variable]);
            }
        }
        text += output.index_sets.empty() ? ";" : "]);";
    }
    return text;
}

}  // namespace backtrack::flatzinc
