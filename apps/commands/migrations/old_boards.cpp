#include <sstream>

#include "backtrack/input_error.hpp"
#include "backtrack/problems/queens/board_file.hpp"
#include "backtrack/problems/text/fields.hpp"
#include "migrations.hpp"

namespace backtrack::app::migrations {

namespace {

bool is_refused(const std::string& text) try {
    std::istringstream input(text);
    return !queens::BoardReader(input).next();
} catch (const InputError&) {
    return true;
}

}  // namespace

void migrate_queens(cli::SavedSearch& search) {
    if (!is_old(search)) {
        return;
    }
    migrate_text(search);
    std::istringstream input(search.input);
    text::LineReader reader(input);
    std::string lines;
    bool has_changed = false;
    while (const auto line = reader.next()) {
        const std::string_view row = text::trim(*line);
        const bool is_indented = row != *line && (row.starts_with('|') || row.starts_with("│"));
        has_changed = has_changed || (is_indented && row.find("  ") != std::string::npos);
        lines.append(is_indented ? row : *line) += '\n';
    }
    // Empty rows below the board are dropped, so that it starts at the top.
    while (lines.size() > 1) {
        const std::size_t start = lines.rfind('\n', lines.size() - 2) + 1;
        const bool is_empty_row = lines.find_first_not_of(",;\t\" \n", start) == std::string::npos;
        if (!is_empty_row || (!is_refused(lines) && is_refused(lines.substr(0, start)))) {
            break;
        }
        has_changed = has_changed || lines.find_first_of(",;\t", start) != std::string::npos;
        lines.resize(start);
    }
    search.input = has_changed ? lines : search.input;
}

}  // namespace backtrack::app::migrations
