#pragma once

// The rows of a file that is one table, however a spreadsheet, pandas, R or a person has written it.

#include "../reading.hpp"

namespace backtrack::text {

/// A row kept from the start of a table, for working out its layout.
struct SampleRow {
    std::size_t line;
    std::vector<std::string> fields;
    bool quoted;             ///< whether any field was
    bool is_marked = false;  ///< by `TableStyle::tidy`
};

using Sample = std::span<const SampleRow>;

/// A comment, and its line. Line 0 means that there was none.
struct Comment {
    std::size_t line = 0;
    std::string text;
};

/// What is particular to the tables of one problem.
struct TableStyle {
    bool keeps_margins = false;  ///< empty columns at the left count, as they must where columns are given by number
    bool keeps_empty_cells = false;  ///< also at the end of a row, as far as the table is wide
    bool names_index_column = true;  ///< a header that lacks a heading for the rows' numbers gets an empty one
    char separator = '\0';           ///< NUL for the one that suits the first lines

    /// Takes from a line what is no part of its fields. It may use `scratch` for the result, and throw.
    std::function<std::string_view(std::string_view line, char separator, std::string& scratch)> undecorate{};

    /// Changes the fields of a row, and says whether the row is marked.
    std::function<bool(Words& fields, std::string_view line, char separator)> tidy{};
};

/// For `TableStyle::undecorate`: takes away the brackets of a matrix that Python has printed.
std::string_view without_brackets(std::string_view line, char separator, std::string& scratch);

/// Splits a table into rows. It passes over comments, rulers, empty rows, margins, frames and a `sep=` line.
class TableRows {
public:
    /// The rows that are enough to tell a separator or a header.
    static constexpr std::size_t sample_size = 100;

    TableRows(LineReader& lines, TableStyle style);

    /// The first rows, which `next` gives too. Empty if there are none.
    Sample sample() const { return sample_; }

    /// Has `next` start at this row of the sample, or after the last.
    void start_at(const SampleRow* row) { next_sampled_ = static_cast<std::size_t>(row - sample_.data()); }

    /// Moves to the next row. False at the end of the input.
    bool next();

    /// The row's fields. They last until `next`.
    const Words& fields() const { return fields_; }

    bool is_quoted() const { return quoted_; }
    bool is_marked() const { return is_marked_; }

    /// The line that the row starts on.
    std::size_t line() const { return line_; }

    /// A space stands for any run of blanks.
    char separator() const { return style_.separator; }

    /// The number in a cell, which may have a decimal comma. Throws `InputError` for `line` if there is none, or if the
    /// comma may divide thousands; the message calls the cell `what`.
    double number(std::string_view cell, std::string_view what, std::size_t line) const;

    /// A warning if the last row, once it has been read, has no line end.
    std::string unended_note() const { return lines_.line_number() == line_ ? text::unended_note(lines_) : ""; }

    /// The comments above the first row.
    const std::vector<Comment>& opening_comments() const { return opening_comments_; }

    /// The first comment that could be a row that starts with a name such as `#tag`.
    const Comment& row_like_comment() const { return row_like_comment_; }

private:
    void survey(Words opening);
    std::string_view undecorated(std::string_view line, char separator);
    char choose_separator(const Words& opening);
    bool read();
    void record_comment(std::string_view comment);
    std::string_view split(std::string_view line);
    void take_fields(std::string_view line);

    LineReader& lines_;
    TableStyle style_;
    bool is_framed_ = false;                 ///< by bars, as in Markdown
    bool has_decimal_commas_ = false;        ///< beyond doubt
    std::vector<std::size_t> used_columns_;  ///< that are not empty throughout the first rows
    FieldSplitter splitter_{' '};
    std::vector<SampleRow> sample_;
    std::size_t next_sampled_ = 0;
    bool quoted_ = false;
    bool is_marked_ = false;
    Words fields_;
    std::string rewritten_;
    std::size_t line_ = 0;
    std::vector<Comment> opening_comments_;
    Comment row_like_comment_;
};

}  // namespace backtrack::text
