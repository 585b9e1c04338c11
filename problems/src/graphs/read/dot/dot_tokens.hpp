#pragma once

#include "formats.hpp"

namespace backtrack::graphs::read {

/// Splits DOT into tokens, and skips its comments. Faults throw `InputError`.
class DotTokens {
public:
    /// `source` must outlive the tokens, and end each line with LF.
    explicit DotTokens(std::string_view source) : rest_(source) { scan(); }

    /// These look at the next token. A keyword or a symbol is not a quoted name that reads the same.
    bool at(std::string_view spelling) const { return !is_name_ && text_ == spelling; }
    bool at_name() const { return is_name_; }
    bool at_end() const { return at(""); }
    std::size_t line() const { return token_line_; }

    /// Gives the next token and moves on. A name is unquoted, and a keyword is in lower case.
    std::string take() {
        std::string taken = std::exchange(text_, {});
        scan();
        return taken;
    }

    bool take_if(std::string_view spelling) { return at(spelling) && !take().empty(); }

    /// Unless it is `found`, throws, saying what is `wanted` in place of the next token.
    void expect(bool found, std::string_view wanted) const {
        if (!found) {
            refuse(line(), "expected {}, {}", wanted,
                   at_end() ? "but the file ends; is it cut short?" : "not " + excerpt(text_));
        }
    }

private:
    void scan() {
        skip_blanks_and_comments();
        token_line_ = line_ - (rest_.empty() ? 1 : 0);
        is_name_ = rest_.starts_with('"') || rest_.starts_with('<');
        if (is_name_) {
            text_ = rest_.starts_with('<') ? scan_html() : scan_quoted();
            return;
        }
        const auto is_in_word = [](char each) {
            return is_digit(each) || is_letter(each) || each == '_' || each == '.' || !is_ascii(each);
        };
        const bool negative = rest_.size() > 1 && rest_[0] == '-' && (is_digit(rest_[1]) || rest_[1] == '.');
        const auto length =
            std::find_if_not(rest_.begin() + (negative ? 1 : 0), rest_.end(), is_in_word) - rest_.begin();
        const auto token = advance(length > 0 ? length : rest_.starts_with("--") || rest_.starts_with("->") ? 2 : 1);
        text_ = lower_case(token);
        is_name_ = length > 0 && !is_one_of(text_, {"strict", "graph", "digraph", "subgraph", "node", "edge"});
        text_ = is_name_ ? token : text_;
    }

    void skip_blanks_and_comments() {
        while (!rest_.empty()) {
            if (is_blank(rest_.front()) || rest_.starts_with("\\\n")) {
                advance(1);
            } else if (rest_.starts_with('#') || rest_.starts_with("//")) {
                advance(rest_.find('\n'));
            } else if (rest_.starts_with("/*")) {
                advance_past(rest_.find("*/", 2), 2, "comment");
            } else {
                return;
            }
        }
    }

    /// Strings may be joined by `+`.
    std::string scan_quoted() {
        for (std::string name;;) {
            std::size_t position = 1;
            for (; position < rest_.size() && rest_[position] != '"'; ++position) {
                const auto pair = rest_.substr(position, 2);
                const bool is_escape = is_one_of(pair, {"\\\"", "\\\n", "\\\\"});
                name += !is_escape ? pair.substr(0, 1) : pair[1] == '"' ? "\"" : pair[1] == '\n' ? "" : pair;
                position += is_escape ? 1 : 0;
            }
            advance_past(position, 1, "quote");
            skip_blanks_and_comments();
            if (!rest_.starts_with('+')) {
                return name;
            }
            advance(1);
            skip_blanks_and_comments();
            if (!rest_.starts_with('"')) {
                refuse(line_, "expected a quoted string after '+'");
            }
        }
    }

    std::string scan_html() {
        std::size_t close = 0;
        for (int depth = 1; depth > 0 && (close = rest_.find_first_of("<>", close + 1)) != npos;) {
            depth += rest_[close] == '<' ? 1 : -1;
        }
        return std::string(advance_past(close, 1, "'<'").substr(1, close - 1));
    }

    /// The mark that closes `what` is at `position`, if the text has one.
    std::string_view advance_past(std::size_t position, std::size_t length, std::string_view what) {
        if (position >= rest_.size()) {
            refuse(line_, "the {} is never closed; is the file cut short?", what);
        }
        return advance(position + length);
    }

    std::string_view advance(std::size_t length) {
        const auto taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        line_ += std::ranges::count(taken, '\n');
        return taken;
    }

    std::string_view rest_;
    std::size_t line_ = 1;  ///< on which `rest_` starts
    std::size_t token_line_ = 0;
    std::string text_;  ///< of the next token
    bool is_name_ = false;
};

}  // namespace backtrack::graphs::read
