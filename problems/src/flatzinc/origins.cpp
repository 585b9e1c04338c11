#include "origins.hpp"

#include <algorithm>
#include <string_view>

namespace backtrack::flatzinc {

namespace {

/// Without its quotes and backslashes.
std::string text_of_string(std::string_view quoted) {
    std::string text;
    for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
        const bool is_escaped = quoted[at] == '\\';
        const char letter = quoted[is_escaped ? ++at : at];
        text += is_escaped && letter == 'n' ? '\n' : is_escaped && letter == 't' ? '\t' : letter;
    }
    return text;
}

std::optional<std::string> string_in(std::span<const Term> annotations, std::string_view name) {
    const auto found = std::ranges::find_if(annotations, [&](const Term& each) {
        return each.is_annotation(name) && each.parts->items.size() == 1 &&
               each.parts->items[0].kind == Term::Kind::string;
    });
    std::string text = found != annotations.end() ? text_of_string(found->parts->items[0].parts->name) : "";
    return text.empty() ? std::nullopt : std::optional(std::move(text));
}

}  // namespace

std::optional<std::string> pruner_name_in_model(std::span<const Term> annotations) {
    std::optional<std::string> name = string_in(annotations, "mzn_constraint_name");
    name = name ? name : string_in(annotations, "mzn_expression_name");
    if (name) {
        std::ranges::replace_if(
            *name, [](unsigned char each) { return each == ',' || each == ':' || each < ' '; }, '_');
    }
    return name;
}

std::optional<std::string> name_in_model(std::span<const Term> annotations) {
    const std::optional<std::string> item = string_in(annotations, "mzn_constraint_name");
    const std::optional<std::string> expression = string_in(annotations, "mzn_expression_name");
    if (item || expression) {
        return item && expression && item != expression ? *item + ": " + *expression : item ? item : expression;
    }
    // It starts with "FILE|LINE|".
    const std::string path = string_in(annotations, "mzn_path").value_or("");
    const std::size_t bar = path.find('|');
    if (bar == 0 || bar == std::string::npos) {
        return std::nullopt;
    }
    const std::size_t file = path.find_last_of("/\\", bar) + 1;
    return path.substr(file, bar - file) + " line " + path.substr(bar + 1, path.find('|', bar + 1) - bar - 1);
}

}  // namespace backtrack::flatzinc
