#include <array>

#include "../../text/word_reader.hpp"
#include "written.hpp"

namespace backtrack::salesman {

namespace {

/// Those that cannot change the answer.
constexpr auto harmless_keywords =
    std::to_array<std::string_view>({"name", "comment", "node_coord_type", "display_data_type", "eof"});

/// A value without what follows it, as in "TSP (M.~Hofmeister)".
std::string_view first_word(std::string_view value) {
    return value.substr(0, std::ranges::find_if(value, text::is_blank) - value.begin());
}

class TsplibReader {
public:
    TsplibReader(text::LineReader& lines, const WeightType* metric, bool has_windows)
        : lines_(lines), metric_(metric), has_windows_(has_windows) {}

    Written read() && {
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
        finish_fixed_edges();
        if (has_windows_) {
            finish_windows();
        }
        for (int city = 0; first_city_ == 0 && city < size_; ++city) {
            written_.names.push_back(std::to_string(city));
        }
        return std::move(written_);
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
        if (keyword.ends_with("_section") || keyword == "fixed_edges") {
            read_section(keyword);
            return;
        }
        if (keyword == "type") {
            read_type(text::lower_case(value), value);
        } else if (keyword == "dimension") {
            size_ = static_cast<int>(text::require_integer(value, 1, has_windows_ ? TimedPlaces::max_size : max_cities,
                                                           "number of cities", lines_.line_number()));
            written_.windows.resize(has_windows_ ? size_ : 0);
        } else if (has_windows_ && keyword == "service_time") {
            common_service_ = time(value);
        } else if ((keyword == "vehicles" || keyword == "salesmen") && value == "1") {
            // One is what a tour has.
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

    void read_type(const std::string& type, std::string_view written) {
        asymmetric_ = type != "tsp";
        if (type == "tsptw" && !has_windows_) {
            lines_.fail("this instance has time windows; the problem for those is tsptw");
        }
        if (type != "tsp" && type != "atsp" && type != "tsptw") {
            lines_.fail(fmt::format("the TSPLIB type must be {}, not {}", has_windows_ ? "TSPTW" : "TSP or ATSP",
                                    text::excerpt(written)));
        }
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
        const bool has_edges = keyword.starts_with("fixed_edges") && !has_windows_;
        const bool has_times =
            has_windows_ && text::is_one_of(keyword, {"time_window_section", "service_time_section"});
        if (!has_weights && !has_edges && !has_times &&
            !text::is_one_of(keyword, {"node_coord_section", "display_data_section", "depot_section"})) {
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
        } else if (has_edges || keyword == "depot_section") {
            read_cities(has_edges ? fixed_ends_ : depots_, has_edges ? 2 : 1);
        } else if (has_times) {
            read_times(keyword == "time_window_section");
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
        std::vector<Place> places(size_);
        read_city_lines(type_->coordinates, "coordinates", [&](int city, const text::Words& words) {
            places[city] = {{coordinate(words[1]), coordinate(words[2]), words.size() > 3 ? coordinate(words[3]) : 0},
                            lines_.line_number()};
        });
        std::ranges::rotate(places, places.begin() + (first_city_ == 0 ? size_ - 1 : 0));
        if (metric_ != nullptr && metric_->kind != WeightType::Kind::exact &&
            metric_->coordinates != type_->coordinates) {
            text::refuse(0, "{} needs {} coordinates, and the file has {}", metric_->name, metric_->coordinates,
                         type_->coordinates);
        }
        measure(places, metric_ != nullptr ? *metric_ : *type_, metric_ != nullptr, written_);
    }

    /// Calls `take` for the line of each city, which has so many `values`. City 1 has the index 0, and a city 0 the
    /// last.
    void read_city_lines(int values, std::string_view what, const auto& take) {
        std::set<int> seen;
        while (next_data_line()) {
            const auto& words = input_.words();
            if (std::ssize(words) != values + 1) {
                lines_.fail(
                    fmt::format("expected a city and its {} {}, not {}", values, what, text::excerpt(input_.line())));
            }
            first_city_ = words[0] == "0" && !seen.contains(size_) ? 0 : first_city_;
            const auto city = static_cast<int>(
                text::require_integer(words[0], first_city_, first_city_ + size_ - 1, "city", lines_.line_number()));
            if (!seen.insert(city).second) {
                lines_.fail(fmt::format("city {} is given twice", city));
            }
            take((city + size_ - 1) % size_, words);
        }
        if (std::ssize(seen) < size_) {
            fail_short_section(fmt::format("{} of the {} cities", seen.size(), size_));
        }
    }

    void read_times(bool are_windows) {
        read_city_lines(are_windows ? 2 : 1, "times", [&](int city, const text::Words& words) {
            WrittenWindow& window = written_.windows[city];
            if (are_windows) {
                window = {time(words[1]), time(words[2]), window.service};
            } else {
                window.service = time(words[1]);
            }
            if (window.closes < window.opens) {
                lines_.fail("the window closes before it opens");
            }
        });
    }

    double time(std::string_view word) const { return read_time(word, lines_.line_number()); }

    /// A list that ends with -1, with `together` cities to an entry.
    void read_cities(std::vector<std::pair<std::string, std::size_t>>& cities, std::size_t together) {
        while (next_data_line()) {
            for (const std::string_view word : input_.words()) {
                if (word != "-1") {
                    cities.emplace_back(word, lines_.line_number());
                }
            }
            if (cities.size() % together != 0) {
                lines_.fail(fmt::format("expected two cities or -1, not {}", text::excerpt(input_.line())));
            }
        }
    }

    int index_of(const std::pair<std::string, std::size_t>& city) const {
        return static_cast<int>(
                   text::require_integer(city.first, first_city_, first_city_ + size_ - 1, "city", city.second)) -
               first_city_;
    }

    void finish_fixed_edges() try {
        for (std::size_t end = 0; end < fixed_ends_.size(); end += 2) {
            written_.fixed.pairs.emplace_back(index_of(fixed_ends_[end]), index_of(fixed_ends_[end + 1]));
        }
        written_.fixed.are_directed = asymmetric_ || (!seen_.contains("type") && has_one_way_weights_);
        validate(written_.fixed, size_);
    } catch (const std::invalid_argument& fault) {
        throw InputError(fixed_ends_.front().second, fault.what());
    }

    void finish_windows() {
        if (!seen_.contains("time_window_section")) {
            lines_.fail("the file ends with no TIME_WINDOW_SECTION");
        }
        if (depots_.size() > 1 || (depots_.size() == 1 && index_of(depots_[0]) != 0)) {
            throw InputError(depots_.back().second, "the one depot must be the first city");
        }
        std::ranges::rotate(written_.windows, written_.windows.begin() + (first_city_ == 0 ? size_ - 1 : 0));
        for (WrittenWindow& window : std::span(written_.windows).subspan(1)) {
            window.service = seen_.contains("service_time_section") ? window.service : common_service_;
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
        if (metric_ != nullptr) {
            lines_.fail("--metric is for coordinates, and this file lists its distances");
        }
        if (format_ == nullptr || !format_->is_matrix()) {
            lines_.fail("an EDGE_WEIGHT_FORMAT such as FULL_MATRIX must come before EDGE_WEIGHT_SECTION");
        }
        const bool full = format_->lower && format_->upper;
        if (asymmetric_ && !has_windows_ && !full) {
            lines_.fail(fmt::format("an ATSP needs a FULL_MATRIX, not {}", format_->name));
        }
        const int count = size_ * (size_ - 1) / (full ? 1 : 2) + (format_->diagonal ? size_ : 0);
        const auto all = fmt::format("the {} weights that {} has for {} cities", count, format_->name, size_);
        distances_ = SquareMatrix<double>(size_);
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
        const auto weight = text::parse_real(word);
        if (!weight || *weight < 0 || *weight > max_distance) {
            lines_.fail(fmt::format("a weight must be a number from 0 to {}, not {}", INT32_MAX, text::excerpt(word)));
        }
        distances_[from][to] = *weight;
        has_one_way_weights_ =
            has_one_way_weights_ || (to < from && format_->lists(to, from) && distances_[to][from] != *weight);
        if (!format_->lists(to, from)) {
            distances_[to][from] = distances_[from][to];
        } else if (has_one_way_weights_ && seen_.contains("type") && !asymmetric_) {
            lines_.fail(fmt::format("from city {} to {} is {}, but back is {}; for that the TYPE must be ATSP",
                                    from + 1, to + 1, *weight, distances_[to][from]));
        }
    }

    text::LineReader& lines_;
    const WeightType* metric_;
    bool has_windows_;
    text::WordReader input_{lines_};
    std::set<std::string> seen_;  ///< keywords
    bool asymmetric_ = false;
    int size_ = 0;
    const WeightType* type_ = nullptr;
    const WeightFormat* format_ = nullptr;
    int first_city_ = 1;
    bool has_one_way_weights_ = false;
    double common_service_ = 0;
    std::vector<std::pair<std::string, std::size_t>> fixed_ends_;  ///< with their lines, as `depots_` too
    std::vector<std::pair<std::string, std::size_t>> depots_;
    Written written_;
    SquareMatrix<double>& distances_ = written_.distances;
};

}  // namespace

bool is_tsplib(text::LineReader& lines) {
    return std::ranges::any_of(text::peek_content(lines, 8), [](std::string_view line) {
        const std::string keyword = text::lower_case(text::split_at(line, ':').first);
        return keyword.ends_with("_section") ||
               (text::has(line, ':') && text::is_one_of(keyword, {"type", "dimension", "edge_weight_type"}));
    });
}

Written read_tsplib(text::LineReader& lines, const WeightType* metric, bool has_windows) {
    return TsplibReader(lines, metric, has_windows).read();
}

}  // namespace backtrack::salesman
