#include "fraction.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <utility>

#include "backtrack/problems/text/fields.hpp"

namespace backtrack::flatzinc {

namespace {

using cp::Value;
using Wide = __int128_t;

constexpr std::size_t most_exact_digits = 14;
constexpr int most_powers_of_ten = 18;

/// How far, as a share of a number, some steps of floating-point arithmetic may have moved it.
constexpr long double rounding_error = 1e-13L;

/// Nothing if it may have been rounded, or if its fraction would pass the limit of values.
std::optional<Fraction> exactly(const Term& constant) {
    if (constant.kind != Term::Kind::real) {
        return Fraction{constant.constant()};
    }
    const double number = constant.real();
    if (number == 0) {
        return Fraction{};
    }
    const std::string_view text = constant.parts->name;
    const std::string_view mantissa = text.substr(0, text.find_first_of("eE"));
    std::string digits;
    std::ranges::copy_if(mantissa, std::back_inserter(digits), [](char each) { return each >= '0' && each <= '9'; });
    const std::size_t point = mantissa.find('.');
    int power = mantissa.size() < text.size() ? std::stoi(std::string(text.substr(mantissa.size() + 1))) : 0;
    power -= point != std::string_view::npos ? static_cast<int>(mantissa.size() - point - 1) : 0;
    for (; digits.ends_with('0'); digits.pop_back()) {
        ++power;
    }
    digits.erase(0, digits.find_first_not_of('0'));
    if (std::abs(number) > static_cast<double>(cp::value_limit) || power < -most_powers_of_ten ||
        (power < 0 && digits.size() > most_exact_digits)) {
        return std::nullopt;
    }
    Fraction found{number < 0 ? -std::stoll(digits) : std::stoll(digits)};
    for (int each = 0; each < std::abs(power); ++each) {
        (power > 0 ? found.numerator : found.denominator) *= 10;
    }
    const Value divisor = std::gcd(found.numerator, found.denominator);
    return Fraction{found.numerator / divisor, found.denominator / divisor};
}

/// The first approximation by a continued fraction that is within the rounding error, if it is too simple to be that
/// near by chance.
std::optional<Fraction> simple_fraction_near(long double number) {
    constexpr long double most_product = 1e11L;  // of the numerator and the denominator
    const long double size = std::abs(number);
    std::pair<long double, long double> earlier{0, 1};
    std::pair<long double, long double> last{1, 0};
    for (long double rest = size;; rest = 1 / (rest - std::floor(rest))) {
        earlier = std::exchange(
            last, {std::floor(rest) * last.first + earlier.first, std::floor(rest) * last.second + earlier.second});
        const auto [numerator, denominator] = last;
        if (const bool is_simple = numerator * denominator <= most_product; !is_simple) {
            return std::nullopt;
        }
        if (std::abs(numerator / denominator - size) <= rounding_error * size) {
            return Fraction{static_cast<Value>(std::copysign(numerator, number)), static_cast<Value>(denominator)};
        }
    }
}

/// The greatest numerator that is at most `sign` times the constant.
Value last_numerator(const Term& constant, int sign, Value denominator) {
    if (const std::optional<Fraction> exact = exactly(constant)) {
        const Wide scaled = Wide{sign} * exact->numerator * denominator;
        const Wide last = scaled / exact->denominator - (scaled % exact->denominator < 0 ? 1 : 0);
        return static_cast<Value>(std::clamp<Wide>(last, -cp::value_limit, cp::value_limit));
    }
    // A bound that MiniZinc worked out may be a difference of large numbers, and so have more than the usual error.
    constexpr long double least_margin = 1e-6L;
    constexpr auto limit = static_cast<long double>(cp::value_limit);
    const long double scaled = sign * static_cast<long double>(constant.real()) * static_cast<long double>(denominator);
    const long double margin = std::max(least_margin, rounding_error * std::abs(scaled));
    return static_cast<Value>(std::clamp(std::floor(scaled + margin), -limit, limit));
}

}  // namespace

Fraction fraction_of(const Term& constant) {
    std::optional<Fraction> found = exactly(constant);
    found = found ? found : simple_fraction_near(constant.real());
    if (!found) {
        throw std::invalid_argument("the number " + text::excerpt(constant.parts->name) +
                                    " cannot be scaled exactly: keep it within 10^18, with at most 14 digits");
    }
    return *found;
}

cp::Range numerators_between(const Term& least, const Term& greatest, Value denominator) {
    return {-last_numerator(least, -1, denominator), last_numerator(greatest, 1, denominator)};
}

Value product_of(Value left, Value right) {
    if (const Wide product = Wide{left} * right; product > cp::value_limit || product < -cp::value_limit) {
        throw std::invalid_argument("scaling the decimals to whole numbers passes 10^18: give them fewer digits");
    }
    return left * right;
}

Value common_multiple(Value left, Value right) { return product_of(left / std::gcd(left, right), right); }

}  // namespace backtrack::flatzinc
