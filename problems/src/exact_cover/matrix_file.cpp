#include "backtrack/problems/exact_cover/matrix_file.hpp"

#include "../text/reading.hpp"

namespace backtrack::exact_cover {

namespace {

using namespace text;

/// The 0s and 1s of a matrix's row, after `labels` fields, or nothing if `line` is none.
std::string bits_of(std::string_view line, std::size_t labels = 0) {
    GridLine tokens;
    if ((labels == 0 && !has_only(line, "01.eE+- \t,;\"[]")) || tokens.read(line) != GridLine::Kind::content) {
        return "";
    }
    auto cells = tokens.separator() == '\0' || tokens.separator() == '\t' ? tokens.words() : tokens.fields();
    cells.resize(cells.size() - (!cells.empty() && cells.back().empty() ? 1 : 0));
    std::string bits;
    for (const std::string_view cell : std::span(cells).subspan(std::min(labels, cells.size()))) {
        bits += cell.size() == 1 || cells.size() == 1 ? cell : "?";
    }
    return has_only(bits, "01") ? bits : "";
}

class Reader {
public:
    Reader(std::istream& input, std::string_view encoding) : lines_(input, LineReader::default_line_limit, encoding) {}

    MatrixFile read(MatrixFormat format) && {
        try {
            if (format == MatrixFormat::bits || (format == MatrixFormat::automatic && looks_like_bits())) {
                read_bits();
            } else {
                read_items();
                while (const std::optional<std::string_view> line = next_line()) {
                    read_option(*line);
                }
            }
        } catch (const std::invalid_argument& refusal) {
            // An early fault is often that of a title, or of another kind of comment, which was read as the items.
            constexpr std::string_view advice =
                " (line {} was read as the items, with blanks between them; a comment starts with '|'; for a matrix of "
                "0s and 1s, say --input-format matrix)";
            lines_.fail(refusal.what() + (matrix_.option_count() > 0 ? "" : fmt::format(advice, item_line_)));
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
            if (const std::string_view content = trim(*line); !content.empty() && content.front() != '|') {
                return content;
            }
        }
        return std::nullopt;
    }

    std::string_view take_word(std::string_view& rest) const {
        const std::string_view word = take_run(rest, is_blank);
        require_readable(word, lines_.line_number());
        return word;
    }

    /// Three bits repeat one, which no line of DLX does, unless they are one word that names an item.
    bool looks_like_bits() {
        Words top;
        for (std::size_t ahead = 0; top.size() < 2 && lines_.peek(ahead); ++ahead) {
            const std::string_view line = trim(*lines_.peek(ahead));
            if (!has_only(line, ",;") && line.front() != '|' && (!starts_comment(line) || !top.empty())) {
                top.push_back(line);
            }
        }
        return std::ranges::any_of(top, [&](std::string_view line) {
            const bool is_item =
                std::ranges::none_of(line, is_blank) && has(top.front(), line) && has(top.front(), top.back());
            return bits_of(line, top.front().starts_with(',') ? 1 : 0).size() > 2 && !is_item;
        });
    }

    /// A first line of other words names the items, or is a title. Otherwise they are numbered from 1.
    void read_bits() {
        GridLine heading;
        Words names;
        std::size_t labels = 0;
        std::size_t width = 0;
        while (const std::optional<std::string_view> line = next_line()) {
            const std::string bits = bits_of(*line, labels);
            if (starts_comment(*line) || has_only(*line, "[],;")) {
                continue;
            }
            if (item_line_ == 0 && bits.empty()) {
                heading.read(*line);
                names = heading.words();
                labels = line->starts_with(',') || line->starts_with("\"\",") ? 1 : 0;  // the index of pandas or R
                item_line_ = lines_.line_number();
                // With a bit repeated, it is a faulty row.
                if (std::ranges::count(names, "0") < 2 && std::ranges::count(names, "1") < 2) {
                    continue;
                }
            }
            if (bits.empty() || (width != 0 && bits.size() != width)) {
                lines_.fail("expected a row of 0s and 1s, as long as the others; for DLX, say --input-format dlx");
            }
            item_line_ = item_line_ == 0 ? lines_.line_number() : item_line_;
            for (; width < bits.size(); ++width) {
                require_readable(names.size() == bits.size() ? names[width] : "", item_line_);
                matrix_.add_primary(names.size() == bits.size() ? std::string(names[width])
                                                                : std::to_string(width + 1));
            }
            // A row of zeros keeps its number, with an item that no solution needs.
            if (!has(bits, '1') && std::cmp_equal(matrix_.item_count(), width)) {
                matrix_.add_secondary("(none)");
            }
            words_.clear();
            for (std::size_t column = bits.find('1'); column != npos; column = bits.find('1', column + 1)) {
                words_.emplace_back(matrix_.name(static_cast<int>(column)));
            }
            words_.resize(std::max<std::size_t>(words_.size(), 1), "(none)");
            add_option();
        }
        if (!names.empty()) {
            notes_.push_back(fmt::format("took line {} as a header, and not as an option", item_line_));
        }
        if (width == 0) {
            throw InputError("there is no row of 0s and 1s in it");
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
            const std::string_view name = take_word(rest);
            if (has(name, '|') && has_only(split_at(name, '|').first, "0123456789:")) {  // DLX3's 2|name or 1:3|name
                lines_.fail(excerpt(name) + " gives an item a multiplicity; those are not supported");
            }
            primary ? matrix_.add_primary(name) : matrix_.add_secondary(name);
        }
    }

    void read_option(std::string_view rest) {
        words_.clear();
        // A line is never split whole, as that would take 8 times its size. With one word more than there are items,
        // one is sure to be refused.
        while (!rest.empty() && static_cast<int>(words_.size()) <= matrix_.item_count()) {
            const std::string_view word = words_.emplace_back(take_word(rest));
            // DLX5 writes a cost as `|7`. In DLX2 any one character is a colour, even a bar.
            if (has(word, '|') && word.substr(word.find_first_of(":|")) != ":|") {
                lines_.fail(is_number(split_at(word, '|').second)
                                ? excerpt(word) + " gives an option a cost; those are not supported"
                                : "an option cannot hold a '|'; a comment takes a line of its own");
            }
        }
        add_option();
    }

    void add_option() {
        bool is_idle = true;
        is_used_.resize(matrix_.item_count());
        for (const Entry& entry : matrix_.entries(matrix_.add_option(words_))) {
            is_used_[entry.item] = true;
            is_idle = is_idle && !matrix_.is_primary(entry.item);
        }
        if (is_idle && ++idle_options_ == 1) {
            first_idle_line_ = lines_.line_number();
        }
        if (!lines_.line_was_ended()) {
            notes_.push_back(unended_note(lines_));
        }
    }

    void note_bare_item() {
        for (int item = 0; item < matrix_.item_count(); ++item) {
            if (matrix_.is_primary(item) && (std::cmp_greater_equal(item, is_used_.size()) || !is_used_[item])) {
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
};

}  // namespace

MatrixFile read_matrix(std::istream& input, MatrixFormat format, std::string_view encoding) {
    return Reader(input, encoding).read(format);
}

}  // namespace backtrack::exact_cover
