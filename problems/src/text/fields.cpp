#include "encoding.hpp"
#include "strings.hpp"

namespace backtrack::text {

std::string_view trim(std::string_view text) {
    const auto first = std::ranges::find_if_not(text, is_blank);
    return {first, std::find_if_not(text.rbegin(), std::reverse_iterator(first), is_blank).base()};
}

std::string lower_case(std::string_view text) {
    std::string lowered(text);
    std::ranges::transform(text, lowered.begin(), [](char each) { return is_upper(each) ? each | 0x20 : each; });
    return lowered;
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 40;
    std::size_t length = std::min(text.size(), longest);
    // Cutting inside a UTF-8 sequence would make the whole message invalid.
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) {
        --length;
    }
    std::string shown = "'";
    for (const char character : text.substr(0, length)) {
        const bool control = static_cast<unsigned char>(character) < ' ' || character == '\x7F';
        shown += is_blank(character) ? ' ' : control ? '?' : character;
    }
    shown += length < text.size() ? "...'" : "'";
    return has(text, unreadable_mark)
               ? shown + " (some of its bytes are not valid in the file's encoding; try --encoding windows-1252)"
               : shown;
}

void split_words(std::string_view line, std::vector<std::string_view>& words) {
    words.clear();
    for (std::string_view word; !(word = take_run(line, [](char each) { return is_blank(each); })).empty();) {
        words.push_back(word);
    }
}

FieldSplitter::Result FieldSplitter::split(std::string_view line) {
    fields_.clear();
    unquoted_.clear();
    unquoted_.reserve(line.size());  // fields are views of it, so it must not move as it grows
    if (trim(line).empty()) {
        return Result::complete;
    }
    for (std::string_view rest = separator_ == ' ' ? trim(line) : line;; rest.remove_prefix(1)) {
        skip_padding(rest);
        if (rest.starts_with('"')) {
            if (!take_quoted(rest)) {
                return Result::unclosed_quote;
            }
            if (separator_ != ' ') {
                skip_padding(rest);
            }
            if (!rest.empty() && !is_separator(rest.front())) {
                fields_.pop_back();
                return Result::text_after_quote;
            }
        } else {
            const bool is_tuple = keeps_tuples_ && rest.starts_with('(');
            std::size_t length = 0;
            for (int depth = 0; length < rest.size() && (depth > 0 || !is_separator(rest[length])); ++length) {
                depth += !is_tuple ? 0 : rest[length] == '(' ? 1 : rest[length] == ')' ? -1 : 0;
            }
            fields_.push_back(trim(rest.substr(0, length)));
            rest.remove_prefix(length);
        }
        if (rest.empty()) {
            return Result::complete;
        }
    }
}

void FieldSplitter::skip_padding(std::string_view& rest) const {
    const auto is_padding = [this](char each) { return is_blank(each) && (separator_ == ' ' || each != separator_); };
    rest = {std::ranges::find_if_not(rest, is_padding), rest.end()};
}

bool FieldSplitter::take_quoted(std::string_view& rest) {
    const std::size_t start = unquoted_.size();
    for (std::size_t quote = 0; (quote = rest.find('"', 1)) != npos; unquoted_ += '"') {
        unquoted_ += rest.substr(1, quote - 1);
        rest.remove_prefix(quote + 1);
        if (!rest.starts_with('"')) {
            fields_.push_back(std::string_view(unquoted_).substr(start));
            return true;
        }
    }
    return false;
}

}  // namespace backtrack::text
