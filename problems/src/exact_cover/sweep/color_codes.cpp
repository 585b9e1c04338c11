#include "color_codes.hpp"

#include <bit>

namespace backtrack::exact_cover::detail {

namespace {

/// The fewest bits, at least 2, of which half can be chosen in `colors` ways. `Matrix::entry_limit` keeps it under 32.
int width_for(int colors) {
    int width = 2;
    for (std::int64_t ways = 2; ways < colors;) {
        ++width;
        ways = ways * width / ((width + 1) / 2);
    }
    return width;
}

/// The next greater number with as many bits set.
ColorCodes::Code next_code(ColorCodes::Code code) {
    const ColorCodes::Code carried = code + (code & -code);
    return carried | (code ^ carried) >> 2 >> std::countr_zero(code);
}

}  // namespace

ColorCodes::ColorCodes(const Matrix& matrix) : widths_(matrix.item_count(), 1), codes_(matrix.color_count()) {
    constexpr int unused = -1;
    std::vector<int> item_of_color(matrix.color_count(), unused);
    std::vector<int> colors_of_item(matrix.item_count());
    for (int option = 0; option < matrix.option_count(); ++option) {
        for (const auto [item, color] : matrix.entries(option)) {
            if (color != Entry::no_color && item_of_color[color] == unused) {
                item_of_color[color] = item;
                widths_[item] = width_for(++colors_of_item[item]);
            }
        }
    }
    std::vector<Code> last_code(matrix.item_count());
    for (int color = 0; color < matrix.color_count(); ++color) {
        if (const int item = item_of_color[color]; item != unused) {
            Code& code = last_code[item];
            code = code == 0 ? (Code{1} << widths_[item] / 2) - 1 : next_code(code);
            codes_[color] = code;
        }
    }
}

}  // namespace backtrack::exact_cover::detail
