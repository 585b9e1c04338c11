#include "input.hpp"

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "backtrack/cli/errors.hpp"
#include "backtrack/problems/text/fields.hpp"
#include "backtrack/problems/text/numbers.hpp"

namespace backtrack::app {

namespace {

using queens::Puzzle;

queens::Surface surface_of(const cli::Instance& instance) {
    return instance.has("--toroidal") ? queens::Surface::torus : queens::Surface::flat;
}

std::vector<queens::Square> places_of(const cli::Instance& instance) {
    std::vector<queens::Square> places;
    for (const std::string& place : instance.texts("--place")) {
        const auto index = [&](std::string_view field) {
            const std::optional<std::int64_t> number = text::parse_integer(text::trim(field));
            if (!number || *number < 1 || *number > Puzzle::max_size) {
                throw cli::UsageError("--place must be ROW,COL, each from 1 to N, not " + text::excerpt(place));
            }
            return static_cast<int>(*number - 1);
        };
        const std::size_t comma = place.find(',');
        places.push_back(
            {index(place.substr(0, comma)), index(comma == std::string::npos ? "" : place.substr(comma + 1))});
    }
    return places;
}

/// Throws an `Error` made of `where` and the cause.
template <class Error>
SharedPuzzle with_places(Puzzle puzzle, const std::vector<queens::Square>& places, auto... where) {
    try {
        for (const queens::Square place : places) {
            puzzle.place(place);
        }
    } catch (const std::invalid_argument& fault) {
        throw Error(where..., std::string("--place: ") + fault.what());
    }
    return std::make_shared<const Puzzle>(std::move(puzzle));
}

}  // namespace

InputFormats<queens::BoardFormat> board_formats() {
    using enum queens::BoardFormat;
    return {
        {{"auto", automatic}, {"grid", grid}, {"columns-from-0", columns_from_0}, {"columns-from-1", columns_from_1}}};
}

void read_queens(cli::Source& source) {
    const cli::Instance& parameters = source.parameters();
    const std::vector<queens::Square> places = places_of(parameters);
    queens::BoardReader reader(source.stream(), surface_of(parameters), board_formats().of(parameters),
                               encoding_of(source.parameters()));
    const auto next = [&]() -> SharedPuzzle {
        std::optional<Puzzle> puzzle = reader.next();
        if (puzzle && parameters.has("N") && parameters.number("N") != puzzle->size()) {
            throw InputError(reader.line(), "this board's size is " + std::to_string(puzzle->size()) + ", but N is " +
                                                parameters.text("N") + "; leave N out");
        }
        return puzzle ? with_places<InputError>(std::move(*puzzle), places, reader.line()) : nullptr;
    };
    for (bool empty = true;; empty = false) {
        SharedPuzzle puzzle;
        try {
            puzzle = next();
        } catch (const InputError& error) {
            source.reject(error);
            continue;
        }
        if (!puzzle && empty) {
            throw InputError("there is no board in it");
        }
        if (!puzzle || !source.add(puzzle)) {
            return;
        }
    }
}

SharedPuzzle puzzle_of(const cli::Instance& instance) {
    if (instance.has("--board")) {
        return instance.data<SharedPuzzle>();
    }
    return with_places<cli::UsageError>(Puzzle(instance.number("N"), surface_of(instance)), places_of(instance));
}

SharedPuzzle puzzle_of(const cli::Instance& instance, int max_size) {
    if ((instance.has("--board") ? instance.data<SharedPuzzle>()->size() : instance.number("N")) > max_size) {
        throw cli::Unsupported("it takes N up to " + std::to_string(max_size));
    }
    return puzzle_of(instance);
}

queens::Symmetries symmetries_of(const cli::Instance& instance, const Puzzle& puzzle) {
    return instance.has("--unique") ? queens::Symmetries(puzzle) : queens::Symmetries();
}

}  // namespace backtrack::app
