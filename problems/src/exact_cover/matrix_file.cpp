#include "backtrack/problems/exact_cover/matrix_file.hpp"

#include "../text/table/matrix.hpp"

namespace backtrack::exact_cover {

namespace {

using namespace text;

/// Whether the cell of a matrix says that its option holds its item. Nothing if it is no cell.
std::optional<bool> bit_of(std::string_view cell) {
    const auto number = cell.size() == 1 ? std::optional<std::int64_t>(cell[0] - '0') : parse_whole_number(cell);
    if (number == 1 || is_one_of(cell, {"x", "X", "TRUE", "True", "true"})) {
        return true;
    }
    return number == 0 || is_one_of(cell, {"", "FALSE", "False", "false"}) ? std::optional(false) : std::nullopt;
}

std::string_view first_word(std::string_view line) { return take_run(line, is_blank); }

bool is_bit(std::string_view cell) { return bit_of(cell).has_value(); }

/// The length of the `2|` or `1:3|` that a word starts with, or 0.
std::size_t multiplicity_size(std::string_view word) {
    const std::size_t bar = word.find_first_not_of("0123456789:");
    return bar != 0 && bar != std::string_view::npos && word[bar] == '|' ? bar + 1 : 0;
}

/// Whether `lines` can be a line of items and options.
bool are_dlx(std::span<const std::string_view> lines) {
    const auto names_in = [](std::string_view line) {
        std::multiset<std::string_view> names;
        for (std::string_view word; !(word = take_run(line, is_blank)).empty();) {
            word.remove_prefix(multiplicity_size(word));
            const std::string_view name = word.substr(word.starts_with('|') && !is_number(word.substr(1)) ? 1 : 0);
            if (!name.empty() && name.front() != '|') {
                names.insert(name.substr(0, name.find(':')));
            }
        }
        return names;
    };
    const auto items = names_in(lines.front());
    return std::ranges::adjacent_find(items) == items.end() &&
           std::ranges::all_of(lines.subspan(1), [&](std::string_view line) {
               return starts_comment(line) ||
                      std::ranges::all_of(names_in(line), [&](std::string_view name) { return items.contains(name); });
           });
}

/// Whether `line` has three cells or more, of which one may be a label or a slip.
bool may_be_bits(std::string_view line) {
    GridLine tokens;
    tokens.read(line);
    const Words cells = has_any(line, ",;") || has(line, "\t\t") ? tokens.fields() : tokens.words();
    const auto bits = std::ranges::count_if(cells, is_bit);
    const bool is_run = cells.size() == 1 && cells[0].size() > 2 && has_only(cells[0], "01");
    return is_run || (bits > 2 && bits + 1 >= std::ssize(cells)) ||
           (bits > 1 && cells.size() == 3 && has_any(line, ",;"));
}

class Reader {
public:
    Reader(std::istream& input, std::string_view encoding) : lines_(input, LineReader::default_line_limit, encoding) {}

    MatrixFile read(MatrixFormat format) && {
        try {
            Words opening = peek_opening();
            std::size_t comments = 0;  // a line such as "# a b" may also be the items
            while (comments < opening.size() && starts_comment(opening[comments]) &&
                   ((format == MatrixFormat::automatic && opening[comments].starts_with("// ")) ||
                    !are_dlx(std::span(opening).subspan(comments)))) {
                ++comments;
            }
            const auto content = std::span(opening).subspan(comments);
            if (format == MatrixFormat::bits || (format == MatrixFormat::automatic && !content.empty() &&
                                                 !are_dlx(content) && std::ranges::any_of(content, may_be_bits))) {
                read_bits();
            } else {
                for (; comments > 0; --comments) {
                    next_line();
                }
                read_items();
                while (const std::optional<std::string_view> line = next_line()) {
                    if (!starts_comment(*line) || matrix_.has_item(split_at(first_word(*line), ':').first)) {
                        read_option(*line);
                    }
                }
            }
        } catch (const std::invalid_argument& refusal) {
            // An early fault is often that of a title, or of another kind of comment, which was read as the items.
            constexpr std::string_view advice =
                " (line {} was read as the items, with blanks between them; a comment starts with '|' or '//'; for a "
                "matrix of "
                "0s and 1s, say --input-format matrix)";
            lines_.fail(refusal.what() + (matrix_.option_count() > 0 ? "" : fmt::format(advice, item_line_)));
        }
        if (cost_first_line_ != 0 && matrix_.has_costs()) {
            throw InputError(
                cost_first_line_,
                "this may be a comment or an option; put a cost after the items, or a blank after a comment's '|'");
        }
        if (idle_options_ > 0) {
            const std::string others = idle_options_ == 1 ? "" : fmt::format("; there are {} of them", idle_options_);
            notes_.push_back(
                fmt::format("line {}: an option with no primary item is in no solution{}", first_idle_line_, others));
        }
        note_bare_item();
        return {std::move(matrix_), std::move(notes_)};
    }

private:
    /// The next that is neither blank nor a comment.
    std::optional<std::string_view> next_line() {
        while (const std::optional<std::string_view> line = lines_.next()) {
            const std::string_view content = trim(*line);
            if (!content.empty() && content.front() != '|') {
                return content;
            }
            if (cost_first_line_ == 0 && is_cost_and_item(content)) {
                cost_first_line_ = lines_.line_number();
            }
        }
        return std::nullopt;
    }

    /// Whether a comment, such as `|3 a b`, may be meant as an option.
    bool is_cost_and_item(std::string_view comment) const {
        const std::string_view first = take_run(comment, is_blank);
        return first.size() > 1 && is_number(first.substr(1)) &&
               matrix_.has_item(split_at(first_word(comment), ':').first);
    }

    std::string_view take_word(std::string_view& rest) const {
        const std::string_view word = take_run(rest, is_blank);
        require_readable(word, lines_.line_number());
        return word;
    }

    /// The first lines that `next_line` will give, as far as it takes to tell what kind of file this is.
    Words peek_opening() {
        constexpr std::size_t enough = 12;
        constexpr std::size_t longest = 1 << 20;  // splitting a line takes many times its size
        Words opening;
        for (std::size_t ahead = 0, content = 0; content < enough && lines_.peek(ahead); ++ahead) {
            const std::string_view line = trim(*lines_.peek(ahead));
            if (line.size() > longest) {
                break;
            }
            if (!line.empty() && line.front() != '|') {
                opening.push_back(line);
                content += starts_comment(line) ? 0 : 1;
            }
        }
        return opening;
    }

    /// A header names the items. Otherwise they are numbered from 1.
    void read_bits() {
        const auto undecorate = [](std::string_view line, char separator, std::string& scratch) {
            return trim(line).starts_with('|') ? "" : without_brackets(line, separator, scratch);
        };
        TableRows rows(lines_, {.keeps_empty_cells = true, .undecorate = undecorate});
        if (rows.sample().empty()) {
            throw InputError("there is no row of 0s and 1s in it");
        }
        std::vector<std::pair<std::size_t, std::vector<std::uint32_t>>> options;  // the line and the columns of each
        const auto take = [&](std::size_t row, std::size_t column, std::string_view cell, std::size_t line) {
            const std::optional<bool> bit = bit_of(cell);
            if (!bit) {
                refuse(line, "a cell of the matrix must be 0, 1 or empty, not {}; for DLX, say --input-format dlx",
                       excerpt(cell));
            }
            options.resize(std::max(options.size(), row + 1), {line, {}});
            if (auto& columns = options[row].second; *bit) {
                columns.insert(column == 0 ? columns.begin() : columns.end(), static_cast<std::uint32_t>(column));
            }
        };
        const MatrixFrame frame = read_matrix_table(rows, {.is_square = false,
                                                           .most_columns = Matrix::item_limit,
                                                           .name = "a matrix",
                                                           .is_cell = is_bit,
                                                           .take = take});
        item_line_ = frame.first_line;
        if (frame.rows == 0) {
            refuse(item_line_, "no row of 0s and 1s follows the header");
        }
        for (std::size_t column = 0; column < frame.columns; ++column) {
            std::string name = frame.headings.empty() ? std::to_string(column + 1) : frame.headings[column];
            std::ranges::replace_if(name, [](char each) { return is_blank(each) || has(":|", each); }, '_');
            try {
                matrix_.add_primary(name);
            } catch (const std::invalid_argument& refusal) {
                refuse(item_line_, "{}", refusal.what());
            }
        }
        for (const auto& [line, columns] : options) {
            // A row of zeros keeps its number, with an item that no solution needs.
            if (columns.empty() && std::cmp_equal(matrix_.item_count(), frame.columns)) {
                matrix_.add_secondary("(none)");
            }
            words_.assign(columns.empty() ? 1 : 0, "(none)");
            for (const std::uint32_t column : columns) {
                words_.emplace_back(matrix_.name(static_cast<int>(column) - (frame.labels.empty() ? 0 : 1)));
            }
            add_option(line);
        }
        if (!frame.headings.empty()) {
            notes_.push_back(fmt::format("took line {} as a header, and not as an option", item_line_));
        }
    }

    void read_items() {
        std::string_view rest = next_line().value_or("");
        if (rest.empty()) {
            throw InputError("there is no line of items in it");
        }
        item_line_ = lines_.line_number();
        for (bool primary = true; !(rest = trim(rest)).empty();) {
            if (rest.front() == '|') {
                if (!std::exchange(primary, false)) {
                    lines_.fail("the line of items has a second '|'");
                }
                rest.remove_prefix(1);
                continue;
            }
            const std::string_view word = take_word(rest);
            const std::size_t prefix = multiplicity_size(word);
            if (prefix != 0 && !primary) {
                lines_.fail(excerpt(word) + " is a secondary item, so it cannot have a multiplicity");
            }
            primary ? matrix_.add_primary(word.substr(prefix), prefix == 0 ? Multiplicity() : multiplicity_of(word))
                    : matrix_.add_secondary(word);
        }
    }

    Multiplicity multiplicity_of(std::string_view word) const {
        const std::string_view bounds = split_at(word, '|').first;
        const auto least = parse_whole_number(split_at(bounds, ':').first);
        const auto most = has(bounds, ':') ? parse_whole_number(split_at(bounds, ':').second) : least;
        if (!least || !most || std::max(*least, *most) > Matrix::entry_limit || word.ends_with('|')) {
            lines_.fail(fmt::format("{} must be like 2|name or 0:3|name, with numbers up to {}", excerpt(word),
                                    Matrix::entry_limit));
        }
        return {static_cast<int>(*least), static_cast<int>(*most)};
    }

    std::int64_t cost_of(std::string_view word) const {
        const auto cost = has_only(word.substr(1), "0123456789") ? parse_whole_number(word.substr(1)) : std::nullopt;
        if (!cost || *cost > Matrix::cost_limit) {
            lines_.fail(
                excerpt(word) +
                " is no cost, which is a whole number from 0 to 10^18 as in |7; a comment takes a line of its own");
        }
        return *cost;
    }

    void read_option(std::string_view rest) {
        words_.clear();
        std::optional<std::int64_t> cost;
        // A line is never split whole, as that would take 8 times its size. With one word more than there are items,
        // one is sure to be refused.
        while (!rest.empty() && static_cast<int>(words_.size()) <= matrix_.item_count()) {
            const std::string_view word = take_word(rest);
            if (word.starts_with('|')) {
                cost = std::min(cost.value_or(0) + cost_of(word), Matrix::cost_limit + 1);
            } else if (has(word, '|') && word.substr(word.find_first_of(":|")) != ":|") {  // a bar may be a colour
                lines_.fail(excerpt(word) + " cannot hold a '|'; a cost has a blank before it, as in a b |7");
            } else {
                words_.push_back(word);
            }
        }
        add_option(lines_.line_number());
        if (cost) {
            matrix_.set_cost(matrix_.option_count() - 1, *cost);
        }
        if (!lines_.line_was_ended()) {
            notes_.push_back(unended_note(lines_));
        }
    }

    void add_option(std::size_t line) {
        bool is_idle = true;
        is_used_.resize(matrix_.item_count());
        for (const Entry& entry : matrix_.entries(matrix_.add_option(words_))) {
            is_used_[entry.item] = true;
            is_idle = is_idle && !matrix_.is_primary(entry.item);
        }
        if (is_idle && ++idle_options_ == 1) {
            first_idle_line_ = line;
        }
    }

    void note_bare_item() {
        for (int item = 0; item < matrix_.item_count(); ++item) {
            if (matrix_.multiplicity(item).least > 0 &&
                (std::cmp_greater_equal(item, is_used_.size()) || !is_used_[item])) {
                notes_.push_back(fmt::format("line {}: the primary item {} is in no option, so there is no solution",
                                             item_line_, excerpt(matrix_.name(item))));
                return;
            }
        }
    }

    LineReader lines_;
    Matrix matrix_;
    std::vector<std::string> notes_;
    Words words_;                ///< of an option
    std::vector<bool> is_used_;  ///< by item
    std::size_t item_line_ = 0;
    std::size_t idle_options_ = 0;
    std::size_t first_idle_line_ = 0;
    std::size_t cost_first_line_ = 0;
};

}  // namespace

MatrixFile read_matrix(std::istream& input, MatrixFormat format, std::string_view encoding) {
    return Reader(input, encoding).read(format);
}

}  // namespace backtrack::exact_cover
