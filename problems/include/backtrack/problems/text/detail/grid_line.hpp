#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::text::detail {

/// Whether `word` is one of the usual marks for an empty cell: `.` `_` `*` `-` `?` `-1` `None` `null` `NaN` `NA`.
/// The letter `b` is one too, where the reader finds that it is no digit.
bool is_blank_mark(std::string_view word);

/// One line of a file of grids, such as Sudoku puzzles, split into words or into a table's fields.
class GridLine {
public:
    enum class Kind {
        content,
        comment,  ///< from `#`, `%` or `//`, or a Markdown fence
        ruler,
        dashes,  ///< a ruler, unless dashes mark this grid's empty cells
    };

    /// Words end at blanks, `,` `;` `|`, quotes and brackets, and at `more_separators`.
    explicit GridLine(std::string_view more_separators = "");

    /// Moves to another line. All views last until the next call.
    Kind read(std::string_view line);

    /// The line in ASCII where it has box-drawing characters, or typographic dashes, dots and quotes, and with
    /// integers where it has NumPy's floats. It ends before a `#` that follows a blank.
    std::string_view text() const { return text_; }

    /// Whether it was cut at such a `#`.
    bool has_remark() const { return has_remark_; }

    /// Takes the first word off `rest`, which is a part of `text`. Empty at the end.
    std::string_view take_word(std::string_view& rest) const;

    std::vector<std::string_view> words() const;

    /// The commonest of `,` `;` `|` and tab, or NUL if there is none.
    char separator() const;

    /// What stands between those, perhaps nothing, less blanks, quotes and brackets at its ends. Bars or brackets at
    /// the line's ends are a frame. No fields if there is no separator.
    std::vector<std::string_view> fields() const;

private:
    void rewrite_floats();

    std::array<bool, 256> separates_{};
    std::string text_;
    bool has_remark_ = false;
};

}  // namespace backtrack::text::detail
