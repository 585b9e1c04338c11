#pragma once

#include "reading.hpp"

namespace backtrack::text {

/// Reads the lines that have words, leaving out blank lines and comments.
class WordReader {
public:
    /// `lines` must outlive the reader.
    explicit WordReader(LineReader& lines) : lines_(&lines) {}

    /// Moves to the next such line. False at the end of the input.
    bool next_line() {
        std::optional<std::string_view> next;
        do {
            next = lines_->next();
            line_ = trim(next.value_or(""));
            split_words(line_, words_);
            words_.erase(std::ranges::find_if(words_, starts_comment), words_.end());
        } while (next && words_.empty());
        return next.has_value();
    }

    /// That line without the blanks at its ends, and its words up to any comment. Both last until `next_line`.
    std::string_view line() const { return line_; }
    const Words& words() const { return words_; }
    std::size_t line_number() const { return lines_->line_number(); }

private:
    LineReader* lines_;
    std::string_view line_;
    Words words_;
};

}  // namespace backtrack::text
