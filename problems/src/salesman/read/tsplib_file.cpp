#include "backtrack/problems/salesman/tsplib_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <set>

#include "../../text/word_reader.hpp"
#include "backtrack/input_error.hpp"
#include "backtrack/problems/text/numbers.hpp"
#include "weight_types.hpp"

namespace backtrack::salesman {

namespace {

constexpr std::int32_t max_distance = std::numeric_limits<std::int32_t>::max();

/// Those that cannot change the answer.
constexpr auto harmless_keywords =
    std::to_array<std::string_view>({"name", "comment", "node_coord_type", "display_data_type", "eof"});

/// A value without what follows it, as in "TSP (M.~Hofmeister)".
std::string_view first_word(std::string_view value) {
    return value.substr(0, std::ranges::find_if(value, text::is_blank) - value.begin());
}

class TsplibReader {
public:
    TsplibReader(std::istream& input, std::string_view encoding)
        : lines_(input, text::LineReader::default_line_limit, encoding) {}

    Distances read() && {
        for (input_.next_line(); !input_.words().empty();) {
            read_entry();
        }
        if (lines_.line_number() == 0) {
            throw InputError("there are no cities in it");
        }
        if (distances_.size() == 0) {
            const bool is_explicit = type_ != nullptr && type_->coordinates == 0;
            lines_.fail(
                fmt::format("the file ends with no {}", is_explicit ? "EDGE_WEIGHT_SECTION" : "NODE_COORD_SECTION"));
        }
        return std::move(distances_);
    }

private:
    /// Reads a line of the header or a whole section, and moves to the line after it.
    void read_entry() {
        const auto [entry, whole_value] = text::split_at(input_.line(), ':');
        const bool has_colon = text::has(input_.line(), ':');
        const std::string keyword = text::lower_case(has_colon ? entry : first_word(entry));
        const std::string_view value = first_word(whole_value);
        if (keyword != "comment" && keyword != "eof" && (seen_.contains("eof") || seen_.contains(keyword))) {
            lines_.fail(fmt::format("{} comes {}; give one instance a file", text::excerpt(input_.line()),
                                    seen_.contains("eof") ? "after EOF" : "a second time"));
        }
        seen_.insert(keyword);
        if (keyword.ends_with("_section")) {
            read_section(keyword);
            return;
        }
        if (keyword == "type") {
            asymmetric_ = text::lower_case(value) == "atsp";
            if (!asymmetric_ && text::lower_case(value) != "tsp") {
                lines_.fail(fmt::format("the TSPLIB type must be TSP or ATSP, not {}", text::excerpt(value)));
            }
        } else if (keyword == "dimension") {
            size_ =
                static_cast<int>(text::require_integer(value, 1, max_cities, "number of cities", lines_.line_number()));
        } else if (keyword == "edge_weight_type") {
            type_ = find(weight_types(), "EDGE_WEIGHT_TYPE", value);
        } else if (keyword == "edge_weight_format") {
            format_ = find(weight_formats(), "EDGE_WEIGHT_FORMAT", value);
        } else if (!has_colon && keyword != "eof") {
            lines_.fail(
                fmt::format("expected 'KEYWORD : VALUE' or a section's name, not {}", text::excerpt(input_.line())));
        } else if (std::ranges::find(harmless_keywords, keyword) == harmless_keywords.end()) {
            fail_unsupported();
        }
        input_.next_line();
    }

    template <class Named>
    const Named* find(std::span<const Named> choices, std::string_view keyword, std::string_view value) const {
        std::string names;
        for (const Named& choice : choices) {
            if (text::lower_case(choice.name) == text::lower_case(value)) {
                return &choice;
            }
            names.append(names.empty() ? "" : ", ").append(choice.name);
        }
        lines_.fail(fmt::format("{} {} is not supported; choose from {}", keyword, text::excerpt(value), names));
    }

    [[noreturn]] void fail_unsupported() const {
        lines_.fail(fmt::format("{} is not supported; remove it if the answer does not depend on it",
                                text::excerpt(input_.line())));
    }

    void read_section(const std::string& keyword) {
        const bool has_weights = keyword == "edge_weight_section";
        if (!has_weights && keyword != "node_coord_section" && keyword != "display_data_section") {
            fail_unsupported();
        }
        if (std::ranges::any_of(input_.words(), text::is_number)) {
            lines_.fail("a section's numbers must start on the line after its name");
        }
        if (size_ == 0 || type_ == nullptr) {
            lines_.fail(
                fmt::format("{} must come before the first section", size_ == 0 ? "DIMENSION" : "EDGE_WEIGHT_TYPE"));
        }
        if (has_weights) {
            read_weights();
        } else if (keyword == "node_coord_section" && type_->coordinates != 0) {
            read_coordinates();
        } else {
            while (next_data_line()) {  // only for drawing the cities
            }
        }
    }

    /// False at the next keyword, or at the end of the input.
    bool next_data_line() {
        return input_.next_line() && std::string_view("+-.0123456789").find(input_.line()[0]) != std::string_view::npos;
    }

    [[noreturn]] void fail_short_section(const std::string& what_was_read) const {
        lines_.fail(input_.words().empty()
                        ? "the file ends after " + what_was_read
                        : fmt::format("{} comes after only {}", text::excerpt(input_.line()), what_was_read));
    }

    void read_coordinates() {
        if (format_ != nullptr && format_->is_matrix()) {
            lines_.fail(fmt::format("{} needs the EDGE_WEIGHT_TYPE EXPLICIT, not {}", format_->name, type_->name));
        }
        distances_ = Distances(size_);
        std::vector<std::pair<int, Point>> cities;
        while (next_data_line()) {
            const auto& words = input_.words();
            if (std::ssize(words) != type_->coordinates + 1) {
                lines_.fail(fmt::format("expected a city and its {} coordinates, not {}", type_->coordinates,
                                        text::excerpt(input_.line())));
            }
            const auto city =
                static_cast<int>(text::require_integer(words[0], 1, size_, "city", lines_.line_number()) - 1);
            const Point point{coordinate(words[1]), coordinate(words[2]), words.size() > 3 ? coordinate(words[3]) : 0};
            for (const auto& [other, other_point] : cities) {
                if (other == city) {
                    lines_.fail(fmt::format("city {} is given twice", city + 1));
                }
                const double distance = type_->distance(point, other_point);
                if (!(distance <= max_distance)) {
                    lines_.fail(
                        fmt::format("cities {} and {} are more than {} apart", other + 1, city + 1, max_distance));
                }
                distances_[city][other] = distances_[other][city] = static_cast<std::int32_t>(distance);
            }
            cities.emplace_back(city, point);
        }
        if (std::ssize(cities) < size_) {
            fail_short_section(fmt::format("{} of the {} cities", cities.size(), size_));
        }
    }

    double coordinate(std::string_view word) const {
        const auto value = text::parse_real(word);
        if (!value) {
            lines_.fail(fmt::format("a coordinate must be a number such as 12 or -1.5e3, not {}", text::excerpt(word)));
        }
        return *value;
    }

    void read_weights() {
        if (type_->coordinates != 0) {
            lines_.fail(fmt::format("EDGE_WEIGHT_SECTION needs the EDGE_WEIGHT_TYPE EXPLICIT, not {}", type_->name));
        }
        if (format_ == nullptr || !format_->is_matrix()) {
            lines_.fail("an EDGE_WEIGHT_FORMAT such as FULL_MATRIX must come before EDGE_WEIGHT_SECTION");
        }
        const bool full = format_->lower && format_->upper;
        if (asymmetric_ && !full) {
            lines_.fail(fmt::format("an ATSP needs a FULL_MATRIX, not {}", format_->name));
        }
        const int count = size_ * (size_ - 1) / (full ? 1 : 2) + (format_->diagonal ? size_ : 0);
        const auto all = fmt::format("the {} weights that {} has for {} cities", count, format_->name, size_);
        distances_ = Distances(size_);
        int taken = 0;
        int cell = 0;
        while (next_data_line()) {
            for (const std::string_view word : input_.words()) {
                if (taken++ == count) {
                    lines_.fail(fmt::format("{} follows the last of {}", text::excerpt(word), all));
                }
                while (!format_->lists(cell / size_, cell % size_)) {
                    ++cell;
                }
                store_weight(cell / size_, cell % size_, word);
                ++cell;
            }
        }
        if (taken < count) {
            fail_short_section(fmt::format("{} of {}", taken, all));
        }
    }

    void store_weight(int from, int to, std::string_view word) {
        if (from == to && text::is_number(word)) {
            return;
        }
        const auto weight = text::parse_whole_number(word);
        if (!weight || *weight < 0 || *weight > max_distance) {
            lines_.fail(
                fmt::format("a weight must be a whole number from 0 to {}, not {}", max_distance, text::excerpt(word)));
        }
        distances_[from][to] = static_cast<std::int32_t>(*weight);
        if (!format_->lists(to, from)) {
            distances_[to][from] = distances_[from][to];
        } else if (to < from && distances_[to][from] != *weight && seen_.contains("type") && !asymmetric_) {
            lines_.fail(fmt::format("from city {} to {} is {}, but back is {}; for that the TYPE must be ATSP",
                                    from + 1, to + 1, *weight, distances_[to][from]));
        }
    }

    text::LineReader lines_;
    text::WordReader input_{lines_};
    std::set<std::string> seen_;  ///< keywords
    bool asymmetric_ = false;
    int size_ = 0;
    const WeightType* type_ = nullptr;
    const WeightFormat* format_ = nullptr;
    Distances distances_;
};

}  // namespace

Distances read_tsplib(std::istream& input, std::string_view encoding) { return TsplibReader(input, encoding).read(); }

}  // namespace backtrack::salesman
