#pragma once

#include <cstddef>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string_view>

#include "backtrack/problems/sudoku/notation.hpp"
#include "backtrack/problems/sudoku/puzzle.hpp"

namespace backtrack::sudoku {

/// A puzzle as a file has it. It is valid, though its givens may conflict.
struct WrittenPuzzle {
    Puzzle puzzle{};
    Notation notation{};
    std::size_t line = 0;  ///< where it begins, from 1
};

/// The height and the width of a box.
struct Box {
    int height;
    int width;

    int side() const { return height * width; }
    bool operator==(const Box&) const = default;
};

/// Reads puzzles one at a time, in memory that does not grow. See docs/sudoku.md for the forms.
class PuzzleReader {
public:
    /// `input` must outlive the reader. `encoding` is as for `text::LineReader`. Without a `box`, its shape is that
    /// which a grid's lines show, and else it is no higher than wide. Throws std::invalid_argument unless its sides are
    /// from 2 to 5.
    explicit PuzzleReader(std::istream& input, std::string_view encoding = {}, std::optional<Box> box = {});
    PuzzleReader(const PuzzleReader&) = delete;
    PuzzleReader& operator=(const PuzzleReader&) = delete;
    ~PuzzleReader();

    /// The next puzzle, or nothing at the end. Throws InputError once for each faulty one; the next call reads on
    /// after it.
    std::optional<WrittenPuzzle> next();

private:
    class Parser;
    std::unique_ptr<Parser> parser_;
};

}  // namespace backtrack::sudoku
