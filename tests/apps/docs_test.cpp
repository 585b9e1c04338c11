// The README and the manual show only code that is compiled, and output that the programs print.

#include <algorithm>
#include <cctype>
#include <iterator>
#include <sstream>
#include <utility>

#include "support/catch.hpp"
#include "support/program.hpp"

using namespace test;

namespace {

namespace fs = std::filesystem;

using Lines = std::vector<std::string>;

struct Block {
    std::string language;
    Lines lines;
};

Lines split_lines(const std::string& text) {
    Lines lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    return lines;
}

Lines words_of(const std::string& line) {
    std::istringstream stream(line);
    return {std::istream_iterator<std::string>(stream), {}};
}

std::vector<fs::path> pages() {
    std::vector<fs::path> found{BACKTRACK_SOURCE_DIR "/README.md"};
    for (const auto& entry : fs::directory_iterator(BACKTRACK_SOURCE_DIR "/docs")) {
        if (entry.path().extension() == ".md") {
            found.push_back(entry.path());
        }
    }
    return found;
}

std::vector<Block> blocks_in(const fs::path& page, const std::string& language) {
    std::vector<Block> blocks;
    bool inside = false;
    for (const std::string& line : split_lines(read_file(page))) {
        if (const Lines words = words_of(line); !words.empty() && words[0].starts_with("```")) {
            inside = !inside;
            if (inside) {
                blocks.push_back({words[0].substr(3), {}});
            }
        } else if (inside) {
            blocks.back().lines.push_back(line);
        }
    }
    std::erase_if(blocks, [&](const Block& block) { return block.language != language; });
    return blocks;
}

std::string without_blanks(const Lines& lines) {
    std::string text;
    for (const std::string& line : lines) {
        text += line;
    }
    std::erase(text, ' ');
    return text;
}

/// The words of each line, up to its first time, such as "35 us", or up to the row that was quickest.
std::vector<Lines> timeless(const Lines& lines) {
    std::vector<Lines> kept;
    for (const std::string& line : lines) {
        Lines& words = kept.emplace_back(words_of(line));
        const auto is_time = [](const std::string& number, const std::string& unit) {
            return std::isdigit(number.back()) != 0 && (unit == "us" || unit == "ms" || unit == "s");
        };
        words.erase(line.starts_with("The least time") ? words.begin() : std::ranges::adjacent_find(words, is_time),
                    words.end());
    }
    return kept;
}

}  // namespace

TEST_CASE("the C++ in the docs is the examples' code") {
    std::string examples;
    for (const auto& entry : fs::directory_iterator(BACKTRACK_SOURCE_DIR "/apps/examples")) {
        examples += without_blanks(split_lines(read_file(entry.path())));
    }
    int blocks = 0;
    for (const fs::path& page : pages()) {
        for (const Block& block : blocks_in(page, "cpp")) {
            CAPTURE(page, block.lines.front());
            CHECK(examples.find(without_blanks(block.lines)) != std::string::npos);
            ++blocks;
        }
    }
    CHECK(blocks >= 8);
}

// `$ cat NAME` makes the file from the lines that follow it.
TEST_CASE("the commands in the docs print what the docs show", "[heavy]") {
    int commands = 0;
    for (const fs::path& page : pages()) {
        for (const Block& block : blocks_in(page, "console")) {
            const auto is_command = [](const std::string& line) { return line.starts_with("$ "); };
            for (auto line = block.lines.begin(); line != block.lines.end(); ++commands) {
                const std::string command = line->substr(2);
                const auto next = std::find_if(++line, block.lines.end(), is_command);
                const Lines shown(std::exchange(line, next), next);
                CAPTURE(page, command);
                if (const Lines words = words_of(command); words.size() == 2 && words[0] == "cat") {
                    std::ostringstream text;
                    std::ranges::copy(shown, std::ostream_iterator<std::string>(text, "\n"));
                    write_file(words[1], text.str());
                } else {
                    CHECK(timeless(split_lines(shell("exec 2>&1; " + command).out)) == timeless(shown));
                }
            }
        }
    }
    CHECK(commands >= 25);
}

TEST_CASE("the links between the docs lead somewhere") {
    for (const fs::path& page : pages()) {
        const std::string text = read_file(page);
        for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
            const std::string link = text.substr(at + 2, text.find(')', at) - at - 2);
            const std::size_t mark = link.find('#');
            if (link.starts_with("http") || link.starts_with("const ") || link.find('.') == std::string::npos) {
                continue;
            }
            CAPTURE(page, link);
            const fs::path target = page.parent_path() / link.substr(0, mark);
            REQUIRE(fs::exists(target));
            if (mark != std::string::npos) {
                std::string headings = read_file(target);
                std::ranges::transform(headings, headings.begin(), [](unsigned char letter) {
                    return static_cast<char>(letter == ' ' ? '-' : std::tolower(letter));
                });
                CHECK(headings.find("#-" + link.substr(mark + 1) + '\n') != std::string::npos);
            }
        }
    }
}
