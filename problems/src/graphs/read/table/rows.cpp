#include "rows.hpp"

namespace backtrack::graphs::read {
namespace {

using Result = FieldSplitter::Result;

constexpr std::string_view separators = "\t;,| ";  // the earlier wins a tie, being the rarer within a name

/// `line` without the Python dictionary that NetworkX writes as an edge's last field.
std::string_view without_dictionary(std::string_view line, char separator) {
    const std::size_t brace = trim(line).ends_with('}') ? std::min(line.find("{'"), line.rfind("{}")) : 0;
    if (brace == 0 || brace == npos) {
        return line;
    }
    const std::string_view before = line.substr(0, line.find_last_not_of(' ', brace - 1) + 1);
    return (separator == ' ' ? is_blank(line[brace - 1]) : before.ends_with(separator)) ? before : line;
}

/// The rows that `separator` splits, and those among them that it splits beyond doubt.
std::pair<std::size_t, std::size_t> score(char separator, const Words& lines) {
    FieldSplitter splitter(separator, true);
    std::size_t split_rows = 0;
    std::size_t certain_rows = 0;
    for (const auto line : lines) {
        const auto result = splitter.split(without_dictionary(without_dictionary(line, ' '), separator));
        Words fields = splitter.fields();
        if (separator != '\t') {  // a run of tabs is more often alignment than an empty column
            std::erase(fields, "");
        }
        if (result == Result::text_after_quote || fields.size() < 2 || fields[1].empty()) {
            continue;
        }
        const bool plain_names = !has_any(fields[0], separators) && !has_any(fields[1], separators);
        ++split_rows;
        certain_rows += plain_names && (is_integer(fields[1]) || (fields.size() > 2 && is_number(fields[2]))) ? 1 : 0;
    }
    return {split_rows, certain_rows};
}

char choose_separator(const Words& sample) {
    char best = ' ';
    std::pair<std::size_t, std::size_t> best_score;
    for (const char separator : separators) {
        const auto found = score(separator, sample);
        // Names and titles hold spaces, so blanks do not win merely by splitting a few rows more.
        const bool is_weak =
            separator == ' ' && found.second <= best_score.second && 2 * best_score.first >= sample.size();
        if (found > best_score && !is_weak) {
            best = separator;
            best_score = found;
        }
    }
    return best;
}

/// The first two columns that are not empty throughout, as a spreadsheet's margins are.
std::vector<std::size_t> find_used_columns(const Words& sample, char separator) {
    FieldSplitter splitter(separator, true);
    std::set<std::size_t> used;
    for (const auto line : sample) {
        const bool is_complete = splitter.split(line) == Result::complete;
        for (std::size_t column = 0; is_complete && column < splitter.fields().size(); ++column) {
            if (!splitter.fields()[column].empty()) {
                used.insert(column);
            }
        }
    }
    return {used.begin(), std::next(used.begin(), used.size() < 2 ? 0 : 2)};
}

}  // namespace

bool has_head(std::string_view line) {
    const std::size_t colon = line.find(':');
    return colon != npos && (has(" \t[", line.substr(colon + 1, 1)) || is_integer(line.substr(0, colon)));
}

Rows::Rows(LineReader& lines, GraphFormat format, bool keeps_margins) : lines_(lines), format_(format) {
    const Words opening = peek_content(lines, sample_size);
    has_heads_ = format == GraphFormat::adjacency_list && std::ranges::any_of(opening, has_head);
    const auto needs_commas = [](std::string_view line) {
        return has(line, ',') || has(split_at(line, ':').first, ' ');
    };
    separator_ = !has_heads_ ? choose_separator(opening) : std::ranges::any_of(opening, needs_commas) ? ',' : ' ';
    splitter_ = FieldSplitter(separator_, true);
    if (!keeps_margins && !has_heads_) {
        used_columns_ = find_used_columns(opening, separator_);
    }
    while (sample_.size() < sample_size && read()) {
        sample_.push_back({line_, {fields_.begin(), fields_.end()}, quoted_, has_arrow_});
    }
    if (sample_.empty()) {
        throw InputError("the input holds no graph: its rows are all empty");
    }
    // R's write.table gives its column of quoted row names no heading.
    if (auto& top = sample_[0]; format != GraphFormat::adjacency_list && sample_.size() > 1 && top.quoted &&
                                top.fields.size() > 1 && sample_[1].quoted && sample_[1].fields[0] == "1" &&
                                sample_[1].fields.size() == top.fields.size() + 1) {
        top.fields.emplace(top.fields.begin());
    }
}

bool Rows::next() {
    if (next_sampled_ >= sample_.size()) {
        return read();
    }
    const SampleRow& row = sample_[next_sampled_++];
    fields_.assign(row.fields.begin(), row.fields.end());
    line_ = row.line;
    quoted_ = row.quoted;
    has_arrow_ = row.has_arrow;
    return true;
}

bool Rows::read() {
    while (const auto line = lines_.next()) {
        const auto trimmed = trim(*line);
        if (starts_comment(trimmed)) {
            record_comment(trimmed);
        } else if (!trimmed.empty()) {
            line_ = lines_.line_number();
            tidy_fields(split(without_decoration(*line)));
            if (!fields_.empty()) {
                return true;
            }
        }
    }
    return false;
}

/// Takes away an edge's dictionary, a list's colon, and the brackets of a list or a matrix that Python printed.
std::string_view Rows::without_decoration(std::string_view line) {
    if (!has_heads_ && (format_ != GraphFormat::adjacency_matrix || !has(line, "["))) {
        return format_ == GraphFormat::adjacency_list ? line : without_dictionary(line, separator_);
    }
    rewritten_ = line.substr(0, line.find_last_not_of("; \t") + 1);
    if (has_any(line, "[{}")) {
        std::erase_if(rewritten_, [](char each) { return has("[]{}'", each); });
    }
    if (has_heads_ && !trim(rewritten_).empty()) {
        if (std::ranges::count(rewritten_, ':') != 1) {
            refuse(line_, "expected a vertex, one colon and its neighbours");
        }
        rewritten_[rewritten_.find(':')] = separator_;
    }
    return rewritten_;
}

void Rows::record_comment(std::string_view comment) {
    if (line_ == 0) {
        opening_comments_.push_back({lines_.line_number(), std::string(comment)});
    }
    if (edge_like_comment_.line == 0 && comment.size() > 1 && !is_blank(comment[1]) &&
        splitter_.split(comment) == Result::complete && splitter_.fields().size() >= 2) {
        edge_like_comment_ = {lines_.line_number(), std::string(comment)};
    }
}

/// Gives the row's text, which is several lines if a quoted field holds line breaks.
std::string_view Rows::split(std::string_view line) {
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

void Rows::tidy_fields(std::string_view line) {
    fields_.clear();
    for (std::size_t column = 0; column < splitter_.fields().size(); ++column) {
        const auto field = splitter_.fields()[column];
        if (!field.empty() || used_columns_.empty() || column == used_columns_[0] || column >= used_columns_[1]) {
            fields_.push_back(field);
        }
    }
    if (separator_ == '\t' && fields_.size() == 1) {
        // Published lists mix tabs and spaces. Between integers, a space cannot be part of a name.
        split_words(line, fields_);
        if (!std::ranges::all_of(fields_, is_integer)) {
            fields_ = splitter_.fields();
        }
    }
    has_arrow_ = separator_ == ' ' && fields_.size() > 2 && is_one_of(fields_[1], {"->", "=>"});
    if (separator_ == ' ' && fields_.size() > 2) {
        if (is_one_of(fields_[1], {"-", "--", "->", "<->", "=>"})) {
            fields_.erase(fields_.begin() + 1);
        }
        fields_.erase(std::find_if(fields_.begin() + 2, fields_.end(), starts_comment), fields_.end());
    } else if (fields_.size() == 2) {
        // After a name, the mark could be part of it, as in "Room #5".
        const auto uncommented = trim(fields_[1].substr(0, fields_[1].find(" #")));
        fields_[1] = is_integer(uncommented) ? uncommented : fields_[1];
    }
    while (!fields_.empty() && fields_.back().empty()) {
        fields_.pop_back();
    }
    quoted_ = has(line, "\"");
}

std::string_view Rows::name(std::size_t column) const {
    const std::string_view field = fields_[column];
    if (field.empty()) {
        refuse(line_, "a vertex's field is empty; fill it in, or choose other columns with --columns A,B");
    }
    if (std::ranges::all_of(field, [](char each) { return is_digit(each) || is_letter(each); })) {
        return field;
    }
    if (has(field, "\n")) {
        refuse(line_, "a vertex's name runs on to the next line; is a closing quote missing?");
    }
    // "f(1, 2)", "1: 2", "1 -> 2, 3" and "1 2;" would otherwise give vertices called "f(1", "1:", "1 -> 2" and "2;".
    const auto splits = [&](char opener, char closer) {
        return std::ranges::count(field, opener) > std::ranges::count(field, closer) &&
               (field.front() == opener || has(fields_.back(), closer));
    };
    const bool ends_in_mark =
        has(",;:", field.back()) && (separator_ == ' ' || is_integer(field.substr(0, field.size() - 1)));
    if (!quoted_ && (is_spreadsheet_error(field) || splits('(', ')') || splits('[', ']') || splits('{', '}') ||
                     ends_in_mark || field == "=" || has(field, " -> "))) {
        refuse(line_,
               "{} does not look like a vertex; write the vertices with one kind of separator, and put a name like "
               "this in double quotes",
               excerpt(field));
    }
    return field;
}

}  // namespace backtrack::graphs::read
