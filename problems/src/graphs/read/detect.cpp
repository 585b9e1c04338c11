#include "detect.hpp"

#include <backtrack/input_error.hpp>
#include <backtrack/problems/text/fields.hpp>
#include <backtrack/problems/text/numbers.hpp>

#include <fmt/format.h>

#include <array>
#include <utility>

#include "formats.hpp"
#include "syntax.hpp"

namespace backtrack::graphs::read {
namespace {

using namespace std::string_view_literals;

/// The first lines that are neither blank nor comments, trimmed and in lower case.
struct Opening {
    std::vector<std::string> lines;
    std::size_t first_line_number = 0;
    bool has_matrix_market_banner = false;
};

bool is_matrix_market_banner(std::string_view line) {
    const auto start = line.find_first_not_of("% ");
    return line.starts_with('%') && start != std::string_view::npos && line.substr(start).starts_with("matrixmarket");
}

Opening peek_opening(text::LineReader& lines) {
    constexpr std::size_t enough_lines = 200;
    constexpr std::size_t enough_bytes = 1000;
    Opening opening;
    for (std::size_t ahead = 0; opening.lines.size() < enough_lines; ++ahead) {
        const auto peeked = lines.peek(ahead);
        if (!peeked) {
            break;
        }
        auto line = text::lower_case(text::trim(*peeked).substr(0, enough_bytes));
        if (opening.lines.empty()) {
            opening.first_line_number = ahead + 1;
            opening.has_matrix_market_banner = opening.has_matrix_market_banner || is_matrix_market_banner(line);
        }
        if (!line.empty() && !starts_comment(line)) {
            opening.lines.push_back(std::move(line));
        }
    }
    return opening;
}

std::string_view leading_keyword(std::string_view line) {
    return line.substr(0, line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789"));
}

/// Whether the file opens with `graph`, and `bracket` ends its heading. A vertex may be called "graph" too.
bool opens_graph_with(const Opening& opening, char bracket) {
    const std::string_view first = opening.lines.front();
    const auto found = first.find_first_of("{[");
    return leading_keyword(first) == "graph" &&
           (found != std::string_view::npos ? first[found] == bracket
                                            : opening.lines.size() > 1 && opening.lines[1].starts_with(bracket));
}

bool is_dot(const Opening& opening) {
    const std::string_view first = opening.lines.front();
    const auto keyword = leading_keyword(first);
    const auto after_keyword = text::trim(first.substr(keyword.size()));
    return first.starts_with("/*") || opens_graph_with(opening, '{') || first == "strict" || first == "graph" ||
           (keyword == "graph" && opening.lines.size() == 1) ||
           (keyword == "digraph" && !after_keyword.starts_with(',')) ||
           (keyword == "strict" && is_one_of(leading_keyword(after_keyword), {"graph", "digraph"}));
}

bool is_tsplib(std::string_view line) {
    const auto keyword = leading_keyword(line);
    return is_one_of(keyword, {"name", "type", "comment", "dimension", "edge_data_format"}) &&
           text::trim(line.substr(keyword.size())).starts_with(':');
}

// Vertices may be called c, p or e, so each test asks for more than the letter.
bool is_dimacs(const Opening& opening) {
    Words words;
    bool only_comments_so_far = true;
    bool saw_prose = false;
    for (const std::string_view line : opening.lines) {
        text::split_words(line, words);
        if (words[0] == "p" && words.size() >= 2 &&
            (is_one_of(words[1], {"edge", "edges", "col", "band"}) ||
             (only_comments_so_far && words.size() >= 4 && !text::is_number(words[1]) && text::is_integer(words[2]) &&
              text::is_integer(words[3])))) {
            return true;
        }
        if (only_comments_so_far && words[0] == "e" && words.size() >= 3 && text::is_integer(words[1]) &&
            text::is_integer(words[2])) {
            return true;
        }
        only_comments_so_far = only_comments_so_far && line.starts_with('c');
        const bool could_be_edge = words.size() == 2 || (words.size() > 2 && text::is_number(words[2])) ||
                                   (words.size() > 2 && words[2].starts_with('{'));
        saw_prose = saw_prose || (words[0] == "c" && (!could_be_edge || opening.lines.size() == 1));
    }
    return only_comments_so_far && saw_prose;
}

void refuse_other_formats(const Opening& opening) {
    const std::string_view first = opening.lines.front();
    std::string_view format;
    if (opens_graph_with(opening, '[') || first.starts_with("creator \"")) {
        format = "GML";
    } else if (first.starts_with("*vertices") || first.starts_with("*network")) {
        format = "Pajek";
    } else if (first.starts_with('{') || first.starts_with('[')) {
        format = "JSON";
    } else {
        return;
    }
    throw InputError(opening.first_line_number,
                     fmt::format("this looks like {}, which is not supported; convert it to an edge list, DIMACS, "
                                 "Matrix Market, GraphML or DOT",
                                 format));
}

}  // namespace

void refuse_archive(std::string_view first_bytes) {
    constexpr std::array signatures = {std::pair{"\x1F\x8B"sv, "gzip"}, std::pair{"BZh91AY"sv, "bzip2"},
                                       std::pair{"\xFD\x37zXZ"sv, "xz"}, std::pair{"\x28\xB5\x2F\xFD"sv, "zstd"}};
    for (const auto& [signature, program] : signatures) {
        if (first_bytes.starts_with(signature)) {
            throw InputError(fmt::format("the input is compressed; unpack it first, with '{} -dc'", program));
        }
    }
    if (first_bytes.starts_with("PK\x03\x04") || first_bytes.starts_with("\xD0\xCF\x11\xE0")) {
        throw InputError("the input is a zip archive or a workbook; unpack it, or save the sheet as CSV");
    }
}

bool is_dimacs_binary(std::string_view first_bytes) {
    const auto line_end = first_bytes.find('\n');
    if (line_end == std::string_view::npos || !text::is_integer(text::trim(first_bytes.substr(0, line_end)))) {
        return false;
    }
    const auto preamble = first_bytes.substr(line_end + 1);
    return preamble.starts_with('c') || preamble.starts_with('p');
}

TextReader choose_reader(text::LineReader& lines) {
    const Opening opening = peek_opening(lines);
    if (opening.has_matrix_market_banner) {
        return read_matrix_market;
    }
    if (opening.lines.empty()) {
        throw InputError("the input holds no graph: it is empty, or all comments");
    }
    if (opening.lines.front().starts_with('<')) {
        return read_graphml;
    }
    if (is_dot(opening)) {
        return read_dot;
    }
    if (is_tsplib(opening.lines.front())) {
        return read_tsplib;
    }
    if (is_dimacs(opening)) {
        return read_dimacs;
    }
    refuse_other_formats(opening);
    return read_edge_list;
}

}  // namespace backtrack::graphs::read
