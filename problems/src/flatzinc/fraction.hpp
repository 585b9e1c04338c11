#pragma once

// The exact numbers behind FlatZinc's floats. MiniZinc works in binary floating point, so it writes a third as
// 0.3333333333333333, and 0.1 + 0.2 as 0.30000000000000004. The functions throw std::invalid_argument.

#include "term.hpp"

namespace backtrack::flatzinc {

/// The denominator is above 0.
struct Fraction {
    cp::Value numerator = 0;
    cp::Value denominator = 1;
};

/// A constant as it is written, if it is whole or has at most 14 digits. A longer one has been rounded, and is taken
/// for the simple fraction that is next to it. If there is none, it is refused.
Fraction fraction_of(const Term& constant);

/// The numerators over `denominator` that are within two constants, which may have been rounded.
cp::Range numerators_between(const Term& least, const Term& greatest, cp::Value denominator);

/// These refuse a result beyond `cp::value_limit`.
cp::Value product_of(cp::Value left, cp::Value right);
cp::Value common_multiple(cp::Value left, cp::Value right);

}  // namespace backtrack::flatzinc
