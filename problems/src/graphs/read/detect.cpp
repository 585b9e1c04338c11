#include <fmt/ranges.h>

#include "dot/dot_tokens.hpp"
#include "table/rows.hpp"

namespace backtrack::graphs::read {
namespace {

/// The starts of the first lines that are neither blank nor comments, trimmed and in lower case.
using Opening = std::vector<std::string>;

std::string_view leading_keyword(std::string_view line) {
    return line.substr(0, line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789"));
}

/// A vertex may be called "graph" too, and GML opens with that word.
bool is_dot(const Opening& opening) {
    const std::string_view first = opening.front();
    const auto keyword = leading_keyword(first);
    const auto after_keyword = trim(first.substr(keyword.size()));
    if (keyword != "graph") {
        return first.starts_with("/*") || first == "strict" ||
               (keyword == "digraph" && !after_keyword.starts_with(',')) ||
               (keyword == "strict" && is_one_of(leading_keyword(after_keyword), {"graph", "digraph"}));
    }
    const std::string text = fmt::format("{}\n", fmt::join(opening, "\n"));
    try {
        DotTokens tokens(text);
        tokens.take();
        if (tokens.at_name()) {
            tokens.take();
        }
        return tokens.at("{") || tokens.at_end();
    } catch (const InputError&) {
        return true;  // a quote or a comment is still open
    }
}

// Vertices may be called c, p or e, so each test asks for more than the letter.
bool is_dimacs(const Opening& opening) {
    bool only_comments_so_far = true;
    bool saw_prose = false;
    for (const std::string_view line : opening) {
        Words words = words_of(line);
        words.resize(4);
        const bool is_problem = words[0] == "p" && !is_number(words[1]) && is_integer(words[2]) && is_integer(words[3]);
        const bool is_edge = words[0] == "e" && is_integer(words[1]) && is_integer(words[2]);
        if ((words[0] == "p" && is_one_of(words[1], {"edge", "edges", "col", "band"})) ||
            (only_comments_so_far && (is_problem || is_edge))) {
            return true;
        }
        only_comments_so_far = only_comments_so_far && line.starts_with('c');
        const bool could_be_edge =
            !words[1].empty() && (words[2].empty() || is_number(words[2]) || words[2].starts_with('{'));
        saw_prose = saw_prose || (words[0] == "c" && !could_be_edge);
    }
    return only_comments_so_far && saw_prose;
}

GraphFormat format_by_keywords(const Opening& opening) {
    using enum GraphFormat;
    const std::string_view first = opening.front();
    const bool is_tsplib = has(first, ':') && is_one_of(split_at(first, ':').first,
                                                        {"name", "type", "comment", "dimension", "edge_data_format"});
    return first.starts_with('<') ? graphml
           : is_dot(opening)      ? dot
           : is_tsplib            ? tsplib
           : is_dimacs(opening)   ? dimacs
                                  : automatic;
}

GraphFormat format_by_extension(std::string_view extension) {
    using enum GraphFormat;
    return is_one_of(extension, {".g6", ".s6", ".graph6", ".sparse6"})     ? graph6
           : is_one_of(extension, {".edgelist", ".edges", ".el", ".ncol"}) ? edge_list
           : is_one_of(extension, {".dot", ".gv"})                         ? dot
           : extension == ".adjlist"                                       ? adjacency_list
           : extension == ".hcp"                                           ? tsplib
                                                                           : automatic;
}

/// The characters of graph6 include the bar, so "D|C" is both a graph and an edge.
bool opens_graph6(const Words& lines, std::size_t first_line) {
    const auto is_edge = [](std::string_view line) {
        return std::ranges::count(line, '|') == 1 && !line.starts_with('|') && !line.ends_with('|');
    };
    const auto is_one_word = [](std::string_view line) { return !has_any(line, " \t,"); };
    if (!std::ranges::all_of(lines, is_edge)) {
        return is_graph6(lines.front()) && std::ranges::all_of(lines, is_one_word);
    }
    if (std::ranges::all_of(lines, is_graph6)) {
        refuse(first_line,
               "this may be graph6 or edges with a bar between their ends; say --input-format graph6 or edge-list");
    }
    return false;
}

/// Such as "a: b c", "0 : 1 2;" or "a: [b, c]".
bool is_headed_list(std::string_view line) {
    const std::string_view head = split_at(line, ':').first;
    return has_head(line) && !has(line, "{'") && std::ranges::count(line, ':') == 1 &&
           (head.starts_with('(') || !has_any(head, ",;|\t"));
}

/// A row of 0 and 1 as Python prints it.
bool is_bracketed_bits(std::string_view line) {
    return std::ranges::count(line, ']') <= 2 && has_only(line, "[]01., ");
}

}  // namespace

GraphFormat detect_format(LineReader& lines, const GraphFileOptions& options) {
    std::size_t first_line = 1;
    for (; lines.peek(first_line - 1) && !has_content(*lines.peek(first_line - 1)); ++first_line) {
        // The line feed ends the search below in a comment that has only marks.
        const std::string comment = lower_case(trim(*lines.peek(first_line - 1))) + '\n';
        if (comment.starts_with('%') && comment.substr(comment.find_first_not_of("% ")).starts_with("matrixmarket")) {
            return GraphFormat::matrix_market;
        }
    }
    Words whole = peek_content(lines, 200);
    Opening opening;
    for (std::string_view& line : whole) {
        line = trim(line);
        opening.push_back(lower_case(line.substr(0, 1000)));
    }
    if (opening.empty()) {
        throw InputError("the input holds no graph: it is empty, or all comments");
    }
    const std::string_view first = opening.front();
    const std::string extension = lower_case(options.extension);
    for (const GraphFormat format :
         {format_by_keywords(opening), options.columns ? GraphFormat::edge_list : format_by_extension(extension)}) {
        if (format != GraphFormat::automatic) {
            return format;
        }
    }
    if (first.starts_with(">>graph6<<") || first.starts_with(">>sparse6<<") || opens_graph6(whole, first_line)) {
        return GraphFormat::graph6;
    }
    if (first.starts_with('[') && opening.size() > 2 && std::ranges::all_of(opening, is_bracketed_bits)) {
        return GraphFormat::adjacency_matrix;
    }
    if (const std::string_view name = unsupported_format(lines, first, extension); !name.empty()) {
        refuse(first_line,
               "this looks like {}, which is not supported; convert it to an edge list or GraphML, or if it is of "
               "another format, name that with --input-format",
               name);
    }
    if (opening.size() == 1 && first.starts_with("c ")) {
        refuse(first_line,
               "this may be an edge, or the comment of a DIMACS file that was cut short; for an edge, say "
               "--input-format edge-list");
    }
    const bool has_networkx_banner = first_line > 2 && lower_case(trim(*lines.peek(1))).starts_with("# gmt ");
    return has_networkx_banner || std::ranges::all_of(opening, is_headed_list) ? GraphFormat::adjacency_list
                                                                               : GraphFormat::automatic;
}

}  // namespace backtrack::graphs::read
