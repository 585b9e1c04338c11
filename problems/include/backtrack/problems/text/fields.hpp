#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace backtrack::text {

/// Whether `character` is ASCII white space, in any locale.
constexpr bool is_blank(char character) { return character == ' ' || (character >= '\t' && character <= '\r'); }

/// `text` without the blanks at its ends.
std::string_view trim(std::string_view text);

/// `text` with its ASCII letters in lower case.
std::string lower_case(std::string_view text);

/// `text` for an error message: in single quotes, shortened if long, and with no control characters. If
/// `LineReader` could not decode some of it, advice on the encoding follows.
std::string excerpt(std::string_view text);

/// Replaces `words` with the runs of non-blanks in `line`, as views of it.
void split_words(std::string_view line, std::vector<std::string_view>& words);

/// Splits lines into fields as CSV does. Blanks around a field are dropped. A field in double quotes may hold
/// separators, and `""` for a quote.
class FieldSplitter {
public:
    /// How a line split.
    enum class Result { complete, unclosed_quote, text_after_quote };

    /// Splits at `separator`. A space stands for any run of blanks. If it `keeps_tuples`, a field that opens with
    /// `(` is not split before the matching `)`.
    explicit FieldSplitter(char separator, bool keeps_tuples = false)
        : separator_(separator), keeps_tuples_(keeps_tuples) {}

    /// Splits `line`. A blank line has no fields. After a fault, `fields` holds those before it.
    [[nodiscard]] Result split(std::string_view line);

    /// The fields of the last line. They last until the next `split`, and no longer than the line.
    const std::vector<std::string_view>& fields() const { return fields_; }

private:
    bool is_separator(char character) const {
        return separator_ == ' ' ? is_blank(character) : character == separator_;
    }
    void skip_padding(std::string_view& rest) const;
    bool take_quoted(std::string_view& rest);

    char separator_;
    bool keeps_tuples_;
    std::vector<std::string_view> fields_;
    std::string unquoted_;
};

}  // namespace backtrack::text
