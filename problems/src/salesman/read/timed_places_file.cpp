#include "backtrack/problems/salesman/timed_places_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "../../text/word_reader.hpp"
#include "backtrack/input_error.hpp"
#include "backtrack/problems/text/fields.hpp"
#include "backtrack/problems/text/numbers.hpp"

namespace backtrack::salesman {

namespace {

class TimedPlacesReader {
public:
    TimedPlacesReader(std::istream& input, std::string_view encoding)
        : lines_(input, text::LineReader::default_line_limit, encoding) {}

    TimedPlaces read() && {
        if (!input_.next_line()) {
            throw InputError("there are no places in it");
        }
        const auto size = static_cast<int>(text::require_integer(input_.words()[next_word_++], 1, TimedPlaces::max_size,
                                                                 "number of places", lines_.line_number()));
        places_ = {SquareMatrix<Time>(size), std::vector<Window>(size)};
        for (int from = 0; from < size; ++from) {
            start_record("row", from, size);
            for (Time& time : places_.travel[from]) {
                time = next_time("row", from);
            }
        }
        for (int place = 0; place < size; ++place) {
            start_record("window", place, 2);
            Window& window = places_.windows[place];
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

    Time next_time(std::string_view kind, int index) {
        if (!has_word()) {
            lines_.fail(fmt::format("the file ends before {} {} of {} is complete{}", kind, index + 1, places_.size(),
                                    line_each_ ? "" : "; each row needs a time for every place"));
        }
        const std::string_view word = input_.words()[next_word_++];
        const auto decimal = text::parse_decimal(word);
        if (!decimal && (!text::is_number(word) || word.find(',') != std::string_view::npos)) {
            lines_.fail(fmt::format("a time must be a number such as 12 or 12.5, not {}", text::excerpt(word)));
        }
        if (decimal && decimal->digits < 0) {
            lines_.fail(fmt::format("a time must not be negative, as {} is", text::excerpt(word)));
        }
        if (!decimal || decimal->places > TimedPlaces::max_decimals) {
            fail_digits(word);
        }
        while (places_.decimals < decimal->places) {
            add_decimal(word);
        }
        Time time = decimal->digits;
        for (int place = decimal->places; place < places_.decimals && time <= TimedPlaces::max_time; ++place) {
            time *= 10;
        }
        if (time > TimedPlaces::max_time) {
            fail_digits(word);
        }
        greatest_ = std::max(greatest_, time);
        return time;
    }

    /// Gives all the times so far one more decimal, which `word` needs.
    void add_decimal(std::string_view word) {
        greatest_ *= 10;
        if (greatest_ > TimedPlaces::max_time) {
            fail_digits(word);
        }
        ++places_.decimals;
        for (int place = 0; place < places_.size(); ++place) {
            for (Time& time : places_.travel[place]) {
                time *= 10;
            }
            places_.windows[place].opens *= 10;
            places_.windows[place].closes *= 10;
        }
    }

    [[noreturn]] void fail_digits(std::string_view word) const {
        lines_.fail(
            fmt::format("with {} the times need more than 12 digits, from the first of the largest time to the "
                        "last decimal of any; round them",
                        text::excerpt(word)));
    }

    text::LineReader lines_;
    text::WordReader input_{lines_};
    std::size_t next_word_ = 0;
    bool line_each_ = false;
    Time greatest_ = 0;
    TimedPlaces places_;
};

}  // namespace

TimedPlaces read_timed_places(std::istream& input, std::string_view encoding) {
    return TimedPlacesReader(input, encoding).read();
}

}  // namespace backtrack::salesman
