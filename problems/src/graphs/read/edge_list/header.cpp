#include "header.hpp"

#include <backtrack/input_error.hpp>
#include <backtrack/problems/text/numbers.hpp>

#include <fmt/format.h>

#include <optional>
#include <span>

namespace backtrack::graphs::read {
namespace {

using Rows = std::span<const SampleRow>;

constexpr std::size_t most_title_rows = 10;

std::string_view stem(std::string_view name) { return name.substr(0, name.find_last_not_of("0123456789") + 1); }

/// The heading reduced to its telling word: "FromNodeId" and "from_id" both give "from".
std::string telling_word(std::string_view heading) {
    auto word = text::lower_case(heading);
    std::erase_if(word, [](char character) { return std::string_view(" _-.:").find(character) != std::string::npos; });
    for (const std::string_view filler : {"id", "name", "node", "vertex"}) {
        if (word.size() > filler.size() && word.ends_with(filler)) {
            word.resize(word.size() - filler.size());
        }
        if (word.size() > filler.size() && word.starts_with(filler)) {
            word.erase(0, filler.size());
        }
    }
    return word;
}

bool names_an_end(std::string_view heading, std::initializer_list<std::string_view> words) {
    return is_one_of(telling_word(heading), words);
}

/// Whether the headings differ only as "node1" and "node2" do, or "gene_a" and "gene_b", or "u" and "v".
bool are_paired(std::string_view left_heading, std::string_view right_heading) {
    const auto left = text::lower_case(left_heading);
    const auto right = text::lower_case(right_heading);
    return !left.empty() && left.size() == right.size() && !text::is_number(left) &&
           right.starts_with(left.substr(0, left.size() - 1)) &&
           is_one_of(std::string{left.back(), right.back()}, {"12", "ab", "uv", "ij"});
}

bool column_is(Rows rows, std::size_t column, bool (*test)(std::string_view)) {
    const auto passing = std::ranges::count_if(
        rows, [&](const SampleRow& row) { return column < row.fields.size() && test(row.fields[column]); });
    // A stray row, such as a total, must not hide what the column holds.
    return 4 * passing > 3 * std::ssize(rows);
}

bool holds_numbered_edges(Rows rows) {
    return column_is(rows, 0, text::is_number) && column_is(rows, 1, text::is_number);
}

bool resembles_a_vertex(std::string_view heading, Rows rows, std::size_t first_column) {
    return std::ranges::any_of(rows, [&](const SampleRow& row) {
        return row.fields.size() > first_column + 1 &&
               (look_alike(heading, row.fields[first_column]) || look_alike(heading, row.fields[first_column + 1]));
    });
}

/// The layout if the row at `index` names the columns of the vertices.
std::optional<Layout> recognise_header(const Sample& sample, std::size_t index) {
    const auto& headings = sample[index].fields;
    const auto source = std::ranges::find_if(headings, [](const std::string& heading) {
        return names_an_end(heading, {"source", "src", "from", "origin", "start", "tail"});
    });
    const auto target = std::ranges::find_if(headings, [](const std::string& heading) {
        return names_an_end(heading, {"target", "tgt", "dst", "dest", "destination", "to", "end", "head"});
    });
    const auto column_of = [&](auto heading) { return static_cast<std::size_t>(heading - headings.begin()); };
    // These words also head columns of dates, or name vertices, so on their own they make only a guess.
    const bool weak = source != headings.end() && names_an_end(*source, {"start", "tail"});
    if (source != headings.end() && target != headings.end() && !weak) {
        return Layout{Layout::Header::recognised, index + 1, column_of(source), column_of(target)};
    }
    const Rows below = Rows(sample).subspan(index + 1);
    auto pair = std::ranges::adjacent_find(headings, are_paired);
    if (pair == headings.end() && weak && column_of(source) == 0 && target != headings.end() &&
        column_of(target) == 1) {
        pair = source;
    }
    if (pair == headings.end() || below.empty() || resembles_a_vertex(pair[0], below, column_of(pair)) ||
        resembles_a_vertex(pair[1], below, column_of(pair))) {
        return std::nullopt;
    }
    return Layout{Layout::Header::guessed, index + 1, column_of(pair), column_of(pair) + 1};
}

/// Whether the first row has words where the other rows have numbers.
bool has_words_above_numbers(const Sample& sample) {
    const auto& first = sample.front().fields;
    const Rows below = Rows(sample).subspan(1);
    if (first.size() < 2 || std::ranges::any_of(first, text::is_number)) {
        return false;
    }
    bool found = holds_numbered_edges(below);
    for (std::size_t column = 2; column < first.size(); ++column) {
        found = found || (column_is(below, column, text::is_number) &&
                          !is_one_of(text::lower_case(first[column]), {"", "-", "na", "n/a", "nan", "null", "inf"}));
    }
    return found;
}

/// Whether `row`, which is above a header, cannot be an edge.
bool is_title(const SampleRow& row, const Sample& sample, const Layout& layout) {
    const Rows edges = Rows(sample).subspan(layout.first_edge_row);
    if (row.fields.size() != sample[layout.first_edge_row - 1].fields.size()) {
        return row.fields.size() < 2 || !text::is_integer(row.fields[0]) || !text::is_integer(row.fields[1]);
    }
    for (std::size_t column = 0; column < row.fields.size(); ++column) {
        if (column_is(edges, column, text::is_number) && !text::is_number(row.fields[column])) {
            return true;
        }
    }
    return false;
}

}  // namespace

bool look_alike(std::string_view left, std::string_view right) {
    return (left.size() == 1 && right.size() == 1 && text::is_integer(left) == text::is_integer(right)) ||
           stem(left) == stem(right);
}

std::size_t count_title_rows(const Sample& sample) {
    const auto table = std::ranges::find_if(sample, [](const SampleRow& row) {
        return row.fields.size() > 1 || row.fields[0].find_first_of("+-0123456789") == 0;
    });
    const auto titles = static_cast<std::size_t>(table - sample.begin());
    // Above named vertices, a lone word may be one more of them.
    if (titles + 1 < sample.size() && holds_numbered_edges(Rows(sample).subspan(titles + 1))) {
        return titles;
    }
    return titles > 0 && sample.size() > 1 && sample[0].fields[0].starts_with("sep=") ? 1 : 0;
}

Layout find_layout(const Sample& sample) {
    for (std::size_t index = 0; index < sample.size() && index <= most_title_rows; ++index) {
        const auto layout = recognise_header(sample, index);
        if (layout && std::ranges::all_of(Rows(sample).first(index),
                                          [&](const SampleRow& row) { return is_title(row, sample, *layout); })) {
            return *layout;
        }
    }
    if (!has_words_above_numbers(sample)) {
        return {};
    }
    const auto& [line, headings] = sample.front();
    if (headings.size() > 2 &&
        is_one_of(telling_word(headings[0]), {"", "id", "index", "row", "no", "edge", "weight", "date", "time"})) {
        throw InputError(line,
                         "cannot tell which columns hold the vertices; head them 'source' and 'target'. An "
                         "adjacency matrix must be in Matrix Market format");
    }
    return {Layout::Header::guessed, 1};
}

}  // namespace backtrack::graphs::read
