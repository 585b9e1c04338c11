#include "rows.hpp"

namespace backtrack::text {
namespace {

using Result = FieldSplitter::Result;

constexpr std::string_view separators = "\t;,| ";  // the earlier wins a tie, being the rarer within a name

/// Such as `---+---`. A row of dashes for empty cells has no three together.
bool is_ruler(std::string_view line) { return has_only(line, "-=+|: \t") && (has(line, "---") || has(line, "===")); }

bool has_frame(std::string_view line) { return line.size() > 2 && line.starts_with('|') && line.ends_with('|'); }

/// Such as 1,250, which is 1250 in some countries and 1.25 in others.
bool may_have_thousands(std::string_view number) {
    const auto [whole, rest] = split_at(number, ',');
    return rest.size() == 3 && is_integer(whole) && whole.size() <= 3 && whole != "0" && whole != "-0";
}

}  // namespace

std::string_view without_brackets(std::string_view line, char /*separator*/, std::string& scratch) {
    if (const std::string_view content = trim(line); !content.starts_with('[') && !content.starts_with(']')) {
        return line;
    }
    scratch = line.substr(0, line.find_last_not_of(",; \t") + 1);
    std::erase_if(scratch, [](char each) { return has("[]{}'", each); });
    return scratch;
}

TableRows::TableRows(LineReader& lines, TableStyle style) : lines_(lines), style_(std::move(style)) {
    survey(peek_content(lines, sample_size));
    while (sample_.size() < sample_size && read()) {
        sample_.push_back({line_, {fields_.begin(), fields_.end()}, quoted_, is_marked_});
        has_decimal_commas_ = has_decimal_commas_ || std::ranges::any_of(fields_, [](std::string_view field) {
                                  return has(field, ',') && is_number(field) && !may_have_thousands(field);
                              });
    }
    // R's write.table gives its column of quoted row names no heading.
    if (style_.names_index_column && sample_.size() > 1 && sample_[0].quoted && sample_[0].fields.size() > 1 &&
        sample_[1].quoted && sample_[1].fields[0] == "1" && sample_[1].fields.size() == sample_[0].fields.size() + 1) {
        sample_[0].fields.emplace(sample_[0].fields.begin());
    }
}

/// Finds the separator, the frame and the margins.
void TableRows::survey(Words opening) {
    // Excel obeys this line, and some programs write it.
    if (!opening.empty() && opening[0].starts_with("sep=") && opening[0].size() > 4 && has(separators, opening[0][4]) &&
        has_only(opening[0].substr(4), separators)) {
        style_.separator = opening[0][4];
        opening.erase(opening.begin());
        while (!lines_.next()->starts_with("sep=")) {
        }
    }
    std::erase_if(opening, is_ruler);
    is_framed_ = 2 * std::ranges::count_if(opening, has_frame, trim) > std::ssize(opening);
    if (style_.separator == '\0') {
        style_.separator = is_framed_ ? '|' : choose_separator(opening);
    }
    splitter_ = FieldSplitter(style_.separator, true);
    std::set<std::size_t> used;
    for (const std::string_view line : opening) {
        const bool is_complete = splitter_.split(undecorated(line, style_.separator)) == Result::complete;
        for (std::size_t column = 0; is_complete && column < splitter_.fields().size(); ++column) {
            if (!splitter_.fields()[column].empty()) {
                used.insert(column);
            }
        }
    }
    used_columns_.assign(used.begin(), used.end());
}

std::string_view TableRows::undecorated(std::string_view line, char separator) {
    if (is_framed_ && has_frame(trim(line))) {
        line = trim(line).substr(1, trim(line).size() - 2);
    }
    return style_.undecorate ? style_.undecorate(line, separator, rewritten_) : line;
}

char TableRows::choose_separator(const Words& opening) {
    char best = ' ';
    std::pair<std::size_t, std::size_t> best_score;  // the rows that it splits, and those that it splits beyond doubt
    for (const char separator : separators) {
        FieldSplitter splitter(separator, true);
        std::pair<std::size_t, std::size_t> score;
        for (const std::string_view line : opening) {
            const std::string plain(undecorated(line, ' '));
            const Result result = splitter.split(undecorated(plain, separator));
            Words fields = splitter.fields();
            if (separator != '\t' && !style_.keeps_empty_cells) {  // a run of tabs is more often alignment
                std::erase(fields, "");
            }
            if (result != Result::text_after_quote && fields.size() > 1 &&
                (style_.keeps_empty_cells || !fields[1].empty())) {
                const bool is_plain = !has_any(fields[0], separators) && !has_any(fields[1], separators);
                ++score.first;
                score.second +=
                    is_plain && (is_integer(fields[1]) || (fields.size() > 2 && is_number(fields[2]))) ? 1 : 0;
            }
        }
        // Names and titles hold spaces, so blanks do not win merely by splitting a few rows more.
        const bool is_weak =
            separator == ' ' && score.second <= best_score.second && 2 * best_score.first >= opening.size();
        if (score > best_score && !is_weak) {
            best = separator;
            best_score = score;
        }
    }
    return best;
}

bool TableRows::next() {
    if (next_sampled_ >= sample_.size()) {
        return read();
    }
    const SampleRow& row = sample_[next_sampled_++];
    fields_.assign(row.fields.begin(), row.fields.end());
    line_ = row.line;
    quoted_ = row.quoted;
    is_marked_ = row.is_marked;
    return true;
}

bool TableRows::read() {
    while (const auto line = lines_.next()) {
        const auto trimmed = trim(*line);
        if (starts_comment(trimmed)) {
            record_comment(trimmed);
        } else if (!trimmed.empty() && (is_digit(trimmed.front()) || !is_ruler(trimmed))) {
            line_ = lines_.line_number();
            take_fields(split(undecorated(*line, style_.separator)));
            if (!fields_.empty()) {
                return true;
            }
        }
    }
    return false;
}

void TableRows::record_comment(std::string_view comment) {
    if (line_ == 0) {
        opening_comments_.push_back({lines_.line_number(), std::string(comment)});
    }
    if (row_like_comment_.line == 0 && comment.size() > 1 && !is_blank(comment[1]) &&
        splitter_.split(comment) == Result::complete && splitter_.fields().size() >= 2) {
        row_like_comment_ = {lines_.line_number(), std::string(comment)};
    }
}

/// Gives the row's text, which is several lines if a quoted field holds line breaks.
std::string_view TableRows::split(std::string_view line) {
    constexpr std::size_t most_lines = 100;  // so that a stray quote does not swallow the file
    for (Result result{}; (result = splitter_.split(line)) != Result::complete;) {
        if (result == Result::text_after_quote) {
            refuse(line_, "text follows a closing quote; within quotes, write a quote as \"\"");
        }
        if (!lines_.peek() || lines_.line_number() + 1 - line_ >= most_lines) {
            refuse(line_, "the quote is never closed");
        }
        rewritten_.assign(line).push_back('\n');
        line = rewritten_.append(*lines_.next());
    }
    return line;
}

void TableRows::take_fields(std::string_view line) {
    const bool has_margins = !style_.keeps_margins && used_columns_.size() > 1;
    const std::size_t dropped_until = has_margins ? used_columns_[style_.keeps_empty_cells ? 0 : 1] : 0;
    fields_.clear();
    for (std::size_t column = 0; column < splitter_.fields().size(); ++column) {
        const auto field = splitter_.fields()[column];
        if (!field.empty() || column >= dropped_until || column == used_columns_[0]) {
            fields_.push_back(field);
        }
    }
    is_marked_ = style_.tidy && style_.tidy(fields_, line, style_.separator);
    const bool keeps_width =
        style_.keeps_empty_cells && !used_columns_.empty() && !std::ranges::all_of(fields_, &std::string_view::empty);
    const std::size_t width = keeps_width ? used_columns_.back() + 1 - dropped_until : 0;
    while (fields_.size() > width && fields_.back().empty()) {
        fields_.pop_back();
    }
    quoted_ = has(line, "\"");
}

double TableRows::number(std::string_view cell, std::string_view what, std::size_t line) const {
    if (const auto value = parse_real(cell)) {
        return *value;
    }
    std::string pointed(cell);
    std::ranges::replace(pointed, ',', '.');
    const auto value = parse_real(pointed);
    if (!value) {
        refuse(line, "{} must be a number such as 12 or 12.5, not {}", what, excerpt(cell));
    }
    if (may_have_thousands(cell) && !has_decimal_commas_ && style_.separator != ';') {
        refuse(line,
               "the comma of {} may mark decimals or thousands; write a point for decimals, and nothing for thousands",
               excerpt(cell));
    }
    return *value;
}

}  // namespace backtrack::text
