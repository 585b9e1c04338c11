#pragma once

#include <deque>

#include "line.hpp"

namespace backtrack::sudoku::reading {

/// A file's lines, read no further than they are looked at. Gaps and rulers that follow each other are one line,
/// which is a gap if any of them is.
class LineQueue {
public:
    LineQueue(std::istream& input, std::string_view encoding)
        : reader_(input, std::size_t{1} << 20, encoding, GridLines::Shape::square) {}

    /// The line after `ahead` others. Past the last, its kind is `end`.
    const Line& peek(int ahead = 0) {
        try {
            while (!ended_ && std::cmp_less_equal(lines_.size(), ahead)) {
                const std::optional<std::string_view> written = reader_.next();
                ended_ = !written;
                if (written) {
                    add(*written);
                }
            }
        } catch (const InputError& error) {
            failure_ = error;
            ended_ = true;
        }
        return std::cmp_less(ahead, lines_.size()) ? lines_[ahead] : end_;
    }

    /// The first line, which must have been seen.
    Line take() {
        Line line = std::move(lines_.front());
        lines_.pop_front();
        return line;
    }

    /// Drops that many lines, which must have been seen.
    void drop(int lines) { lines_.erase(lines_.begin(), lines_.begin() + lines); }

    /// Throws InputError, once, if the lines have ended because the rest cannot be read.
    void report_failure() {
        if (failure_) {
            throw InputError(*std::exchange(failure_, std::nullopt));
        }
    }

private:
    void add(std::string_view written) {
        require_readable_cells(written, reader_.line_number());
        Line line = classify(written, tokens_);
        line.number = reader_.line_number();
        if (line.is_dashes) {
            line.kind = dashes_are_a_row(line.width()) ? Kind::row : Kind::ruler;
        } else if (line.has_blanks()) {
            dashed_width_ = has(tokens_.text(), '-') ? line.width() : 0;
        }
        // After its [Puzzle], an .sdk file may keep a game in progress under [State].
        if (line.kind == Kind::title && written.starts_with('[')) {
            const bool is_puzzle = lower_case(written).starts_with("[puzzle");
            has_sections_ = has_sections_ || is_puzzle;
            in_other_section_ = has_sections_ && !is_puzzle;
        } else if (in_other_section_) {
            return;
        }
        if (lines_.empty() || !lines_.back().divides() || !line.divides()) {
            lines_.push_back(std::move(line));
        } else if (line.kind == Kind::gap) {
            lines_.back().kind = Kind::gap;
        }
    }

    /// Told by the last row that had blanks, or else by the next.
    bool dashes_are_a_row(int width) {
        const bool is_side = box_for_side(width).has_value();
        for (std::size_t ahead = 0; is_side && width != dashed_width_ && ahead < 40 && reader_.peek(ahead); ++ahead) {
            const Line line = classify(*reader_.peek(ahead), tokens_);
            if (line.has_blanks() || line.kind == Kind::puzzle || line.kind == Kind::title) {
                return line.has_blanks() && has(tokens_.text(), '-') && line.width() == width;
            }
        }
        return width > 0 && width == dashed_width_;
    }

    GridLines reader_;
    GridLine tokens_{more_separators};
    int dashed_width_ = 0;  ///< of the last row that had blanks, if those were dashes
    std::deque<Line> lines_;
    Line end_{Kind::end};
    std::optional<InputError> failure_;
    bool ended_ = false;
    bool has_sections_ = false;
    bool in_other_section_ = false;
};

}  // namespace backtrack::sudoku::reading
