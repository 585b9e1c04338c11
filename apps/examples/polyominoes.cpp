// Exact cover from code: the twelve pentominoes in a box of 6 by 10. Each piece and each cell is an item, and each
// way to lay a piece in the box is an option. Packings that mirror each other count once.

#include <backtrack/backtrack.hpp>
#include <backtrack/problems/exact_cover/classes.hpp>
#include <iostream>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <vector>

using backtrack::exact_cover::Covering;
using backtrack::exact_cover::Matrix;

constexpr int height = 6;
constexpr int width = 10;

using Shape = std::set<std::pair<int, int>>;  // rows and columns

const std::map<std::string, std::vector<std::string>> pieces{
    {"F", {".##", "##.", ".#."}}, {"I", {"#####"}},
    {"L", {"####", "#..."}},      {"N", {"###.", "..##"}},
    {"P", {"###", "##."}},        {"T", {"###", ".#.", ".#."}},
    {"U", {"#.#", "###"}},        {"V", {"#..", "#..", "###"}},
    {"W", {"#..", "##.", ".##"}}, {"X", {".#.", "###", ".#."}},
    {"Y", {"####", ".#.."}},      {"Z", {"##.", ".#.", ".##"}}};

/// The distinct ways to turn and flip a picture.
std::set<Shape> orientations(const std::vector<std::string>& picture) {
    const int rows = static_cast<int>(picture.size());
    const int columns = static_cast<int>(picture.front().size());
    std::set<Shape> shapes;
    for (int way = 0; way < 8; ++way) {
        Shape shape;
        for (int cell = 0; cell < rows * columns; ++cell) {
            if (picture[cell / columns][cell % columns] == '#') {
                const int row = (way & 1) != 0 ? rows - 1 - cell / columns : cell / columns;
                const int column = (way & 2) != 0 ? columns - 1 - cell % columns : cell % columns;
                shape.insert((way & 4) != 0 ? std::pair(column, row) : std::pair(row, column));
            }
        }
        shapes.insert(shape);
    }
    return shapes;
}

Matrix packing() {
    Matrix matrix;
    for (int cell = 0; cell < height * width; ++cell) {
        matrix.add_primary(std::to_string(cell));
    }
    for (const auto& [name, picture] : pieces) {
        matrix.add_primary(name);
        for (const Shape& shape : orientations(picture)) {
            for (int corner = 0; corner < height * width; ++corner) {
                std::vector<std::string> option{name};
                for (const auto& [row, column] : shape) {
                    if (corner / width + row < height && corner % width + column < width) {
                        option.push_back(std::to_string(corner + row * width + column));
                    }
                }
                if (option.size() == 1 + shape.size()) {
                    matrix.add_option(option);
                }
            }
        }
    }
    return matrix;
}

int main() {
    const Matrix matrix = packing();
    std::vector<int> left_right(matrix.item_count());
    std::iota(left_right.begin(), left_right.end(), 0);
    std::vector<int> up_down = left_right;
    for (int cell = 0; cell < height * width; ++cell) {
        left_right[cell] = cell / width * width + (width - 1 - cell % width);
        up_down[cell] = (height - 1 - cell / width) * width + cell % width;
    }
    const auto packings = backtrack::exact_cover::up_to(Covering(matrix), {left_right, up_down});
    std::cout << packings.count().value() << " packings, such as\n";

    const auto first = packings.first().value();
    std::vector<std::string> box(height, std::string(width, ' '));
    for (const int option : first->moves) {
        const auto entries = matrix.entries(option);
        for (const auto& cell : entries.subspan(1)) {
            box[cell.item / width][cell.item % width] = matrix.name(entries.front().item).front();
        }
    }
    for (const std::string& row : box) {
        std::cout << row << '\n';
    }
}
