#include "line_queue.hpp"

#include <utility>

#include "backtrack/problems/text/fields.hpp"

namespace backtrack::sudoku::reading {

namespace {

using Kind = Line::Kind;

constexpr std::size_t longest_line = std::size_t{1} << 20;

bool divides(const Line& line) { return line.kind == Kind::gap || line.kind == Kind::ruler; }

}  // namespace

LineQueue::LineQueue(std::istream& input) : reader_(input, longest_line) {}

const Line* LineQueue::peek(int ahead) {
    while (!ended_ && std::cmp_less_equal(lines_.size(), ahead)) {
        try {
            read_line();
        } catch (const InputError& error) {
            failure_ = error;
            ended_ = true;
        }
    }
    return std::cmp_less(ahead, lines_.size()) ? &lines_[ahead] : nullptr;
}

Line LineQueue::take() {
    Line line = std::move(lines_.front());
    lines_.pop_front();
    return line;
}

void LineQueue::report_failure() {
    if (failure_) {
        throw InputError(*std::exchange(failure_, std::nullopt));
    }
}

void LineQueue::read_line() {
    const std::optional<std::string_view> text = reader_.next();
    if (!text) {
        ended_ = true;
        return;
    }
    Line line = classify(*text);
    line.number = reader_.line_number();
    // After its [Puzzle], an .sdk file may keep a game in progress under [State].
    if (line.kind == Kind::title && text->starts_with('[')) {
        const bool is_puzzle = text::lower_case(*text).starts_with("[puzzle");
        has_sections_ = has_sections_ || is_puzzle;
        in_other_section_ = has_sections_ && !is_puzzle;
    } else if (in_other_section_) {
        return;
    }
    if (lines_.empty() || !divides(lines_.back()) || !divides(line)) {
        lines_.push_back(std::move(line));
    } else if (line.kind == Kind::gap) {
        lines_.back().kind = Kind::gap;
    }
}

}  // namespace backtrack::sudoku::reading
