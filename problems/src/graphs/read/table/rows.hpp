#pragma once

#include "formats.hpp"

namespace backtrack::graphs::read {

/// A row kept from the start of a table, for working out its layout.
struct SampleRow {
    std::size_t line;
    std::vector<std::string> fields;
    bool quoted;  ///< whether any field was
    bool has_arrow = false;
};

using Sample = std::span<const SampleRow>;

/// A comment, and its line. Line 0 means that there was none.
struct Comment {
    std::size_t line = 0;
    std::string text;
};

/// Whether `line` has a colon where an adjacency list such as "a: b c" has one.
bool has_head(std::string_view line);

/// Splits a table into rows, at the separator that suits its first lines. Skips comments and empty rows.
class Rows {
public:
    /// The rows that are enough to tell a separator or a header.
    static constexpr std::size_t sample_size = 100;

    /// Empty columns at the left are dropped, unless it `keeps_margins`. Throws `InputError` if there is no row.
    Rows(LineReader& lines, GraphFormat format, bool keeps_margins);

    /// The first rows, which `next` gives too.
    Sample sample() const { return sample_; }

    /// Has `next` start at this row of the sample, or after the last.
    void start_at(const SampleRow* row) { next_sampled_ = static_cast<std::size_t>(row - sample_.data()); }

    /// Moves to the next row. False at the end of the input.
    bool next();

    /// The field in `column`. Throws `InputError` if it cannot be the name of a vertex.
    std::string_view name(std::size_t column) const;

    /// A space stands for any run of blanks.
    char separator() const { return separator_; }

    /// A warning if the last row, once it has been read, has no line end.
    std::string unended_note() const { return lines_.line_number() == line_ ? text::unended_note(lines_) : ""; }

    /// The row's fields, without empty margins. They last until `next`.
    const Words& fields() const { return fields_; }

    /// Whether an arrow such as `->` led from its first field to the second.
    bool has_arrow() const { return has_arrow_; }

    /// The line that the row starts on.
    std::size_t line() const { return line_; }

    /// The comments above the first row.
    const std::vector<Comment>& opening_comments() const { return opening_comments_; }

    /// The first comment that could be an edge from a name such as `#tag`.
    const Comment& edge_like_comment() const { return edge_like_comment_; }

private:
    bool read();
    void record_comment(std::string_view comment);
    std::string_view without_decoration(std::string_view line);
    std::string_view split(std::string_view line);
    void tidy_fields(std::string_view line);

    LineReader& lines_;
    GraphFormat format_;
    char separator_ = ' ';
    bool has_heads_ = false;
    std::vector<std::size_t> used_columns_;  ///< the first two. Those before the second that are not used are margins
    FieldSplitter splitter_{' '};
    std::vector<SampleRow> sample_;
    std::size_t next_sampled_ = 0;
    bool quoted_ = false;
    bool has_arrow_ = false;
    Words fields_;
    std::string rewritten_;
    std::size_t line_ = 0;
    std::vector<Comment> opening_comments_;
    Comment edge_like_comment_;
};

}  // namespace backtrack::graphs::read
