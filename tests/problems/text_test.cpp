#include <backtrack/input_error.hpp>
#include <backtrack/problems/text/fields.hpp>
#include <backtrack/problems/text/line_reader.hpp>
#include <backtrack/problems/text/numbers.hpp>

#include <sstream>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace text_test {

namespace {

using namespace backtrack::text;
using namespace std::string_literals;
using Strings = std::vector<std::string>;

Strings lines_of(const std::string& bytes, std::size_t line_limit = LineReader::default_line_limit) {
    std::istringstream input(bytes);
    LineReader reader(input, line_limit);
    Strings lines;
    while (const auto line = reader.next()) {
        lines.emplace_back(*line);
        REQUIRE(reader.line_number() == lines.size());
    }
    return lines;
}

Strings fields_of(std::string_view line, char separator) {
    FieldSplitter splitter(separator);
    REQUIRE(splitter.split(line) == FieldSplitter::Result::complete);
    return {splitter.fields().begin(), splitter.fields().end()};
}

/// Gives its text, and records a request for more, on which a pipe would block.
struct OpenPipe : std::streambuf {
    explicit OpenPipe(std::string& text) { setg(text.data(), text.data(), text.data() + text.size()); }

    int_type underflow() override {
        blocked = true;
        return traits_type::eof();
    }

    bool blocked = false;
};

}  // namespace

TEST_CASE("lines end at LF, CRLF or CR", "[text]") {
    CHECK(lines_of("").empty());
    CHECK(lines_of("\n") == Strings{""});
    CHECK(lines_of("a\nb\r\nc\rd") == Strings{"a", "b", "c", "d"});
    CHECK(lines_of("a\r\n\r\n\n\rb\r\n") == Strings{"a", "", "", "", "b"});
}

TEST_CASE("lines come out as UTF-8", "[text]") {
    CHECK(lines_of("\xEF\xBB\xBFz\n") == Strings{"z"});
    CHECK(lines_of("\xEF\xBB\xBF").empty());
    CHECK(lines_of("\xFF\xFEz\0\r\0\n\0\xE9\0"s) == Strings{"z", "é"});
    CHECK(lines_of("\xFE\xFF\0z\0\n\xD8\x3D\xDE\x00"s) == Strings{"z", "😀"});
    CHECK(lines_of("caf\xE9 \x80\n\xFFz") == Strings{"caf\uFFFD \uFFFD", "\uFFFDz"});
    CHECK(lines_of("naïve 東京 😀") == Strings{"naïve 東京 😀"});
    CHECK(lines_of("x\u00A0y\u202Fz\u200B") == Strings{"x y z"});
}

TEST_CASE("an encoding may be named", "[text]") {
    const auto first_line = [](const std::string& bytes, const char* encoding) {
        std::istringstream input(bytes);
        return std::string(LineReader(input, 100, encoding).next().value());
    };
    CHECK(first_line("\xA4\xA0\r\n", "CP866") == "да");
    CHECK(first_line("\x93\x8C\x8B\x9E\n", "Shift_JIS") == "東京");
    CHECK(first_line("\0z\x01\x0A\0\n"s, "UTF-16BE") == "zĊ");
    CHECK(first_line("\xFE\xFF\0z\0\n"s, "UTF-16") == "z");
    CHECK(first_line("z\0\0\0\n\0\0\0"s, "UTF-32LE") == "z");
    CHECK(first_line("\xE9\x80\n", "windows-1252") == "é€");
    CHECK(first_line("a\x80\n", "Shift_JIS") == "a\uFFFD");
    CHECK_THROWS_AS(first_line("", "no-such"), std::invalid_argument);
    CHECK_THROWS_AS(first_line("", "UTF-8//IGNORE"), std::invalid_argument);
}

TEST_CASE("a decoded line is whole, wherever its characters and faults fall", "[text]") {
    for (std::size_t length = 2040; length < 2056; ++length) {
        std::string bytes = "\xFF\xFE";
        for (std::size_t letter = 0; letter < length; ++letter) {
            bytes += "z\0"s;
        }
        bytes += "\x3D\xD8\x00\xDE\n\x01\r\0\n\0"s;  // a surrogate pair, and a letter with the byte of a line feed
        CHECK(lines_of(bytes) == Strings{std::string(length, 'z') + "😀Ċ"});
        CHECK(lines_of(bytes + "\x00\xDE"s).back() == "\uFFFD");
    }
}

TEST_CASE("Ctrl-Z may only end the input", "[text]") {
    CHECK(lines_of("a\r\n\x1A") == Strings{"a"});
    CHECK(lines_of("a\x1A\r\n") == Strings{"a"});
    CHECK_THROWS_WITH(lines_of("a\n\x1Az\n"), containing("line 2: text follows a Ctrl-Z"));
}

TEST_CASE("what is not text is refused with its line", "[text]") {
    CHECK_THROWS_WITH(lines_of("a\nb\0"s), containing("line 2: a NUL byte"));
    CHECK(lines_of("abc\n", 3) == Strings{"abc"});
    CHECK_THROWS_WITH(lines_of("abc\nabcd\n", 3), containing("line 2: the line is longer than the limit of 3"));

    std::istringstream failed;
    failed.setstate(std::ios::failbit);
    CHECK_THROWS_AS(LineReader(failed), backtrack::InputError);
}

TEST_CASE("a line is given without waiting for the next", "[text]") {
    auto text = GENERATE("\n"s, "a\n"s, "a\r"s, "é\r"s);
    OpenPipe pipe(text);
    std::istream input(&pipe);
    LineReader reader(input);
    CHECK(reader.next().has_value());
    CHECK_FALSE(pipe.blocked);
}

TEST_CASE("peeking consumes nothing", "[text]") {
    std::istringstream input("a\nb");
    LineReader reader(input);
    CHECK(reader.peek(1).value() == "b");
    CHECK_FALSE(reader.peek(2).has_value());
    CHECK(reader.line_number() == 0);
    CHECK(reader.next().value() == "a");
    CHECK(reader.line_was_ended());
    CHECK(reader.next().value() == "b");
    CHECK_FALSE(reader.next().has_value());
    CHECK_FALSE(reader.line_was_ended());
    CHECK_THROWS_WITH(reader.fail("bad"), "line 2: bad");
}

TEST_CASE("integers are parsed strictly", "[text]") {
    CHECK(parse_integer("007").value() == 7);
    CHECK(parse_integer("+7").value() == 7);
    CHECK(parse_integer("-9223372036854775808").value() == INT64_MIN);
    for (const auto* field : {"", "-", "+", "+-1", " 1", "1 ", "1.0", "1e3", "0x10", "9223372036854775808"}) {
        CAPTURE(field);
        CHECK_FALSE(parse_integer(field).has_value());
    }
    CHECK(require_integer("5", 1, 5, "tile", 3) == 5);
    CHECK_THROWS_WITH(require_integer("9", 1, 5, "tile", 3), "line 3: the tile must be from 1 to 5, not 9");
    CHECK_THROWS_WITH(require_integer("x", 1, 5, "tile", 3), "line 3: the tile must be an integer, not 'x'");
    CHECK_THROWS_WITH(require_integer("99999999999999999999", 1, 5, "tile", 3), containing("from 1 to 5"));
}

TEST_CASE("numbers are told from words", "[text]") {
    for (const auto* field : {"1", "-1.", ".5", "0,5", "1.5E-3", "99999999999999999999"}) {
        CAPTURE(field);
        CHECK(is_number(field));
    }
    for (const auto* field : {"", ".", "e1", "1e", "1.2.3", "nan"}) {
        CAPTURE(field);
        CHECK_FALSE(is_number(field));
    }
}

TEST_CASE("lines split into words and fields", "[text]") {
    std::vector<std::string_view> words;
    split_words(" a\t b  c ", words);
    CHECK(Strings(words.begin(), words.end()) == Strings{"a", "b", "c"});

    CHECK(fields_of("  ", ',').empty());
    CHECK(fields_of(" a , b c,,", ',') == Strings{"a", "b c", "", ""});
    CHECK(fields_of("\ta\t\tb", '\t') == Strings{"", "a", "", "b"});
    CHECK(fields_of(R"("a;b" ; "say ""hi""";"";5" disk)", ';') == Strings{"a;b", "say \"hi\"", "", "5\" disk"});
    CHECK(fields_of(" \"a b\" \t c ", ' ') == Strings{"a b", "c"});
    CHECK(FieldSplitter(',').split("a,\"b") == FieldSplitter::Result::unclosed_quote);
    CHECK(FieldSplitter(',').split("\"a\"b,c") == FieldSplitter::Result::text_after_quote);
}

TEST_CASE("an excerpt is short, printable and valid", "[text]") {
    CHECK(excerpt("a\tb\x1B") == "'a b?'");
    CHECK(excerpt(std::string(39, 'x') + "é") == "'" + std::string(39, 'x') + "...'");
}

TEST_CASE("a whole number may have a point or an exponent", "[text]") {
    for (const char* field : {"70", "+70.", "70.00", "7E+01", "0.7e2", "700e-1"}) {
        CHECK(parse_whole_number(field) == 70);
    }
    CHECK(parse_whole_number("-.0e999") == 0);
    CHECK(parse_whole_number("-1.5e1") == -15);
    for (const char* field :
         {"", ".", "7.5", "7,0", "7e-1", "1e19", "1e99999999999999999999", "1.00000000000000000001"}) {
        CHECK_FALSE(parse_whole_number(field));
    }
}

TEST_CASE("a decimal keeps its exact digits, and a real is the nearest double") {
    for (const char* field : {"-1.25", "-1.2500", "-125e-2", "-.0125E+2"}) {
        CHECK(parse_decimal(field)->digits == -125);
        CHECK(parse_decimal(field)->places == 2);
        CHECK(parse_real(field) == -1.25);
    }
    CHECK(parse_decimal("+1.2e3")->digits == 1200);
    CHECK(parse_real("+1.2e3") == 1200);
    for (const char* field : {"", "1,5", "inf", "nan", "0x10", "1e999"}) {
        CHECK_FALSE(parse_decimal(field));
        CHECK_FALSE(parse_real(field));
    }
}

}  // namespace text_test
