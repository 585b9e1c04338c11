#include "xml_tags.hpp"

#include <backtrack/input_error.hpp>
#include <backtrack/problems/text/fields.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace backtrack::graphs::read {
namespace {

constexpr std::size_t tag_nesting_limit = 200;
constexpr auto unclosed = std::string_view::npos;

std::size_t length_through(std::string_view rest, std::string_view closer) {
    const auto found = rest.find(closer);
    return found == unclosed ? unclosed : found + closer.size();
}

// A tag must end where the parser ends it, or elements could nest unseen. To the parser, a name may hold `='`.
std::size_t tag_length(std::string_view rest) {
    for (std::size_t position = rest.find_first_of(" \t\n/>?", 2); position < rest.size(); ++position) {
        if (rest[position] == '>') {
            return position + 1;
        }
        if (rest[position] != '=') {
            continue;
        }
        const auto value = rest.find_first_not_of(" \t\n", position + 1);
        if (value != unclosed && (rest[value] == '"' || rest[value] == '\'')) {
            position = rest.find(rest[value], value + 1);
            if (position == unclosed) {
                break;
            }
        }
    }
    return unclosed;
}

/// The length of the tag, comment, declaration or character data that `rest` opens with.
std::size_t piece_length(std::string_view rest) {
    if (!rest.starts_with('<')) {
        return std::min(rest.find('<'), rest.size());
    }
    if (rest.starts_with("<!--")) {
        return length_through(rest, "-->");
    }
    if (rest.starts_with("<![CDATA[")) {
        return length_through(rest, "]]>");
    }
    if (rest.starts_with("<?")) {
        return length_through(rest, "?>");
    }
    if (rest.starts_with("<!")) {
        // The declarations inside a DOCTYPE's brackets are pieces of their own.
        const auto found = rest.find_first_of("[>");
        return found == unclosed ? unclosed : found + 1;
    }
    return tag_length(rest);
}

}  // namespace

LineIndex::LineIndex(std::string_view text) {
    for (std::size_t start = 0; start < text.size(); start = std::min(text.find('\n', start), text.size()) + 1) {
        line_starts_.push_back(start);
    }
}

std::size_t LineIndex::line_at(std::size_t offset) const {
    return std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin();
}

void keep_only_tags(std::string& xml, const LineIndex& index) {
    std::size_t depth = 0;
    for (std::size_t offset = 0, length = 0; offset < xml.size(); offset += length) {
        const auto rest = std::string_view(xml).substr(offset);
        length = piece_length(rest);
        if (length == unclosed) {
            throw InputError(index.line_at(offset), fmt::format("{} is never closed; is the file cut short?",
                                                                text::excerpt(text::trim(rest))));
        }
        const auto piece = rest.substr(0, length);
        if (!piece.starts_with('<') || piece.starts_with("<!") || piece.starts_with("<?")) {
            std::fill_n(xml.data() + offset, length, ' ');
        } else if (piece.starts_with("</")) {
            depth -= std::min<std::size_t>(depth, 1);
        } else if (!piece.ends_with("/>") && ++depth > tag_nesting_limit) {
            throw InputError(index.line_at(offset), fmt::format("elements nest more than {} deep", tag_nesting_limit));
        }
    }
    if (depth > 0) {
        throw InputError(index.line_at(xml.size()), "the file ends with XML elements still open; is it cut short?");
    }
}

}  // namespace backtrack::graphs::read
