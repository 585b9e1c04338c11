// Rush Hour in the fewest moves. The argument is the board's 36 cells, row by row: a letter for each vehicle, with A
// for the one that must reach the right edge, x for a wall and o for an empty cell.

#include <array>
#include <backtrack/backtrack.hpp>
#include <cstdint>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string_view>
#include <vector>

struct RushHour {
    using Cells = std::uint64_t;  // rows of 8 bits, so that there is a wall all round

    struct Vehicle {
        char name;
        int step;  // from one of its cells to the next
        Cells start;
    };
    struct State {
        std::array<std::int8_t, 18> slid;  // how far each vehicle is from its start
        Cells free;
    };
    struct Move {
        std::size_t vehicle;
        int by;
    };

    std::vector<Vehicle> vehicles;  // A is the first
    Cells free_at_start = 0;

    explicit RushHour(std::string_view board) {
        std::map<char, Cells> cells_of;
        for (std::size_t cell = 0; cell < board.size() && board.size() == 36; ++cell) {
            cells_of[board[cell]] |= Cells{1} << (9 + cell / 6 * 8 + cell % 6);
        }
        free_at_start = cells_of['o'];
        for (const auto& [name, cells] : cells_of) {
            const Cells shape = cells == 0 ? 0 : cells >> std::countr_zero(cells);
            if (name >= 'A' && name <= 'Z' && (shape == 0b11 || shape == 0b111 || shape == 0x101 || shape == 0x10101)) {
                vehicles.push_back({name, shape < 0x100 ? 1 : 8, cells});
            } else if (name != 'o' && name != 'x') {
                throw std::invalid_argument(std::string("this is no vehicle of 2 or 3 cells in a line: ") + name);
            }
        }
        if (vehicles.empty() || vehicles.front().name != 'A') {
            throw std::invalid_argument("give a board of 36 cells, with a vehicle A");
        }
    }

    Cells cells(std::size_t vehicle, int slid) const {
        return std::rotl(vehicles[vehicle].start, slid * vehicles[vehicle].step);
    }

    State root() const { return {{}, free_at_start}; }
    bool is_solution(const State& s) const { return (cells(0, s.slid[0]) & 0x4040404040404040) != 0; }

    void for_each_move(const State& s, auto&& yield) const {
        for (std::size_t vehicle = 0; vehicle < vehicles.size(); ++vehicle) {
            const Cells room = s.free | cells(vehicle, s.slid[vehicle]);
            for (const int direction : {-1, 1}) {
                for (int by = direction; (cells(vehicle, s.slid[vehicle] + by) & ~room) == 0; by += direction) {
                    yield(Move{vehicle, by});
                }
            }
        }
    }

    State child(State s, Move move) const {
        std::int8_t& slid = s.slid[move.vehicle];
        s.free ^= cells(move.vehicle, slid) ^ cells(move.vehicle, slid + move.by);
        slid = static_cast<std::int8_t>(slid + move.by);
        return s;
    }
};

int main(int argc, char** argv) try {
    const RushHour puzzle(argc == 2 ? argv[1] : "");
    const auto positions = [](const RushHour::State& s) { return s.slid; };
    const auto best = backtrack::search(puzzle).transpositions(positions).shortest(backtrack::BreadthFirst{}).value();
    if (!best.solution) {
        std::cout << "no solution\n";
        return 1;
    }
    std::cout << best.solution->moves.size() << " moves:" << std::showpos;
    for (const auto& [vehicle, by] : best.solution->moves) {
        std::cout << ' ' << puzzle.vehicles[vehicle].name << by;
    }
    std::cout << '\n';
} catch (const std::exception& error) {
    std::cerr << "rush_hour: " << error.what() << '\n';
    return 2;
}
