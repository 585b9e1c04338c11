#include "../reading.hpp"

namespace backtrack::text::detail {
namespace {

constexpr std::string_view padding = " \t\v\f\"'[](){}";
constexpr std::string_view field_separators = ",;|\t";

/// What a typographic or box-drawing character stands for.
std::string_view in_ascii(std::string_view character) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> groups{
        {{"│┃║┆┊╎", "|"}, {"‐‑‒–—―−", "-"}, {"·•", "."}, {"…", "..."}, {"“”‘’", "\""}}};
    const auto group = std::ranges::find_if(groups, [&](const auto& each) { return has(each.first, character); });
    return group != groups.end() ? group->second : character >= "─" && character <= "╿" ? "=" : character;
}

std::string_view without_padding(std::string_view field) {
    field.remove_prefix(std::min(field.find_first_not_of(padding), field.size()));
    return field.substr(0, field.find_last_not_of(padding) + 1);
}

}  // namespace

bool is_blank_mark(std::string_view word) {
    return word.size() <= 4 &&
           is_one_of(lower_case(word), {".", "_", "*", "-", "?", "-1", "none", "null", "nan", "na"});
}

GridLine::GridLine(std::string_view more_separators) {
    for (const std::string_view separators : {padding, field_separators, more_separators}) {
        for (const unsigned char separator : separators) {
            separates_[separator] = true;
        }
    }
}

GridLine::Kind GridLine::read(std::string_view line) {
    const std::size_t remark = has(line, "#") ? std::min(line.find(" #"), line.find("\t#")) : npos;
    has_remark_ = remark != npos;
    text_ = line.substr(0, remark);
    const std::string_view start = trim(line).substr(trim(line).starts_with("\"#") ? 1 : 0);
    if (starts_comment(start) || start.starts_with("sep=")) {
        return Kind::comment;
    }
    if (!std::ranges::all_of(text_, is_ascii)) {
        text_.clear();
        for (std::string_view rest = line.substr(0, remark); !rest.empty();) {
            text_ += in_ascii(take_character(rest));
        }
    }
    if (has_only(text_, "-=~`+|*:.,;!'\"/\\ \t") && has_any(text_, "-=~`")) {
        return has_any(text_, "=~`+:") ? Kind::ruler : Kind::dashes;
    }
    if (start.starts_with('"') && text_.ends_with("\",") && std::ranges::count(text_, '"') == 2) {
        text_.pop_back();  // the comma of a list of strings
    }
    rewrite_floats();
    return Kind::content;
}

// "5.0" and "12." are also runs of cells, with a dot for an empty one. So every word must be a number or a mark,
// and there must be more cells than such a run would have, unless they are in an array's brackets.
void GridLine::rewrite_floats() {
    const bool separates_plus = std::exchange(separates_['+'], false);
    std::string rewritten;
    std::ptrdiff_t words = 0;
    std::ptrdiff_t words_needed = 2;
    std::string_view rest = text_;
    for (auto copied = rest.begin(); !rest.empty(); copied = rest.begin()) {
        const std::string_view word = take_word(rest);
        const std::size_t point = word.find('.');
        const bool may_be_float = word.size() < 30 && (point == 1 || point == 2 || has(word, "+") || has(word, "E-"));
        const auto value = may_be_float ? parse_whole_number(word) : std::nullopt;
        const bool is_in_box = word.size() == 2 && has(word, '.') && has(text_, '|') && !has_any(text_, " \t");
        if (is_in_box || (!value && word.size() > 2 && !is_blank_mark(word))) {
            words = 0;
            break;
        }
        words += word.empty() ? 0 : 1;
        words_needed = std::max(words_needed, value && word.ends_with('.') ? std::ssize(word) + 1 : 0);
        rewritten.append(copied, word.begin()).append(value ? std::to_string(*value) : std::string(word));
    }
    separates_['+'] = separates_plus;
    words_needed = has(text_, '[') && !has_any(text_, "\"'") ? 2 : words_needed;
    const auto divides = [&](char each) { return has(",;\t", each) || (each == '|' && words_needed == 2); };
    if (words >= words_needed || (words > 0 && std::ranges::count_if(text_, divides) + 1 >= words_needed)) {
        text_ = std::move(rewritten);
    }
}

std::string_view GridLine::take_word(std::string_view& rest) const {
    return take_run(rest, [this](unsigned char character) { return separates_[character]; });
}

Words GridLine::words() const {
    Words words;
    for (std::string_view rest = text_, word; !(word = take_word(rest)).empty();) {
        words.push_back(word);
    }
    return words;
}

char GridLine::separator() const {
    const char commonest = std::ranges::max(field_separators, {}, [&](char c) { return std::ranges::count(text_, c); });
    return has(text_, commonest) ? commonest : '\0';
}

Words GridLine::fields() const {
    const char mark = separator();
    std::string_view rest = mark == '\t' ? text() : trim(text_);
    const std::string_view closed = rest.substr(0, rest.find_last_not_of(" ,") + 1);
    if (!closed.empty() && has("])}", closed.back())) {
        rest = closed.substr(0, closed.find_last_not_of("])}") + 1);
    } else if (rest.size() > 1 && rest.front() == '|' && rest.back() == '|') {
        rest = rest.substr(1, rest.size() - 2);
    }
    Words fields;
    for (std::size_t start = 0, end = 0; mark != '\0' && end != npos; start = end + 1) {
        end = rest.find(mark, start);
        fields.push_back(without_padding(rest.substr(start, end - start)));
    }
    return fields;
}

}  // namespace backtrack::text::detail
