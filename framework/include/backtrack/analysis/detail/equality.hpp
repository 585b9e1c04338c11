#pragma once

#include <concepts>
#include <cstring>
#include <ranges>
#include <tuple>
#include <type_traits>
#include <utility>

namespace backtrack::analysis::detail {

/// Containers, pairs and tuples claim `==` whatever they hold, so look inside.
template <class T>
constexpr bool has_equality() {
    if constexpr (!std::equality_comparable<T>) {
        return false;
    } else if constexpr (requires { typename T::value_type; }) {
        if constexpr (std::same_as<typename T::value_type, T>) {
            return true;
        } else {
            return has_equality<std::remove_cv_t<typename T::value_type>>();
        }
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
        return []<std::size_t... Index>(std::index_sequence<Index...>) {
            return (has_equality<std::remove_cvref_t<std::tuple_element_t<Index, T>>>() && ...);
        }(std::make_index_sequence<std::tuple_size_v<T>>{});
    } else {
        return true;
    }
}

/// False only if the two are known to differ. A move may be compared by its bytes; a state may not, since it can
/// hold stale entries that mean nothing.
template <bool ByBytes, class T>
bool seem_equal(const T& left, const T& right) {
    if constexpr (has_equality<T>()) {
        return left == right;
    } else if constexpr (ByBytes && std::has_unique_object_representations_v<T>) {
        return std::memcmp(&left, &right, sizeof(T)) == 0;
    } else {
        return true;
    }
}

}  // namespace backtrack::analysis::detail
