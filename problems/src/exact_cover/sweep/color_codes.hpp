#pragma once

#include <cstdint>
#include <vector>

#include "backtrack/problems/exact_cover/matrix.hpp"

namespace backtrack::exact_cover::detail {

/// Writes what options hold of an item as a few bits, so that one AND tells whether another option fits.
///
/// An item that nothing holds is all zeros, and one that is held with no colour is all ones. Each of its colours is a
/// different choice of half the bits, so none is within another, and a colour fits if no bit outside it is set.
class ColorCodes {
public:
    using Code = std::uint32_t;

    explicit ColorCodes(const Matrix& matrix);

    /// In bits. It is 1 for an item with no colours.
    int width(int item) const { return widths_[item]; }

    /// The bits that an option with `entry` sets.
    Code marks(Entry entry) const { return entry.color == Entry::no_color ? all(entry.item) : codes_[entry.color]; }

    /// The bits that an option with `entry` needs to be clear.
    Code clashes(Entry entry) const {
        return all(entry.item) & ~(entry.color == Entry::no_color ? 0 : codes_[entry.color]);
    }

private:
    Code all(int item) const { return (Code{1} << widths_[item]) - 1; }

    std::vector<int> widths_;
    std::vector<Code> codes_;  ///< of each colour
};

}  // namespace backtrack::exact_cover::detail
