#include "edge_list_names.hpp"

#include <backtrack/input_error.hpp>
#include <backtrack/problems/text/numbers.hpp>

#include <fmt/core.h>

#include <cmath>
#include <optional>
#include <sstream>
#include <unordered_map>
#include <utility>

namespace backtrack::graphs::read {
namespace {

/// The integer that `name` spells, in any way: "+07", "7.0" or "0.7e1".
std::optional<std::int64_t> whole_value(std::string_view name) {
    if (text::is_integer(name) || !text::is_number(name)) {
        return text::parse_integer(name);
    }
    constexpr double exact_limit = 1e15;
    std::istringstream stream{std::string(name)};
    stream.imbue(std::locale::classic());
    double value = 0;
    const bool whole = stream >> value && stream.eof() && std::abs(value) < exact_limit && value == std::trunc(value);
    return whole ? std::optional(static_cast<std::int64_t>(value)) : std::nullopt;
}

/// What the spellings of one name have in common.
std::string plain_spelling(std::string_view name) {
    name = text::trim(name);
    if (const auto value = whole_value(name)) {
        return std::to_string(*value);
    }
    return text::lower_case(name.substr(0, name.find_last_not_of('.') + 1));
}

void review_spellings(const VertexNames& names, GraphBuilder& builder) {
    std::unordered_map<std::string, std::string_view> first_spellings;  // of the names that are not plain
    bool noted = false;
    for (const auto& name : names.all()) {
        const auto plain = plain_spelling(name);
        if (plain == name) {
            continue;
        }
        const std::string_view other =
            names.find(plain) ? plain : first_spellings.try_emplace(plain, name).first->second;
        if (other == name) {
            continue;
        }
        if (text::is_integer(plain)) {
            throw InputError(fmt::format("{} and {} may be one vertex or two; write each number in one way",
                                         text::excerpt(other), text::excerpt(name)));
        }
        if (!std::exchange(noted, true)) {
            builder.note(
                fmt::format("took {} and {} as different vertices", text::excerpt(other), text::excerpt(name)));
        }
    }
}

}  // namespace

void review_names(const VertexNames& names, const Comment& edge_like_comment, GraphBuilder& builder) {
    review_spellings(names, builder);
    const auto& all = names.all();
    const auto word = std::ranges::find_if_not(all, text::is_integer);
    if (word == all.end()) {
        return;
    }
    if (2 * std::ranges::count_if(all, text::is_integer) > std::ssize(all)) {
        builder.note(fmt::format("took {} as a vertex, though most are integers", text::excerpt(*word)));
    }
    const auto& [line, comment] = edge_like_comment;
    if (line == 0) {
        return;
    }
    if (const auto marked = std::ranges::find_if(all, starts_comment); marked != all.end()) {
        throw InputError(line, fmt::format("this may be a comment or an edge, since a vertex is called {}; put such "
                                           "names in double quotes, and a space after the mark of a comment",
                                           text::excerpt(*marked)));
    }
    builder.note(fmt::format("took line {}, {}, as a comment", line, text::excerpt(comment)));
}

}  // namespace backtrack::graphs::read
