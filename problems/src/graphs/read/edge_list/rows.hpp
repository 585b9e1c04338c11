#pragma once

#include <backtrack/problems/text/fields.hpp>
#include <backtrack/problems/text/line_reader.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "syntax.hpp"

namespace backtrack::graphs::read {

/// A row kept from the start of an edge list, for working out its layout.
struct SampleRow {
    std::size_t line;
    std::vector<std::string> fields;
};

using Sample = std::vector<SampleRow>;

/// A comment, and its line. Line 0 means that there was none.
struct Comment {
    std::size_t line = 0;
    std::string text;
};

/// Splits an edge list into rows, at the separator that suits its first lines. Skips comments and empty rows.
class EdgeListRows {
public:
    /// The rows that are enough to tell a separator or a header.
    static constexpr std::size_t sample_size = 100;

    explicit EdgeListRows(text::LineReader& lines);

    /// Moves to the next row. False at the end of the input.
    bool next();

    /// The row's fields, without empty margins. They last until `next`.
    const Words& fields() const { return fields_; }

    /// The line that the row starts on.
    std::size_t line() const { return line_; }

    /// The comments above the first row.
    const std::vector<Comment>& opening_comments() const { return opening_comments_; }

    /// The first comment that could be an edge from a name such as `#tag`.
    const Comment& edge_like_comment() const { return edge_like_comment_; }

private:
    void record_comment(std::string_view comment);
    void split(std::string_view line);
    void tidy_fields(std::string_view line);
    void refuse_punctuation() const;

    text::LineReader& lines_;
    char separator_;
    std::vector<bool> empty_columns_;
    text::FieldSplitter splitter_;
    Words fields_;
    std::string joined_lines_;
    std::size_t line_ = 0;
    std::vector<Comment> opening_comments_;
    Comment edge_like_comment_;
};

}  // namespace backtrack::graphs::read
