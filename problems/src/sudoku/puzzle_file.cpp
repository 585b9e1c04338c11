// Finds where each puzzle begins and ends, so that a faulty one takes no line from those after it.

#include "line_queue.hpp"

namespace backtrack::sudoku {

namespace {

using namespace reading;

/// The square box of the grid whose side is nearest to `width`.
Box nearest_box(int width) {
    const int side = width <= 6 ? 2 : width <= 12 ? 3 : width <= 20 ? 4 : 5;
    return {side, side};
}

bool is_near_sixteen(int width) { return nearest_box(width).width == 4; }

/// Whether `rows`, which are as wide as a grid with oblong boxes, are a smaller grid between a spreadsheet's margins.
bool have_margins(const std::vector<const Line*>& rows, int side) {
    std::size_t left = npos;
    std::size_t right = 0;
    for (const Line* row : rows) {
        left = std::min(left, row->cells.find_first_not_of(empty_field));
        right = std::max(right, row->cells.find_last_not_of(empty_field) + 1);
        if (std::ranges::any_of(row->cells, [&](char cell) {
                return is_number_cell(cell) ? number_in(cell) > side : is_digit(cell) && cell - '0' > side;
            })) {
            return false;
        }
    }
    return std::cmp_less_equal(right - std::min(left, right), side);
}

std::ptrdiff_t above_four(const Line& line) {
    return std::ranges::count_if(line.cells, [](char cell) { return !has("01234. X?", cell); });
}

bool repeats_a_small_digit(const Line& line) {
    return std::ranges::any_of(std::string_view("1234"),
                               [&](char digit) { return std::ranges::count(line.cells, digit) > 1; });
}

/// Takes away the empty columns that a spreadsheet has beside a grid, if it is clear which they are.
void drop_margins(std::vector<Line>& rows, int side) {
    const int width = rows.front().width();
    int left = width;
    int right = width;
    for (const Line& row : rows) {
        if (row.width() != width || width <= side) {
            return;
        }
        if (!row.is_empty_row()) {
            left = std::min(left, static_cast<int>(row.cells.find_first_not_of(empty_field)));
            right = std::min(right, width - 1 - static_cast<int>(row.cells.find_last_not_of(empty_field)));
        }
    }
    const int earliest = std::max(width - side - right, 0);
    const int latest = std::min(width - side, left);
    if (earliest < latest) {
        refuse(rows.front().number,
               "cannot tell which of the empty columns belong to this grid; put a 0 in its corners");
    }
    for (Line& row : rows) {
        row.cells = earliest == latest ? row.cells.substr(earliest, side) : row.cells;
    }
}

}  // namespace

class PuzzleReader::Parser {
public:
    Parser(std::istream& input, std::string_view encoding, std::optional<Box> box)
        : lines_(input, encoding), given_box_(box) {}

    std::optional<WrittenPuzzle> next() {
        while (is_between_puzzles(lines_.peek())) {
            lines_.drop(1);
        }
        if (lines_.peek().kind == Kind::end) {
            lines_.report_failure();
            return std::nullopt;
        }
        const bool one_line = lines_.peek().kind == Kind::puzzle || is_puzzle_by_itself();
        at_start_ = false;
        const int before = std::exchange(last_cells_, one_line ? lines_.peek().width() : 0);
        return one_line ? read_line(before) : read_grid();
    }

private:
    // Looking ahead.

    /// The rows from line `from` on, up to `most`, until a line that is not one. Rulers and gaps end them too, unless
    /// they are `passed`.
    std::vector<const Line*> rows_ahead(int from, int most, std::initializer_list<Kind> passed = {}) {
        std::vector<const Line*> rows;
        for (; std::cmp_less(rows.size(), most); ++from) {
            if (lines_.peek(from).kind == Kind::row) {
                rows.push_back(&lines_.peek(from));
            } else if (std::ranges::count(passed, lines_.peek(from).kind) == 0) {
                break;
            }
        }
        return rows;
    }

    int count_rows(int from, int most) { return static_cast<int>(rows_ahead(from, most).size()); }
    std::vector<const Line*> next_rows(int most) { return rows_ahead(0, most, {Kind::ruler, Kind::gap}); }
    bool is_empty_row(int ahead) { return lines_.peek(ahead).is_empty_row(); }

    int leading_empty_rows(int most) {
        int rows = 0;
        while (rows < most && is_empty_row(rows)) {
            ++rows;
        }
        return rows;
    }

    // Between puzzles.

    bool is_between_puzzles(const Line& first) {
        return first.kind != Kind::row ? first.divides() || first.kind == Kind::title
               : first.is_empty_row()  ? is_spare_row()
                                       : is_numbering(first);
    }

    /// A number above a puzzle, or the number of puzzles at the top.
    bool is_numbering(const Line& line) {
        if (!line.is_number || line.width() > (at_start_ ? 7 : 4)) {
            return false;
        }
        const Line& next = lines_.peek(lines_.peek(1).divides() ? 2 : 1);
        const bool is_above_row = next.kind == Kind::row && (!next.is_number || next.width() > 2);
        return is_above_row ? line.width() <= 2 || (line.width() <= 4 && next.width() >= 8) : next.kind != Kind::end;
    }

    /// Whether the first line, a spreadsheet's empty row, is no part of a grid. A grid of such rows must come first.
    bool is_spare_row() {
        const int side = box_of_grid().side();
        const int empty = leading_empty_rows(side + 1);
        const std::vector<const Line*> rows = next_rows(side + 1);
        const bool is_grid = std::ssize(rows) == side && (at_start_ || !std::ranges::all_of(rows, &Line::is_empty_row));
        at_start_ = at_start_ && empty <= side;
        return !is_grid && (empty > side || lines_.peek(empty).kind != Kind::row);
    }

    /// Whether the first line, which is short enough for a row, is a 4x4 puzzle or what is left of a longer one.
    bool is_puzzle_by_itself() {
        const Line& line = lines_.peek();
        if ((line.width() == 16 || !box_for_side(line.width()) || last_cells_ != 0 || count_rows(0, 3) < 3 ||
             repeats_a_small_digit(line)) &&
            is_near_sixteen(line.width()) && above_four(line) <= 1 && !line.is_empty_row()) {
            return is_near_sixteen(last_cells_) || repeats_a_small_digit(line) || !begins_large_grid();
        }
        return last_cells_ != 0 && next_rows(3).size() < 3;
    }

    /// A line of 16 cells with no digit above 4, and none twice, could be either.
    bool begins_large_grid() {
        bool has_blank_row = false;
        for (int rows = 1; rows <= 16; ++rows) {
            const std::vector<const Line*> ahead = next_rows(rows);
            if (std::cmp_less(ahead.size(), rows) ||
                (above_four(*ahead.back()) <= 1 && repeats_a_small_digit(*ahead.back()))) {
                return false;
            }
            if (above_four(*ahead.back()) != 0) {
                return true;
            }
            has_blank_row = has_blank_row || !has_any(ahead.back()->cells, "1234");
        }
        return has_blank_row;
    }

    // Puzzles.

    /// The puzzle `before` it had so many cells.
    WrittenPuzzle read_line(int before) {
        const Line line = lines_.take();
        // A line that is cut short may happen to have the length of a smaller puzzle.
        const auto exact =
            before == 81 && line.width() < 81 && has(line.cells, '9') ? std::nullopt : box_for_cells(line.cells.size());
        const Box box = given_box_.value_or(exact.value_or(nearest_box(line.width() < 30     ? 4
                                                                       : line.width() <= 170 ? 9
                                                                       : line.width() <= 440 ? 16
                                                                                             : 25)));
        if (const int cells = box.side() * box.side(); line.width() != cells && line.fault.empty()) {
            const bool is_short = line.width() < 30 && !is_near_sixteen(line.width());
            refuse(line.number, "{} cells{}", line.width(),
                   is_short ? " are too few for a puzzle"
                   : line.width() == 729
                       ? " may be the candidates of a 9x9 puzzle, which are not read; write its givens alone"
                       : fmt::format(", but a {0}x{0} puzzle has {1}", box.side(), cells));
        }
        return decode({&line, 1}, box);
    }

    Box box_of_grid() {
        std::vector<const Line*> first = next_rows(3);  // they vote on the size, since one may be faulty
        std::ranges::sort(first, {}, &Line::width);
        const int width = first[first.size() / 2]->width();
        const Box nearest = nearest_box(width);
        const Box box = box_for_side(width).value_or(nearest);
        return given_box_.value_or(
            box.side() > nearest.side() && have_margins(next_rows(width), nearest.side()) ? nearest : box);
    }

    /// `box`, turned upright if the grid ahead is drawn so.
    Box as_drawn(Box box) {
        if (given_box_ || box.height == box.width) {
            return box;
        }
        const int rows = count_rows(0, box.side());
        const bool is_upright = lines_.peek().group == box.height || (rows == box.width && lines_.peek(rows).divides());
        return is_upright ? Box{box.width, box.height} : box;
    }

    WrittenPuzzle read_grid() {
        Box box = box_of_grid();
        const int side = box.side();
        find_top_among_empty_rows(side);
        box = as_drawn(box);
        std::vector<Line> rows = take_rows(box);
        drop_margins(rows, side);
        const auto odd = std::ranges::find_if(rows, [&](const Line& row) { return row.width() != side; });
        if (odd != rows.end()) {
            const std::string cause = fmt::format("{0} cells, but a row of a {1}x{1} grid has {1}", odd->width(), side);
            throw InputError(odd->number, odd->fault.empty() ? cause : odd->fault);
        }
        if (std::ssize(rows) != side) {
            refuse(rows.front().number, "the {0}x{0} grid that begins here has {1}", side, counted(rows.size(), "row"));
        }
        return decode(rows, box);
    }

    /// In a spreadsheet, a grid ends at an empty row or at the last one, which tells where it begins.
    void find_top_among_empty_rows(int side) {
        const int empty = leading_empty_rows(side);
        const int rows = empty == 0 ? 0 : count_rows(0, empty + side + 1);
        std::vector<int> tops;
        for (int top = 0; top <= empty && top + side <= rows; ++top) {
            if (top + side == rows || is_empty_row(top + side)) {
                tops.push_back(top);
            }
        }
        if (tops.size() > 1) {
            const std::size_t first = lines_.peek().number;
            lines_.drop(tops.back() + side);
            refuse(first, "cannot tell which of the empty rows belong to this grid; put a 0 in its corners");
        }
        lines_.drop(tops.empty() ? 0 : tops.front());
    }

    /// The rows of one grid, which may be too few or too many.
    std::vector<Line> take_rows(Box box) {
        std::vector<Line> rows;
        std::optional<Kind> divider;
        for (int wanted = first_rows(box); wanted != 0;) {
            std::generate_n(std::back_inserter(rows), std::exchange(wanted, 0), [&] { return lines_.take(); });
            const int missing = box.side() - static_cast<int>(rows.size());
            if (missing > 0 && lines_.peek().divides()) {
                wanted = rows_after_divider(missing, box, divider);
                divider = lines_.take().kind;
            }
        }
        return rows;
    }

    /// Whether that line could be a row of a grid with this `box`, and is more than the space around one.
    bool is_row_of(int ahead, Box box) {
        return lines_.peek(ahead).kind == Kind::row && !is_empty_row(ahead) &&
               nearest_box(lines_.peek(ahead).width()) == nearest_box(box.side());
    }

    /// Grids may follow each other with nothing between them, but a row or two more are not another grid.
    int first_rows(Box box) {
        const int side = box.side();
        // If lines of dashes make too many rows, then some are rulers.
        if (std::ranges::any_of(rows_ahead(0, side), &Line::is_dashes)) {
            const int all = count_rows(0, 2 * side);
            if (all < 2 * side && (all <= side || is_row_of(side, box))) {
                return all;
            }
        }
        const int rows = count_rows(0, side + 3);
        return rows > side && (rows > side + 2 || !is_row_of(side, box)) ? side : rows;
    }

    /// The rows after a gap or a ruler belong to a grid if that brings it nearer to its size. Where the bands of two
    /// grids touch, the last band is told by having the `earlier` divider.
    int rows_after_divider(int missing, Box box, std::optional<Kind> earlier) {
        const int rows = count_rows(1, 2 * missing + 1);
        const bool last_band = missing == box.height && (box.width == 2 || earlier == lines_.peek().kind);
        if ((last_band && (rows == box.height || rows == 2 * box.height)) ||
            (rows > missing && !is_row_of(1 + missing, box))) {
            return missing;
        }
        const auto paragraph =
            lines_.peek().kind == Kind::gap ? std::ssize(rows_ahead(1, 2 * missing, {Kind::ruler})) : rows;
        return std::cmp_less(paragraph, 2 * missing) ? rows : 0;
    }

    LineQueue lines_;
    std::optional<Box> given_box_;
    bool at_start_ = true;
    int last_cells_ = 0;  ///< of the last puzzle, if that was on one line
};

PuzzleReader::PuzzleReader(std::istream& input, std::string_view encoding, std::optional<Box> box)
    : parser_(std::make_unique<Parser>(input, encoding, box)) {
    if (box &&
        (std::min(box->height, box->width) < Puzzle::min_box || std::max(box->height, box->width) > Puzzle::max_box)) {
        throw std::invalid_argument("the sides of a box must be from 2 to 5");
    }
}

PuzzleReader::~PuzzleReader() = default;

std::optional<WrittenPuzzle> PuzzleReader::next() { return parser_->next(); }

}  // namespace backtrack::sudoku
