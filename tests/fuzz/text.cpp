#include <sstream>

#include "backtrack/problems/text/fields.hpp"
#include "backtrack/problems/text/line_reader.hpp"
#include "backtrack/problems/text/numbers.hpp"
#include "fuzz.hpp"

namespace {

using namespace backtrack::text;
using fuzz::expect;

/// Reading changes any text that is not one line of plain UTF-8.
bool is_clean(std::string_view line) {
    std::istringstream input(std::string(line) + '\n');
    return LineReader(input).next() == line;
}

void split(std::string_view line, char separator) {
    FieldSplitter splitter(separator);
    const bool complete = splitter.split(line) == FieldSplitter::Result::complete;
    expect(complete || line.find('"') != std::string_view::npos, "only a quote can spoil a line");
    for (const std::string_view field : splitter.fields()) {
        expect(!parse_integer(field) || is_integer(field), "only an integer is parsed as one");
        expect(!parse_whole_number(field) || is_number(field), "a whole number is a number");
    }
}

}  // namespace

void fuzz::read(std::istream& input) {
    LineReader lines(input, 200);
    while (const std::optional<std::string_view> peeked = lines.peek()) {
        const std::string line(*peeked);
        lines.peek(line.size() % 3);
        expect(lines.next() == line, "the line that was peeked comes next");
        expect(is_clean(line) && is_clean(excerpt(line)), "a line and its excerpt are plain UTF-8");
        for (const char separator : {' ', ',', '\t'}) {
            split(line, separator);
        }
    }
}
