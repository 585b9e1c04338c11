#include "backtrack/problems/salesman/timed_places_file.hpp"

#include "../../text/word_reader.hpp"
#include "written.hpp"

namespace backtrack::salesman {

namespace {

/// The number of places, a row of travel times for each, and their windows.
class TimedMatrixReader {
public:
    explicit TimedMatrixReader(text::LineReader& lines) : lines_(lines) {}

    Written read() && {
        if (!input_.next_line()) {
            throw InputError("there are no places in it");
        }
        const auto size = static_cast<int>(text::require_integer(input_.words()[next_word_++], 1, TimedPlaces::max_size,
                                                                 "number of places", lines_.line_number()));
        places_ = {.distances = SquareMatrix<double>(size), .windows = std::vector<WrittenWindow>(size)};
        for (int from = 0; from < size; ++from) {
            start_record("row", from, size);
            for (double& time : places_.distances[from]) {
                time = next_time("row", from);
            }
        }
        for (int place = 0; place < size; ++place) {
            start_record("window", place, 2);
            WrittenWindow& window = places_.windows[place];
            window.opens = next_time("window", place);
            window.closes = next_time("window", place);
            if (window.closes < window.opens) {
                lines_.fail(fmt::format("window {} closes before it opens", place + 1));
            }
        }
        if (has_word()) {
            lines_.fail(fmt::format("{} follows the last of the {} windows; give one instance a file",
                                    text::excerpt(input_.words()[next_word_]), size));
        }
        return std::move(places_);
    }

private:
    bool has_word() {
        if (next_word_ < input_.words().size()) {
            return true;
        }
        next_word_ = 0;
        return input_.next_line();
    }

    /// Numbers may wrap anywhere. But where the first row has a line to itself, every row and window must have one, so
    /// that a missing number is reported on its own line.
    void start_record(std::string_view kind, int index, std::size_t count) {
        if (!has_word()) {
            return;
        }
        const bool fills_line = next_word_ == 0 && input_.words().size() == count;
        if (kind == "row" && index == 0) {
            line_each_ = fills_line && count > 1;
        } else if (line_each_ && !fills_line) {
            lines_.fail(
                fmt::format("{} {} must have {} numbers, not {}", kind, index + 1, count, input_.words().size()));
        }
    }

    double next_time(std::string_view kind, int index) {
        if (!has_word()) {
            lines_.fail(fmt::format("the file ends before {} {} of {} is complete{}", kind, index + 1,
                                    places_.windows.size(),
                                    line_each_ ? "" : "; each row needs a time for every place"));
        }
        return read_time(input_.words()[next_word_++], lines_.line_number());
    }

    text::LineReader& lines_;
    text::WordReader input_{lines_};
    std::size_t next_word_ = 0;
    bool line_each_ = false;
    Written places_{};
};

bool is_solomon_heading(std::string_view line) { return text::lower_case(text::trim(line)).starts_with("cust no"); }

/// Under a heading, each place has a number, two coordinates, a demand, a window and a service time.
Written read_solomon(text::LineReader& lines, const WeightType* metric) {
    constexpr std::size_t columns = 7;
    Written written{};
    std::vector<Place> places;
    bool is_below_heading = false;
    for (text::WordReader input(lines); input.next_line();) {
        const text::Words& words = input.words();
        if (!std::exchange(is_below_heading, is_below_heading || is_solomon_heading(input.line()))) {
            continue;
        }
        if (words.size() != columns) {
            lines.fail("expected a number, two coordinates, a demand, two times of a window and a service time, not " +
                       text::excerpt(input.line()));
        }
        if (words[0] == "999") {
            break;  // which ends the files of Dumas and others
        }
        if (std::ssize(places) == TimedPlaces::max_size) {
            lines.fail(fmt::format("there are more than {} places", TimedPlaces::max_size));
        }
        const auto x = text::parse_real(words[1]);
        const auto y = text::parse_real(words[2]);
        if (!x || !y) {
            lines.fail("a coordinate must be a number such as 12 or -1.5e3, not " + text::excerpt(words[x ? 2 : 1]));
        }
        const std::size_t line = lines.line_number();
        places.push_back({{*x, *y, 0}, line});
        const WrittenWindow& window = written.windows.emplace_back(
            WrittenWindow{read_time(words[4], line), read_time(words[5], line), read_time(words[6], line)});
        if (window.closes < window.opens) {
            lines.fail("the window closes before it opens");
        }
    }
    if (places.empty()) {
        throw InputError("there are no places in it");
    }
    measure(places, metric != nullptr ? *metric : *find_metric("euclidean"), true, written);
    return written;
}

}  // namespace

double read_time(std::string_view word, std::size_t line) {
    const auto time = text::parse_real(word);
    if (!time) {
        text::refuse(line, "a time must be a number such as 12 or 12.5, not {}", text::excerpt(word));
    }
    if (*time < 0) {
        text::refuse(line, "a time must not be negative, as {} is", text::excerpt(word));
    }
    return *time;
}

TimedPlaces read_timed_places(std::istream& input, std::string_view encoding, std::string_view metric) {
    text::LineReader lines(input, text::LineReader::default_line_limit, encoding);
    if (is_tsplib(lines)) {
        return to_timed_places(read_tsplib(lines, find_metric(metric), true));
    }
    if (std::ranges::any_of(text::peek_content(lines, 8), is_solomon_heading)) {
        return to_timed_places(read_solomon(lines, find_metric(metric)));
    }
    if (!metric.empty()) {
        throw InputError("--metric is for coordinates, and this file lists its travel times");
    }
    return to_timed_places(TimedMatrixReader(lines).read());
}

}  // namespace backtrack::salesman
