#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace backtrack {

namespace detail {

template <class T>
concept ScalarCost = (std::integral<T> && !std::same_as<T, bool> && sizeof(T) <= sizeof(std::int64_t)) ||
                     std::same_as<T, float> || std::same_as<T, double>;

inline constexpr std::size_t most_cost_parts = 4;

template <class T, std::size_t... Index>
constexpr bool has_scalar_parts(std::index_sequence<Index...> /*indices*/) {
    return sizeof...(Index) >= 1 && sizeof...(Index) <= most_cost_parts &&
           (ScalarCost<std::tuple_element_t<Index, T>> && ...);
}

template <class T>
concept TupleCost =
    requires { std::tuple_size<T>::value; } && has_scalar_parts<T>(std::make_index_sequence<std::tuple_size_v<T>>{});

}  // namespace detail

/// A cost, or a bound on one: an integer within the range of int64_t, a float or a double. It may also be a pair, a
/// tuple or an array of up to four of those, of which the first counts most.
template <class T>
concept Cost = detail::ScalarCost<T> || detail::TupleCost<T>;

namespace detail {

/// Any `Cost` with its type erased. A long double holds each part exactly.
struct CostValue {
    std::array<long double, most_cost_parts> parts{};
    std::size_t size = 1;

    CostValue() = default;

    template <class T>
        requires std::is_arithmetic_v<T>
    constexpr CostValue(T number) : parts{static_cast<long double>(number)} {}

    template <TupleCost T>
    constexpr CostValue(const T& tuple)
        : parts(std::apply([](auto... each) { return decltype(parts){static_cast<long double>(each)...}; }, tuple)),
          size(std::tuple_size_v<T>) {}

    /// Throws std::invalid_argument for too many parts.
    explicit CostValue(const std::vector<long double>& list) : size(list.size()) {
        if (size > most_cost_parts) {
            throw std::invalid_argument("a cost has at most four parts");
        }
        for (std::size_t part = 0; part < size; ++part) {
            parts[part] = list[part];
        }
    }

    std::vector<long double> list() const { return {parts.data(), parts.data() + size}; }

    /// The value must be one that `C` can hold.
    template <Cost C>
    C as() const {
        C cost{};
        if constexpr (ScalarCost<C>) {
            cost = static_cast<C>(parts[0]);
        } else {
            const long double* part = parts.data();
            std::apply([&]<class... T>(T&... each) { ((each = static_cast<T>(*part++)), ...); }, cost);
        }
        return cost;
    }

    CostValue operator-() const {
        CostValue negated = *this;
        for (long double& part : negated.parts) {
            part = -part;
        }
        return negated;
    }

    friend bool operator==(const CostValue& left, const CostValue& right) { return left.parts == right.parts; }
    friend std::partial_ordering operator<=>(const CostValue& left, const CostValue& right) {
        return left.parts <=> right.parts;
    }
};

enum class Sense { minimize, maximize };

/// `cost` in a form where less is better. Doing it twice gives the cost back.
inline CostValue oriented(Sense sense, const CostValue& cost) { return sense == Sense::minimize ? cost : -cost; }

/// How far a real bound on an integer cost may pass a whole number through rounding errors alone.
inline long double rounding_slack(long double bound) { return std::min(1e-6L + 1e-9L * __builtin_fabsl(bound), 0.5L); }

/// Whether two costs may be the same but for rounding errors, even those of a float.
inline bool is_nearly(const CostValue& one, const CostValue& other) {
    for (std::size_t part = 0; part < one.size; ++part) {
        if (__builtin_fabsl(one.parts[part] - other.parts[part]) > 1e-5L * (1e-6L + __builtin_fabsl(one.parts[part]))) {
            return false;
        }
    }
    return true;
}

}  // namespace detail

}  // namespace backtrack
