#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace backtrack::graphs::read {

/// A word of the DOT language.
struct DotToken {
    enum class Kind { name, keyword, symbol, end };

    Kind kind = Kind::end;
    std::string text;  ///< A name is unquoted; a keyword is in lower case.
    std::size_t line = 0;

    /// Whether this is the keyword or symbol `spelling`, and not a quoted name that reads the same.
    bool is(std::string_view spelling) const { return kind != Kind::name && text == spelling; }
};

/// Splits DOT into tokens, one ahead, and skips its comments. Faults throw `InputError`.
class DotTokens {
public:
    /// `source` must outlive the tokens, and end each line with LF.
    explicit DotTokens(std::string_view source);

    /// The token that `take` will give.
    const DotToken& peek() const { return next_; }

    /// Gives the next token and moves on.
    DotToken take();

    /// Takes the next token if it is the keyword or symbol `spelling`.
    bool take_if(std::string_view spelling);

    /// Throws `InputError`, saying that `wanted` should have come next.
    [[noreturn]] void fail_expecting(std::string_view wanted) const;

private:
    DotToken scan();
    void skip_blanks_and_comments();
    std::string scan_quoted();
    std::string scan_html();
    std::string_view advance(std::size_t length);

    std::string_view rest_;
    std::size_t line_ = 1;
    DotToken next_;
};

}  // namespace backtrack::graphs::read
