#include "grid.hpp"

namespace backtrack::queens {

namespace {

constexpr std::size_t max_side = Puzzle::max_size_with_blocks;

using Kind = GridLine::Kind;

/// `Q`, `.` or `X`, or else 0.
char square_of(std::string_view mark) {
    if (is_one_of(mark, {"0", "b"}) || is_blank_mark(mark)) {
        return '.';
    }
    return is_one_of(mark, {"X", "x"}) ? 'X' : is_one_of(mark, {"Q", "q", "1", "♛", "♕"}) ? 'Q' : '\0';
}

/// A slip in a row is one letter. A title has several, and at least as many words as other things.
bool is_title(const GridLine& line) {
    std::set<char> letters;
    int balance = 0;
    for (std::string_view rest = line.text(), word; !(word = line.take_word(rest)).empty();) {
        const auto is_foreign = [](char each) { return (is_letter(each) || !is_ascii(each)) && !has("QqXxb♛♕", each); };
        const bool is_word = square_of(word) == '\0' && std::ranges::any_of(word, is_foreign);
        std::ranges::copy_if(is_word ? word : "", std::inserter(letters, letters.end()), is_foreign);
        balance += is_word ? 1 : has_only(word, "-=*") && word.size() > 1 ? 0 : -1;
    }
    return letters.size() > 2 && balance >= 0;
}

}  // namespace

bool Grid::add(const GridLine& line, Kind kind, std::size_t number) {
    line_ = number;
    in_dashes_ = kind == Kind::dashes && !has(line.text(), ".");
    if (has_only(line.text(), " \t,;\"")) {
        if (brackets_ > 0 || (!is_full() && free_marks_.empty() && add_cells(line))) {
            return true;
        }
        double_spaced_ = double_spaced_ || rows_.size() == 1;
        return !is_full() && double_spaced_;
    }
    if (kind == Kind::ruler || (in_dashes_ && (has_empty_cells_ || !free_marks_.empty()) && !has(free_marks_, '-'))) {
        return !is_full();
    }
    if (is_title(line)) {
        is_ended_by_title_ = true;
        return false;
    }
    if (line.has_remark()) {
        add_word("#");
    }
    if (!free_marks_.empty() || (brackets_ != 0 && !has(line.text(), ']')) || !add_cells(line)) {
        const bool was_empty = free_marks_.empty() && are_empty();
        add_drawing(line);
        // Where free squares have a mark, a spreadsheet's empty rows were not part of the board, nor were rulers.
        if (was_empty && !free_marks_.empty()) {
            std::erase_if(
                rows_, [&](const Row& row) { return row.line < number && (!row.is_dashes || !has(free_marks_, '-')); });
        }
    }
    return true;
}

/// A table's row, whose free squares are empty cells. False if `line` is none.
bool Grid::add_cells(const GridLine& line) {
    const Words cells = line.text().size() > 16 * max_side ? Words() : line.fields();
    const auto fits = [](std::string_view cell) { return cell.empty() || has("QX", square_of(cell)); };
    const auto empty = std::ranges::count(cells, "");
    if (cells.size() < 2 || !std::ranges::all_of(cells, fits) || (empty == 0 && has(line.text(), '['))) {
        return false;
    }
    has_empty_cells_ = has_empty_cells_ || (empty > 0 && empty < std::ssize(cells));
    std::erase_if(rows_, [&](const Row& row) { return has_empty_cells_ && row.is_dashes; });
    for (const std::string_view cell : cells) {
        add_square(cell.empty() ? '.' : square_of(cell));
    }
    end_row();
    return true;
}

void Grid::add_drawing(const GridLine& line) {
    std::size_t quoted_from = npos;
    for (std::string_view rest = line.text(); !rest.empty();) {
        const auto start = rest.begin();
        const std::string_view word = line.take_word(rest);
        for (const char mark : std::string_view(start, word.begin())) {
            // A string of several squares is a row.
            const bool is_quote = mark == '"' || mark == '\'';
            if (mark == ']' || (is_quote && quoted_from != npos && row_.size() > quoted_from + 1)) {
                end_row();
            }
            quoted_from = !is_quote ? quoted_from : quoted_from == npos ? row_.size() : npos;
            brackets_ = std::max(brackets_ + (mark == '[' ? 1 : mark == ']' ? -1 : 0), 0);
        }
        // Alone on its line, "-1" is two squares.
        const bool is_whole = square_of(word) != '\0' && (word != "-1" || word != trim(line.text()));
        for (std::string_view marks = word; !marks.empty();) {
            add_word(is_whole ? std::exchange(marks, {}) : take_character(marks));
        }
    }
    // A list of lists may have a line for each square.
    if (brackets_ < 2) {
        end_row();
    }
}

void Grid::add_word(std::string_view word) {
    const char square = square_of(word);
    if (square == '\0') {
        refuse(line_,
               "{} is not a square: write Q for a queen, . for a free square and X for a blocked one, and # before a "
               "comment",
               excerpt(word));
    }
    const char mark = word == "-1" ? '1' : word.front();
    if (square == '.' && !in_dashes_ && !has(free_marks_, mark)) {
        free_marks_ += mark;
        if (free_marks_.size() > 1 && !has_only(free_marks_, ".0_-")) {
            refuse(line_, "this grid marks squares with no queen in two ways; write . if free and X if blocked");
        }
    }
    add_square(square);
}

void Grid::add_square(char square) {
    if (row_.size() == max_side || rows_.size() == max_side) {
        refuse(line_, "a grid has at most {} rows and columns; give a larger board as a line of columns", max_side);
    }
    row_ += square;
}

void Grid::end_row() {
    if (!row_.empty()) {
        rows_.push_back({std::exchange(row_, {}), line_, in_dashes_});
    }
}

bool Grid::are_empty() const {
    return std::ranges::all_of(rows_, [](const Row& row) { return has_only(row.squares, "."); });
}

void Grid::require_square() const {
    // The odd row out may be the first.
    const auto as_wide_as = [&](std::size_t width) {
        return std::ranges::count(rows_, width, [](const Row& row) { return row.squares.size(); });
    };
    const std::size_t first = rows_.front().squares.size();
    const std::size_t width = as_wide_as(rows_.size()) >= as_wide_as(first) ? rows_.size() : first;
    for (const Row& row : rows_) {
        if (row.squares.size() != width) {
            refuse(row.line, "this row has {}, but others have {}", counted(row.squares.size(), "square"), width);
        }
    }
    if (width != rows_.size()) {
        const auto* advice = rows_.size() > width ? "; put an empty line between boards"
                             : rows_.size() == 1
                                 ? "; if it lists columns, say --input-format columns-from-0 or columns-from-1"
                                 : "";
        refuse(rows_[std::min(width, rows_.size() - 1)].line, "the board has {} of {}, and must be square{}",
               counted(rows_.size(), "row"), counted(width, "square"), advice);
    }
}

std::optional<Puzzle> Grid::puzzle(Surface surface) {
    end_row();
    if (rows_.empty() || (free_marks_.empty() && are_empty() && rows_.size() != rows_.front().squares.size())) {
        return std::nullopt;
    }
    while (free_marks_.empty() && rows_.size() > width() && has_only(rows_.front().squares, ".")) {
        rows_.erase(rows_.begin());  // the space above a spreadsheet's board
    }
    require_square();
    Puzzle puzzle(static_cast<int>(rows_.size()), surface);
    for (int row = 0; row < puzzle.size(); ++row) {
        try {
            const std::string& squares = rows_[row].squares;
            for (std::size_t column = 0; (column = squares.find_first_not_of('.', column)) != npos; ++column) {
                const Square square{row, static_cast<int>(column)};
                squares[column] == 'Q' ? puzzle.place(square) : puzzle.block(square);
            }
        } catch (const std::invalid_argument& fault) {
            throw InputError(rows_[row].line, fault.what());
        }
    }
    return puzzle;
}

}  // namespace backtrack::queens
