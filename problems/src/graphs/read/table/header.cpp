#include "table.hpp"

namespace backtrack::graphs::read {
namespace {

constexpr std::size_t most_title_rows = 10;

std::string_view stem(std::string_view name) { return name.substr(0, name.find_last_not_of("0123456789") + 1); }

/// The heading reduced to its telling word: "FromNodeId" and "from_id" both give "from".
std::string telling_word(std::string_view heading) {
    auto word = lower_case(heading);
    std::erase_if(word, [](char character) { return has(" _-.:", character); });
    for (const std::string_view filler : {"id", "name", "node", "vertex"}) {
        word.resize(word.size() - (word != filler && word.ends_with(filler) ? filler.size() : 0));
        word.erase(0, word != filler && word.starts_with(filler) ? filler.size() : 0);
    }
    return word;
}

/// The first column whose heading tells one of the `words`, or the number of columns.
std::size_t column_telling(const SampleRow& row, std::initializer_list<std::string_view> words) {
    const auto tells = [&](const std::string& heading) { return is_one_of(telling_word(heading), words); };
    return std::ranges::find_if(row.fields, tells) - row.fields.begin();
}

/// Whether the headings differ only as "node1" and "node2" do, or "gene_a" and "gene_b", or "u" and "v".
bool are_paired(std::string_view left_heading, std::string_view right_heading) {
    const auto left = lower_case(left_heading);
    const auto right = lower_case(right_heading);
    return !left.empty() && left.size() == right.size() && !is_number(left) &&
           right.starts_with(left.substr(0, left.size() - 1)) &&
           is_one_of(std::string{left.back(), right.back()}, {"12", "ab", "uv", "ij"});
}

bool column_is(Sample rows, std::size_t column, bool (*test)(std::string_view)) {
    const auto passing = std::ranges::count_if(
        rows, [&](const SampleRow& row) { return column < row.fields.size() && test(row.fields[column]); });
    // A stray row, such as a total, must not hide what the column holds.
    return 4 * passing > 3 * std::ssize(rows);
}

bool holds_numbered_edges(Sample rows) { return column_is(rows, 0, is_number) && column_is(rows, 1, is_number); }

/// The layout if the row at `index` names the columns of the vertices.
std::optional<Layout> recognise_header(Sample sample, std::size_t index) {
    const auto& headings = sample[index].fields;
    const auto source = column_telling(sample[index], {"source", "src", "from", "origin", "start", "tail"});
    const auto target =
        column_telling(sample[index], {"target", "tgt", "dst", "dest", "destination", "to", "end", "head"});
    const bool has_ends = std::max(source, target) < headings.size();
    // These words also head columns of dates, or name vertices, so on their own they make only a guess.
    if (has_ends && !is_one_of(telling_word(headings[source]), {"start", "tail"})) {
        return Layout{Layout::Header::recognised, index + 1, source, target};
    }
    const std::size_t paired = std::ranges::adjacent_find(headings, are_paired) - headings.begin();
    const std::size_t left = paired == headings.size() && has_ends && source == 0 && target == 1 ? 0 : paired;
    const auto resembles_pair = [&](const SampleRow& row) {
        const auto is_alike = [&](const std::string& name) {
            return look_alike(headings[left], name) || look_alike(headings[left + 1], name);
        };
        return row.fields.size() > left + 1 && (is_alike(row.fields[left]) || is_alike(row.fields[left + 1]));
    };
    const Sample below = sample.subspan(index + 1);
    if (left == headings.size() || below.empty() || std::ranges::any_of(below, resembles_pair)) {
        return std::nullopt;
    }
    return Layout{Layout::Header::paired, index + 1, left, left + 1};
}

/// Whether the first row has words where the other rows have numbers.
bool has_words_above_numbers(Sample sample) {
    const auto& first = sample.front().fields;
    const Sample below = sample.subspan(1);
    bool found = holds_numbered_edges(below);
    for (std::size_t column = 2; column < first.size(); ++column) {
        found = found || (column_is(below, column, is_number) &&
                          !is_one_of(lower_case(first[column]), {"", "-", "na", "n/a", "nan", "null", "inf"}));
    }
    return found && first.size() > 1 && std::ranges::none_of(first, is_number);
}

/// Whether `row`, which is above a header, cannot be an edge.
bool is_title(const SampleRow& row, Sample sample, const Layout& layout) {
    const Sample edges = sample.subspan(layout.first_edge_row);
    if (row.fields.size() != sample[layout.first_edge_row - 1].fields.size()) {
        return row.fields.size() < 2 || !is_integer(row.fields[0]) || !is_integer(row.fields[1]);
    }
    return std::ranges::any_of(std::views::iota(std::size_t{0}, row.fields.size()), [&](std::size_t column) {
        return column_is(edges, column, is_number) && !is_number(row.fields[column]);
    });
}

Layout guess_layout(Sample sample) {
    for (std::size_t index = 0; index < sample.size() && index <= most_title_rows; ++index) {
        const auto layout = recognise_header(sample, index);
        if (layout && std::ranges::all_of(sample.first(index),
                                          [&](const SampleRow& row) { return is_title(row, sample, *layout); })) {
            return *layout;
        }
    }
    // Pandas and R number the rows under an empty heading, and pandas calls columns that have no names 0, 1 and so on.
    const auto& top = sample.front().fields;
    const Sample below = sample.subspan(1);
    if (top.size() > 2 && is_one_of(top[0], {"", "Unnamed: 0"}) && column_is(below, 0, is_number) &&
        ((top[1] == "0" && top[2] == "1") || std::ranges::none_of(top, is_number))) {
        return {Layout::Header::indexed, 1, 1, 2};
    }
    const auto is_word = [](std::string_view field) { return !is_number(field); };
    const bool has_numbers_above_words = top.size() > 1 && top[0] == "0" && top[1] == "1" &&
                                         column_is(below, 0, is_word) && column_is(below, 1, is_word);
    return has_numbers_above_words || has_words_above_numbers(sample) ? Layout{Layout::Header::guessed, 1} : Layout{};
}

}  // namespace

bool look_alike(std::string_view left, std::string_view right) {
    return (left.size() == 1 && right.size() == 1 && is_integer(left) == is_integer(right)) ||
           stem(left) == stem(right);
}

std::size_t count_title_rows(Sample sample) {
    const auto table = std::ranges::find_if(sample, [](const SampleRow& row) {
        return row.fields.size() > 1 || row.fields[0].find_first_of("+-0123456789") == 0;
    });
    const auto titles = static_cast<std::size_t>(table - sample.begin());
    // Above named vertices, a lone word may be one more of them.
    return titles + 1 < sample.size() && holds_numbered_edges(sample.subspan(titles + 1)) ? titles : 0;
}

Layout find_layout(Sample sample, const GraphFileOptions& options) {
    Layout layout = guess_layout(sample);
    if (!options.columns) {
        const auto& headings = sample.front().fields;
        layout.is_in_doubt = layout.first_edge_row == 1 && layout.header != Layout::Header::recognised &&
                             layout.target_column + 1 < headings.size() &&
                             is_one_of(telling_word(headings[layout.source_column]),
                                       {"", "id", "index", "row", "no", "edge", "weight", "date", "time"});
        return layout;
    }
    const auto& [source, target] = *options.columns;
    const std::size_t source_number = std::max<std::int64_t>(parse_integer(source).value_or(0), 0);
    const std::size_t target_number = std::max<std::int64_t>(parse_integer(target).value_or(0), 0);
    if (source == target || (source_number > 0 && source_number == target_number)) {
        throw InputError("--columns must name two different columns");
    }
    if (source_number > 0 && target_number > 0) {
        return {layout.header, layout.first_edge_row, source_number - 1, target_number - 1};
    }
    for (std::size_t index = 0; index < sample.size() && index <= most_title_rows; ++index) {
        const auto& headings = sample[index].fields;
        const auto column = [&](std::string_view name) -> std::size_t {
            return std::ranges::find(headings, name) - headings.begin();
        };
        if (std::ranges::count(headings, source) == 1 && std::ranges::count(headings, target) == 1) {
            return {Layout::Header::recognised, index + 1, column(source), column(target)};
        }
    }
    refuse(sample.front().line,
           "no header has one column {} and one {}; --columns takes two headings, or two numbers from 1",
           excerpt(source), excerpt(target));
}

}  // namespace backtrack::graphs::read
