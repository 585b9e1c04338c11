// A table of places with their coordinates, or a matrix of distances.

#include <cmath>

#include "../../text/table/matrix.hpp"
#include "written.hpp"

namespace backtrack::salesman {

namespace {

using namespace text;

bool is_distance(std::string_view cell) {
    return is_number(cell) || is_one_of(lower_case(cell), {"-", "inf", "nan", "na"});
}

Written read_distances(TableRows& rows) {
    std::vector<std::vector<double>> cells;  // NaN where there is no number
    std::vector<std::size_t> lines;
    const auto take = [&](std::size_t row, std::size_t column, std::string_view cell, std::size_t line) {
        cells.resize(std::max(cells.size(), row + 1));
        lines.resize(cells.size(), line);
        const bool is_missing = cell.empty() || (is_distance(cell) && !is_number(cell));
        cells[row].resize(std::max(cells[row].size(), column + 1));
        cells[row][column] = is_missing ? NAN : rows.number(cell, "a distance", line);
    };
    const MatrixFrame frame = read_matrix_table(
        rows, {.most_columns = max_cities, .name = "a matrix of distances", .is_cell = is_distance, .take = take});
    if (frame.rows == 0 || std::cmp_greater(frame.rows, max_cities)) {
        refuse(frame.first_line, "there must be from 1 to {} cities", max_cities);
    }
    const auto size = static_cast<int>(frame.rows);
    // Rows that pandas or R has numbered go by the headings.
    const bool has_numbered_rows = !frame.labels.empty() && !frame.headings.empty() && counts_up(frame.labels) &&
                                   !frame.headings[0].ends_with(frame.labels[0]);
    Written written{SquareMatrix<double>(size), has_numbered_rows ? frame.headings : frame.names().value()};
    const auto cell = [&](int row, int column) { return cells[row][column + (frame.labels.empty() ? 0 : 1)]; };
    // A bare matrix that has lost its last row looks like one with numbers for labels, but for its diagonal.
    for (int city = 0; frame.headings.empty() && !frame.labels.empty() && is_number(frame.labels[0]) && city < size;
         ++city) {
        if (cell(city, city) > 0) {
            refuse(lines.back(), "a matrix of distances must be square; is the file cut short?");
        }
    }
    // Only a whole triangle is mirrored. A single gap may be a slip, or a road that is closed.
    std::array<bool, 2> is_left_out{true, true};
    for (int from = 0; from < size; ++from) {
        for (int to = 0; to < size; ++to) {
            is_left_out[from < to ? 1 : 0] &=
                from == to || std::isnan(cell(from, to)) || (cell(from, to) == 0 && size > 3);
        }
    }
    for (int from = 0; from < size; ++from) {
        for (int to = 0; to < size; ++to) {
            const double distance = from == to                                                     ? 0
                                    : is_left_out[from < to ? 1 : 0] && std::isnan(cell(from, to)) ? cell(to, from)
                                                                                                   : cell(from, to);
            if (std::isnan(distance) || distance < 0 || distance > max_distance) {
                refuse(
                    lines[from],
                    "the distance to city {} must be a number from 0 to {}; where there is no way, write a large one",
                    to + 1, INT32_MAX);
            }
            written.distances[from][to] = distance;
        }
    }
    if (is_left_out[0] != is_left_out[1] && written.distances[0][1] != written.distances[1][0]) {
        refuse(frame.first_line,
               "half of the matrix is 0; if the distances are the same both ways, leave those cells empty");
    }
    return written;
}

/// Where the parts of a place are in its row.
struct PlaceColumns {
    std::size_t first_row = 0;  ///< in the sample
    std::vector<std::size_t> coordinates{};
    std::optional<std::size_t> name{};
    bool are_degrees = false;
};

/// The first column whose heading has one of `words`, whatever its case and punctuation.
std::optional<std::size_t> column_called(const SampleRow& header, std::initializer_list<std::string_view> words) {
    for (std::size_t column = 0; column < header.fields.size(); ++column) {
        const std::string heading = lower_case(header.fields[column]);
        std::string_view rest = heading;
        for (std::string_view word; !(word = take_run(rest, std::not_fn(is_letter))).empty();) {
            if (is_one_of(word, words)) {
                return column;
            }
        }
    }
    return std::nullopt;
}

std::vector<std::size_t> columns_by_headings(const SampleRow& header, bool& are_degrees) {
    const auto latitude = column_called(header, {"lat", "latitude"});
    const auto longitude = column_called(header, {"lon", "lng", "long", "longitude"});
    const auto x = column_called(header, {"x", "xcoord", "easting"});
    const auto y = column_called(header, {"y", "ycoord", "northing"});
    const auto z = column_called(header, {"z", "zcoord"});
    are_degrees = latitude && longitude && latitude != longitude;
    return are_degrees          ? std::vector{*latitude, *longitude}
           : !x || !y || x == y ? std::vector<std::size_t>()
           : z                  ? std::vector{*x, *y, *z}
                                : std::vector{*x, *y};
}

std::size_t column_given(const std::string& given, const SampleRow* header, std::size_t width) {
    const auto found =
        header == nullptr ? width
                          : static_cast<std::size_t>(std::ranges::find(header->fields, given) - header->fields.begin());
    const auto number = parse_integer(given);
    if (number ? *number < 1 || std::cmp_greater(*number, width) : found >= width) {
        refuse(0, "there is no column {}; --columns takes two headings, or two numbers from 1", excerpt(given));
    }
    return number ? static_cast<std::size_t>(*number - 1) : found;
}

/// Whether a row is only TSPLIB's `EOF`, and not a place of that name.
bool is_end(const auto& fields) {
    return lower_case(fields[0]) == "eof" && std::ranges::count(fields, "") + 1 == std::ssize(fields);
}

/// The first row of `sample` that is a place, or is meant to be one; or else the size of the sample.
std::size_t first_place(Sample sample) {
    const auto has_two_numbers = [](const SampleRow& row) { return std::ranges::count_if(row.fields, is_number) > 1; };
    const auto clear = static_cast<std::size_t>(std::ranges::find_if(sample, has_two_numbers) - sample.begin());
    // Whatever follows the headings of the coordinates is a place, so that one with a slip is not taken for a header.
    for (std::size_t row = clear; row-- > 0;) {
        if (bool are_degrees = false; !columns_by_headings(sample[row], are_degrees).empty()) {
            return row + 1;
        }
    }
    // A row with one number may be a title, unless that stands where the places have theirs.
    const auto& model = sample[std::min(clear, sample.size() - 1)].fields;
    std::size_t first = clear;
    const auto has_slip = [&](const SampleRow& row) {
        const auto number = std::ranges::find_if(row.fields, is_number);
        return row.fields.size() == model.size() && number != row.fields.end() &&
               is_number(model[number - row.fields.begin()]);
    };
    while (first > 0 && has_slip(sample[first - 1])) {
        --first;
    }
    return first;
}

PlaceColumns find_columns(Sample sample, const CityFileOptions& options, const WeightType* metric) {
    PlaceColumns layout{first_place(sample)};
    if (layout.first_row == sample.size()) {
        refuse(sample.back().line,
               "expected a place's two coordinates, a row of distances, or one of TSPLIB's keywords");
    }
    const auto& top = sample[layout.first_row].fields;
    const bool is_from_pandas = top.size() > 1 && sample.size() > layout.first_row + 1 && top[0].empty() &&
                                top[1] == "0" && counts_up(std::span(top).subspan(1));
    layout.first_row += is_from_pandas ? 1 : 0;
    const bool has_end = is_end(sample.back().fields) && sample.size() > layout.first_row + 1;
    const Sample places = sample.first(sample.size() - (has_end ? 1 : 0)).subspan(layout.first_row);
    const std::size_t width = places[0].fields.size();
    const SampleRow* header = layout.first_row > 0 && sample[layout.first_row - 1].fields.size() >= width - 1
                                  ? &sample[layout.first_row - 1]
                                  : nullptr;
    SampleRow aligned{};  // a header may lack a heading for the index
    if (header != nullptr && header->fields.size() < width) {
        aligned = *header;
        aligned.fields.emplace(aligned.fields.begin());
        header = &aligned;
    }
    std::vector<std::size_t> numeric;
    for (std::size_t column = 0; column < width; ++column) {
        const auto has_number = [&](const SampleRow& row) {
            return column < row.fields.size() && is_number(row.fields[column]);
        };
        if (2 * std::ranges::count_if(places, has_number) >= std::ssize(places)) {
            numeric.push_back(column);
        } else if (!layout.name && !places[0].fields[column].empty()) {
            layout.name = column;
        }
    }
    std::vector<std::string> firsts;
    std::ranges::transform(places, std::back_inserter(firsts), [](const SampleRow& row) { return row.fields[0]; });
    const auto called = header != nullptr
                            ? column_called(*header, {"id", "no", "nr", "number", "index", "node", "city", "name"})
                            : std::nullopt;
    if (numeric.size() > 2 && numeric[0] == 0 && (counts_up(firsts) || called == 0)) {
        layout.name = layout.name.value_or(0);
        numeric.erase(numeric.begin());
    }
    if (const auto named = header != nullptr ? column_called(*header, {"name"}) : std::nullopt) {
        layout.name = named;
    }
    layout.coordinates =
        header != nullptr ? columns_by_headings(*header, layout.are_degrees) : std::vector<std::size_t>();
    if (options.columns) {
        const std::vector given{column_given(options.columns->first, header, width),
                                column_given(options.columns->second, header, width)};
        if (given[0] == given[1]) {
            throw InputError("--columns must name two different columns");
        }
        layout.are_degrees = layout.are_degrees && std::ranges::is_permutation(given, layout.coordinates);
        layout.coordinates = layout.are_degrees ? layout.coordinates : given;
    } else if (layout.coordinates.empty()) {
        layout.coordinates = numeric;
        if (std::ssize(numeric) != (metric != nullptr ? metric->coordinates : 2)) {
            refuse(places[0].line,
                   "cannot tell which columns hold the coordinates; name them with --columns A,B or head them x and y, "
                   "or for distances make the table square");
        }
    } else if (!layout.are_degrees && metric != nullptr && metric->kind >= WeightType::Kind::degrees) {
        layout.coordinates = {layout.coordinates[1], layout.coordinates[0]};  // maps have the longitude as x
    }
    if (metric != nullptr && metric->kind != WeightType::Kind::exact &&
        std::ssize(layout.coordinates) != metric->coordinates) {
        refuse(places[0].line, "{} needs {} coordinates, and the table has {}", metric->name, metric->coordinates,
               layout.coordinates.size());
    }
    return layout;
}

Written read_places(TableRows& rows, const CityFileOptions& options) {
    const WeightType* metric = find_metric(options.metric);
    const PlaceColumns layout = find_columns(rows.sample(), options, metric);
    const SampleRow& top = rows.sample()[layout.first_row];
    Written written;
    std::vector<Place> places;
    for (rows.start_at(&top); rows.next() && !is_end(rows.fields());) {
        const Words& fields = rows.fields();
        if (fields.size() > top.fields.size() || fields.size() <= std::ranges::max(layout.coordinates)) {
            refuse(rows.line(), "the row has {} but line {} has {}; put a name with a separator in double quotes",
                   counted(fields.size(), "field"), top.line, top.fields.size());
        }
        if (std::ssize(places) == max_cities) {
            refuse(rows.line(), "there are more than {} cities", max_cities);
        }
        Point point{};
        std::ranges::transform(layout.coordinates, point.begin(), [&](std::size_t column) {
            return rows.number(fields[column], "a coordinate", rows.line());
        });
        places.push_back({point, rows.line()});
        const std::string_view name = layout.name && *layout.name < fields.size() ? fields[*layout.name] : "";
        require_readable(name, rows.line());
        written.names.push_back(name.empty() ? std::to_string(places.size()) : std::string(name));
    }
    if (places.empty()) {
        throw InputError("there are no cities in it");
    }
    if (const std::size_t end = rows.line(); rows.next()) {
        refuse(rows.line(), "this follows the EOF of line {}; give one instance a file", end);
    }
    measure(places, metric != nullptr ? *metric : *find_metric(layout.are_degrees ? "great-circle" : "euclidean"), true,
            written);
    if (std::string note = rows.unended_note(); !note.empty()) {
        written.notes.push_back(std::move(note));
    }
    return written;
}

/// Joins the words of a name that stands before its numbers, in a table with blanks between the fields.
bool join_name(Words& fields, std::string_view line, char separator) {
    const auto is_word = [](std::string_view field) { return !is_distance(field); };
    const auto first = std::ranges::find_if(fields, is_word);
    const auto end = std::find_if_not(first, fields.end(), is_word);
    if (separator == ' ' && !has(line, '"') && end - first > 1 && fields.end() - end > 1) {
        *first = {first->begin(), end[-1].end()};
        fields.erase(first + 1, end);
    }
    if (separator == ' ') {
        fields.erase(std::ranges::find(fields, "#"), fields.end());
    }
    return false;
}

/// A matrix is about as wide as it is high, and its diagonal is empty or all the same.
bool is_matrix(Sample sample) {
    bool are_degrees = false;
    if (std::ranges::any_of(sample, [&](const SampleRow& row) {
            return !columns_by_headings(row, are_degrees).empty() && row.fields.back() != sample.back().fields[0];
        })) {
        return false;
    }
    const std::size_t width = sample[sample.size() / 2].fields.size();
    constexpr std::size_t widest_places = 4;
    if (width > widest_places) {
        return 2 * static_cast<std::size_t>(
                       std::ranges::count(sample[sample.size() / 2].fields, true,
                                          [](const std::string& cell) { return cell.empty() || is_distance(cell); })) >
                   width + 2 &&
               sample.size() <= width + widest_places;
    }
    for (const std::size_t labels : {0, 1}) {
        const std::size_t size = width - labels;
        bool fits = size > 1 && sample.size() >= size && sample.size() <= size + 2 &&
                    (sample.size() == size || labels == 1 ||
                     std::ranges::count_if(sample[sample.size() - size - 1].fields, is_number) < 2);
        for (std::size_t row = 0; fits && row < size; ++row) {
            const auto& fields = sample[sample.size() - size + row].fields;
            const auto& first = sample[sample.size() - size].fields;
            fits = fields.size() == width && first.size() == width && fields[labels + row] == first[labels] &&
                   (size > 3 || !is_number(first[labels]) || parse_real(first[labels]) == 0);
        }
        if (fits) {
            return true;
        }
    }
    return false;
}

}  // namespace

Written read_city_table(LineReader& lines, const CityFileOptions& options) {
    TableRows rows(lines, {.keeps_margins = options.columns.has_value(),
                           .keeps_empty_cells = true,
                           .undecorate = without_brackets,
                           .tidy = join_name});
    if (rows.sample().empty()) {
        throw InputError("there are no cities in it");
    }
    const bool is_of_places = options.columns || !options.metric.empty();
    const bool has_distances = options.format == CityFormat::automatic
                                   ? is_matrix(rows.sample()) && (!is_of_places || rows.sample().size() > 3)
                                   : options.format == CityFormat::matrix;
    if (has_distances && is_of_places) {
        throw InputError(
            "--metric and --columns are for coordinates, and this is a matrix of distances; if it is not, say "
            "--input-format places");
    }
    return has_distances ? read_distances(rows) : read_places(rows, options);
}

}  // namespace backtrack::salesman
