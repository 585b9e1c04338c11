#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include <unordered_map>

#include "table.hpp"

namespace backtrack::graphs::read {
namespace {

/// What the spellings of one name have in common, whatever their case, width, and way of encoding accents.
std::string plain_spelling(const std::string& spelling) {
    std::string folded;
    icu::StringByteSink<std::string> sink(&folded);
    UErrorCode status = U_ZERO_ERROR;
    if (std::ranges::all_of(spelling, is_ascii)) {
        folded = lower_case(spelling);
    } else if (const auto* normalizer = icu::Normalizer2::getNFKCCasefoldInstance(status)) {
        normalizer->normalizeUTF8(0, spelling, sink, nullptr, status);
    }
    const std::string_view name = trim(folded);
    const auto value = parse_whole_number(name);
    return value ? std::to_string(*value) : std::string(name.substr(0, name.find_last_not_of('.') + 1));
}

void review_spellings(const VertexNames& names, GraphBuilder& builder) {
    std::unordered_map<std::string, std::string_view> first_spellings;  // of the names that are not plain
    bool noted = false;
    for (const auto& name : names.all()) {
        const auto plain = plain_spelling(name);
        const std::string_view other =
            plain == name || names.find(plain) ? plain : first_spellings.try_emplace(plain, name).first->second;
        if (other != name && is_integer(plain)) {
            refuse(0, "{} and {} may be one vertex or two; write each number in one way", excerpt(other),
                   excerpt(name));
        }
        if (other != name && !std::exchange(noted, true)) {
            builder.note(fmt::format("took {} and {} as different vertices", excerpt(other), excerpt(name)));
        }
    }
}

}  // namespace

void review_names(const VertexNames& names, const TableRows& rows, GraphBuilder& builder) {
    review_spellings(names, builder);
    builder.note(rows.unended_note());
    const auto& all = names.all();
    const auto word = std::ranges::find_if_not(all, is_integer);
    if (word != all.end() && 2 * std::ranges::count_if(all, is_integer) > std::ssize(all)) {
        builder.note(fmt::format("took {} as a vertex, though most are integers", excerpt(*word)));
    }
    const auto& [line, comment] = rows.row_like_comment();
    if (line == 0 || word == all.end()) {
        return;
    }
    if (const auto marked = std::ranges::find_if(all, starts_comment); marked != all.end()) {
        refuse(line,
               "this may be a comment or an edge, since a vertex is called {}; put such names in double quotes, and a "
               "space after the mark of a comment",
               excerpt(*marked));
    }
    builder.note(fmt::format("took line {}, {}, as a comment", line, excerpt(comment)));
}

}  // namespace backtrack::graphs::read
