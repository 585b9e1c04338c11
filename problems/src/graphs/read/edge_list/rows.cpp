#include "rows.hpp"

#include <backtrack/input_error.hpp>
#include <backtrack/problems/text/numbers.hpp>

#include <fmt/format.h>

#include <set>
#include <utility>

namespace backtrack::graphs::read {
namespace {

using Result = text::FieldSplitter::Result;

constexpr std::string_view separators = "\t;,| ";  // the earlier wins a tie, being the rarer within a name

/// `line` without the Python dictionary that NetworkX writes after an edge.
std::string_view without_dictionary(std::string_view line) {
    const auto trimmed = text::trim(line);
    return trimmed.ends_with('}') ? line.substr(0, std::min(line.find("{'"), line.find("{}"))) : line;
}

/// The rows that `separator` splits, and those among them that it splits beyond doubt.
std::pair<std::size_t, std::size_t> score(char separator, const Words& lines) {
    text::FieldSplitter splitter(separator);
    std::size_t split_rows = 0;
    std::size_t certain_rows = 0;
    for (const auto line : lines) {
        const auto result = splitter.split(without_dictionary(line));
        Words fields = splitter.fields();
        if (separator != '\t') {  // a run of tabs is more often alignment than an empty column
            std::erase(fields, "");
        }
        if (result == Result::text_after_quote || fields.size() < 2 || fields[1].empty()) {
            continue;
        }
        ++split_rows;
        const bool plain_names = fields[0].find_first_of(separators) == std::string_view::npos &&
                                 fields[1].find_first_of(separators) == std::string_view::npos;
        if (plain_names && (fields.size() > 2 ? text::is_number(fields[2]) || text::is_integer(fields[1])
                                              : text::is_integer(fields[1]))) {
            ++certain_rows;
        }
    }
    return {split_rows, certain_rows};
}

Words peek_rows(text::LineReader& lines) {
    Words sample;
    for (std::size_t ahead = 0; sample.size() < EdgeListRows::sample_size; ++ahead) {
        const auto line = lines.peek(ahead);
        if (!line) {
            break;
        }
        if (!text::trim(*line).empty() && !starts_comment(text::trim(*line))) {
            sample.push_back(*line);
        }
    }
    return sample;
}

char choose_separator(const Words& sample) {
    char best = ' ';
    std::pair<std::size_t, std::size_t> best_score;
    for (const char separator : separators) {
        auto [split_rows, certain_rows] = score(separator, sample);
        // Names and titles hold spaces, so blanks do not win merely by splitting a few rows more.
        if (separator == ' ' && certain_rows <= best_score.second && 2 * best_score.first >= sample.size()) {
            break;
        }
        if (std::pair(split_rows, certain_rows) > best_score) {
            best = separator;
            best_score = {split_rows, certain_rows};
        }
    }
    return best;
}

/// For each column before the second used one, whether it is empty throughout, as a spreadsheet's margins are.
std::vector<bool> find_empty_columns(const Words& sample, char separator) {
    text::FieldSplitter splitter(separator);
    std::set<std::size_t> used;
    for (const auto line : sample) {
        if (splitter.split(line) == Result::complete) {
            for (std::size_t column = 0; column < splitter.fields().size(); ++column) {
                if (!splitter.fields()[column].empty()) {
                    used.insert(column);
                }
            }
        }
    }
    std::vector<bool> empty(used.size() < 2 ? 0 : *std::next(used.begin()), true);
    if (!empty.empty()) {
        empty[*used.begin()] = false;
    }
    return empty;
}

bool is_arrow(std::string_view field) { return is_one_of(field, {"-", "--", "->", "<->", "=>"}); }

}  // namespace

EdgeListRows::EdgeListRows(text::LineReader& lines)
    : lines_(lines),
      separator_(choose_separator(peek_rows(lines))),
      empty_columns_(find_empty_columns(peek_rows(lines), separator_)),
      splitter_(separator_) {}

bool EdgeListRows::next() {
    while (const auto line = lines_.next()) {
        const auto trimmed = text::trim(*line);
        if (starts_comment(trimmed)) {
            record_comment(trimmed);
        } else if (!trimmed.empty()) {
            line_ = lines_.line_number();
            split(without_dictionary(*line));
            if (!fields_.empty()) {
                return true;
            }
        }
    }
    return false;
}

void EdgeListRows::record_comment(std::string_view comment) {
    if (line_ == 0) {
        opening_comments_.push_back({lines_.line_number(), std::string(comment)});
    }
    if (edge_like_comment_.line == 0 && comment.size() > 1 && !text::is_blank(comment[1]) &&
        splitter_.split(comment) == Result::complete && splitter_.fields().size() >= 2) {
        edge_like_comment_ = {lines_.line_number(), std::string(comment)};
    }
}

void EdgeListRows::split(std::string_view line) {
    // A quoted field may hold line breaks. The limit keeps a stray quote from swallowing the file.
    constexpr std::size_t most_lines = 100;
    auto result = splitter_.split(line);
    if (result == Result::unclosed_quote) {
        joined_lines_ = line;
    }
    while (result == Result::unclosed_quote) {
        const auto more = lines_.next();
        if (!more || lines_.line_number() - line_ >= most_lines) {
            throw InputError(line_, "the quote is never closed");
        }
        line = joined_lines_.append("\n").append(*more);
        result = splitter_.split(line);
    }
    if (result == Result::text_after_quote) {
        throw InputError(line_, "text follows a closing quote; within quotes, write a quote as \"\"");
    }

    tidy_fields(line);
}

void EdgeListRows::tidy_fields(std::string_view line) {
    fields_.clear();
    for (std::size_t column = 0; column < splitter_.fields().size(); ++column) {
        const auto field = splitter_.fields()[column];
        if (!field.empty() || column >= empty_columns_.size() || !empty_columns_[column]) {
            fields_.push_back(field);
        }
    }
    if (separator_ == '\t' && fields_.size() == 1) {
        // Published lists mix tabs and spaces. Between integers, a space cannot be part of a name.
        text::split_words(line, fields_);
        if (!std::ranges::all_of(fields_, text::is_integer)) {
            fields_ = splitter_.fields();
        }
    }
    if (separator_ == ' ' && fields_.size() > 2) {
        if (is_arrow(fields_[1])) {
            fields_.erase(fields_.begin() + 1);
        }
        fields_.erase(std::find_if(fields_.begin() + 2, fields_.end(), starts_comment), fields_.end());
    } else if (fields_.size() == 2) {
        // After a name, the mark could be part of it, as in "Room #5".
        const auto uncommented = text::trim(fields_[1].substr(0, fields_[1].find(" #")));
        fields_[1] = text::is_integer(uncommented) ? uncommented : fields_[1];
    }
    while (!fields_.empty() && fields_.back().empty()) {
        fields_.pop_back();
    }
    if (fields_.size() >= 2 && line.find('"') == std::string_view::npos) {
        refuse_punctuation();
    }
}

// "(1, 2)", "1: 2" and "1 2;" would otherwise give vertices called "(1", "1:" and "2;".
void EdgeListRows::refuse_punctuation() const {
    for (const auto field : {fields_[0], fields_[1]}) {
        const bool opens_bracket = field.starts_with('(') && field.find(')') == std::string_view::npos;
        const bool ends_in_mark = field.ends_with(',') || field.ends_with(';') || field.ends_with(':');
        const bool is_title = separator_ != ' ' && !text::is_integer(field.substr(0, field.size() - 1));
        if (opens_bracket || (ends_in_mark && !is_title)) {
            throw InputError(line_, fmt::format("{} does not look like a vertex; write two vertices a line with one "
                                                "kind of separator, and put a name like this in double quotes",
                                                text::excerpt(field)));
        }
    }
}

}  // namespace backtrack::graphs::read
