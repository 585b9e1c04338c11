#include "rows.hpp"

namespace backtrack::graphs::read {
namespace {

/// `line` without the Python dictionary that NetworkX writes as an edge's last field.
std::string_view without_dictionary(std::string_view line, char separator) {
    const std::size_t brace = trim(line).ends_with('}') ? std::min(line.find("{'"), line.rfind("{}")) : 0;
    if (brace == 0 || brace == npos) {
        return line;
    }
    const std::string_view before = line.substr(0, line.find_last_not_of(' ', brace - 1) + 1);
    return (separator == ' ' ? is_blank(line[brace - 1]) : before.ends_with(separator)) ? before : line;
}

/// Takes away the colon after a list's vertex, and the brackets of a list that Python printed.
std::string_view without_head(std::string_view line, char separator, std::string& scratch) {
    scratch = line.substr(0, line.find_last_not_of("; \t") + 1);
    if (has_any(line, "[{}")) {
        std::erase_if(scratch, [](char each) { return has("[]{}'", each); });
    }
    if (std::ranges::count(scratch, ':') == 1) {
        scratch[scratch.find(':')] = separator;
    }
    return scratch;
}

/// Takes away an arrow, and a comment after the row. True if the arrow had a direction.
bool tidy_edge(Words& fields, std::string_view line, char separator) {
    if (separator == '\t' && fields.size() == 1) {
        // Published lists mix tabs and spaces. Between integers, a space cannot be part of a name.
        const Words words = words_of(line);
        fields = std::ranges::all_of(words, is_integer) ? words : fields;
    }
    const bool has_arrow = separator == ' ' && fields.size() > 2 && is_one_of(fields[1], {"->", "=>"});
    if (separator == ' ' && fields.size() > 2) {
        if (is_one_of(fields[1], {"-", "--", "->", "<->", "=>"})) {
            fields.erase(fields.begin() + 1);
        }
        fields.erase(std::find_if(fields.begin() + 2, fields.end(), starts_comment), fields.end());
    } else if (fields.size() == 2) {
        // After a name, the mark could be part of it, as in "Room #5".
        const auto uncommented = trim(fields[1].substr(0, fields[1].find(" #")));
        fields[1] = is_integer(uncommented) ? uncommented : fields[1];
    }
    return has_arrow;
}

}  // namespace

bool has_head(std::string_view line) {
    const std::size_t colon = line.find(':');
    return colon != npos && (has(" \t[", line.substr(colon + 1, 1)) || is_integer(line.substr(0, colon)));
}

TableRows graph_rows(LineReader& lines, GraphFormat format, bool keeps_margins) {
    TableStyle style{
        .keeps_margins = keeps_margins, .names_index_column = format != GraphFormat::adjacency_list, .tidy = tidy_edge};
    const Words opening = peek_content(lines, TableRows::sample_size);
    if (format == GraphFormat::adjacency_matrix) {
        style.undecorate = without_brackets;
    } else if (format != GraphFormat::adjacency_list) {
        style.undecorate = [](std::string_view line, char separator, std::string&) {
            return without_dictionary(line, separator);
        };
    } else if (std::ranges::any_of(opening, has_head)) {
        const auto needs_commas = [](std::string_view line) {
            return has(line, ',') || has(split_at(line, ':').first, ' ');
        };
        style.keeps_margins = true;
        style.separator = std::ranges::any_of(opening, needs_commas) ? ',' : ' ';
        style.undecorate = without_head;
        style.tidy = [&lines](Words& fields, std::string_view line, char separator) {
            if (!fields.empty() && std::ranges::count(lines.line(), ':') != 1) {
                lines.fail("expected a vertex, one colon and its neighbours");
            }
            return tidy_edge(fields, line, separator);
        };
    }
    TableRows rows(lines, std::move(style));
    if (rows.sample().empty()) {
        throw InputError("the input holds no graph: its rows are all empty");
    }
    return rows;
}

std::string_view vertex_name(const TableRows& rows, std::size_t column) {
    const std::string_view field = rows.fields()[column];
    if (field.empty()) {
        refuse(rows.line(), "a vertex's field is empty; fill it in, or choose other columns with --columns A,B");
    }
    if (std::ranges::all_of(field, [](char each) { return is_digit(each) || is_letter(each); })) {
        return field;
    }
    if (has(field, "\n")) {
        refuse(rows.line(), "a vertex's name runs on to the next line; is a closing quote missing?");
    }
    // "f(1, 2)", "1: 2", "1 -> 2, 3" and "1 2;" would otherwise give vertices called "f(1", "1:", "1 -> 2" and "2;".
    const auto splits = [&](char opener, char closer) {
        return std::ranges::count(field, opener) > std::ranges::count(field, closer) &&
               (field.front() == opener || has(rows.fields().back(), closer));
    };
    const bool ends_in_mark =
        has(",;:", field.back()) && (rows.separator() == ' ' || is_integer(field.substr(0, field.size() - 1)));
    if (!rows.is_quoted() && (is_spreadsheet_error(field) || splits('(', ')') || splits('[', ']') || splits('{', '}') ||
                              ends_in_mark || field == "=" || has(field, " -> "))) {
        refuse(rows.line(),
               "{} does not look like a vertex; write the vertices with one kind of separator, and put a name like "
               "this in double quotes",
               excerpt(field));
    }
    return field;
}

}  // namespace backtrack::graphs::read
