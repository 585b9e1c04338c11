#include "names.hpp"

#include <backtrack/input_error.hpp>
#include <backtrack/problems/text/numbers.hpp>

#include <fmt/format.h>

#include <unordered_map>
#include <utility>

namespace backtrack::graphs::read {
namespace {

/// `name` with ASCII in place of the full-width forms that East Asian keyboards type, U+FF01 to U+FF5E.
std::string narrowed(std::string_view name) {
    std::string narrow;
    for (; !name.empty(); name.remove_prefix(1)) {
        if (const auto next = name.substr(0, 3); next >= "\xEF\xBC\x81" && next <= "\xEF\xBD\x9E") {
            narrow += static_cast<char>(' ' + ((next[1] & 1) << 6) + (next[2] & 0x3F));
            name.remove_prefix(2);
        } else {
            narrow += name.front();
        }
    }
    return narrow;
}

/// Whether `text` opens with an accent that joins the letter before it, U+0300 to U+036F.
bool starts_accent(std::string_view text) { return text >= "\xCC\x80" && text < "\xCD\xB0"; }

bool has_loose_accent(std::string_view name) {
    for (; !name.empty() && !starts_accent(name); name.remove_prefix(1)) {
    }
    return !name.empty();
}

/// `name` with one mark for each character that is not ASCII, whether or not its accents are characters of their own.
std::string outline(std::string_view name) {
    constexpr char mark = '\0';
    std::string marked;
    for (; !name.empty(); name.remove_prefix(1)) {
        if (starts_accent(name) && !marked.empty()) {
            marked.back() = mark;
        } else if ((name.front() & 0xC0) != 0x80) {
            marked += (name.front() & 0x80) == 0 ? name.front() : mark;
        }
    }
    return marked;
}

/// What the spellings of one name have in common.
std::string plain_spelling(std::string_view spelling) {
    const std::string narrow = narrowed(spelling);
    const std::string_view name = text::trim(narrow);
    if (const auto value = text::parse_whole_number(name)) {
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

// Unicode has two ways to write most accented letters, and they look the same.
void review_accents(const VertexNames& names, GraphBuilder& builder) {
    std::unordered_map<std::string, std::string_view> loosely_accented;
    for (const auto& name : names.all()) {
        if (has_loose_accent(name)) {
            loosely_accented.try_emplace(outline(name), name);
        }
    }
    if (loosely_accented.empty()) {
        return;
    }
    for (const auto& name : names.all()) {
        if (const auto twin = loosely_accented.find(outline(name));
            twin != loosely_accented.end() && !has_loose_accent(name)) {
            builder.note(fmt::format("took {} and {} as different vertices; their accents are encoded differently",
                                     text::excerpt(name), text::excerpt(twin->second)));
            return;
        }
    }
}

}  // namespace

void review_names(const VertexNames& names, const Comment& edge_like_comment, GraphBuilder& builder) {
    review_spellings(names, builder);
    review_accents(names, builder);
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
