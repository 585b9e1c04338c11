#pragma once

// The keys by which a table knows a state again.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <ranges>
#include <tuple>
#include <type_traits>
#include <utility>

#include "backtrack/rules.hpp"

namespace backtrack {

namespace detail {

template <class T>
concept IsInteger =
    std::is_integral_v<T> || std::is_enum_v<T> || std::same_as<T, __uint128_t> || std::same_as<T, __int128_t>;

template <class T>
concept HasOwnHash = requires(const T& key) {
    { key.hash() } -> std::convertible_to<std::uint64_t>;
};

template <class T>
concept HasStandardHash = requires(const T& key) { std::hash<T>{}(key); };

template <class T>
concept IsTuple = requires { std::tuple_size<T>::value; };

/// A view or a reference would point into a state that has changed since.
template <class T>
constexpr bool is_key() {
    if constexpr (std::is_reference_v<T> || std::ranges::view<T>) {
        return false;
    } else if constexpr (HasOwnHash<T> || IsInteger<T>) {
        return true;
    } else if constexpr (std::ranges::forward_range<const T>) {
        // Two unordered containers that are equal may list their elements in different orders.
        if constexpr (requires { typename T::hasher; }) {
            return false;
        } else {
            return HasStandardHash<T> || is_key<std::ranges::range_value_t<const T>>();
        }
    } else if constexpr (IsTuple<T>) {
        return []<std::size_t... Index>(std::index_sequence<Index...>) {
            return (is_key<std::remove_cv_t<std::tuple_element_t<Index, T>>>() && ...);
        }(std::make_index_sequence<std::tuple_size_v<T>>{});
    } else {
        return HasStandardHash<T>;
    }
}

/// Adds a word to a hash, so that both its high and its low bits depend on all of the word.
inline std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
    const __uint128_t product = __uint128_t{hash ^ word} * 0xd6e8feb86659fd93;
    return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

template <class T>
std::uint64_t add_to_hash(std::uint64_t hash, const T& key) {
    if constexpr (HasOwnHash<T>) {
        return mix(hash, key.hash());
    } else if constexpr (IsInteger<T> && sizeof(T) > sizeof(std::uint64_t)) {
        return mix(mix(hash, static_cast<std::uint64_t>(key)), static_cast<std::uint64_t>(key >> 64));
    } else if constexpr (IsInteger<T>) {
        return mix(hash, static_cast<std::uint64_t>(key));
    } else if constexpr (HasStandardHash<T>) {
        return mix(hash, std::hash<T>{}(key));
    } else if constexpr (std::ranges::forward_range<const T>) {
        using Element = std::ranges::range_value_t<const T>;
        if constexpr (std::ranges::contiguous_range<const T> && IsInteger<Element> &&
                      sizeof(Element) < sizeof(std::uint64_t)) {
            // Several to a word.
            const auto* bytes = reinterpret_cast<const char*>(std::ranges::data(key));
            std::size_t left = std::ranges::size(key) * sizeof(Element);
            std::uint64_t word = 0;
            for (; left >= sizeof word; left -= sizeof word, bytes += sizeof word) {
                __builtin_memcpy(&word, bytes, sizeof word);
                hash = mix(hash, word);
            }
            for (word = 1; left != 0; --left) {
                word = word << 8 | static_cast<unsigned char>(*bytes++);
            }
            return mix(hash, word);
        } else {
            for (const auto& each : key) {
                hash = add_to_hash<Element>(hash, each);
            }
            return hash;
        }
    } else {
        std::apply([&](const auto&... each) { ((hash = add_to_hash(hash, each)), ...); }, key);
        return hash;
    }
}

/// No result depends on it, so it may differ between machines.
template <class T>
std::uint64_t hash_key(const T& key, std::uint64_t salt = 0) {
    return mix(add_to_hash(0x243f6a8885a308d3, key), salt);
}

}  // namespace detail

/// A value with `==` and a hash. Integers, enumerations, strings, and pairs, tuples, arrays and vectors of those have
/// one. Any other type needs std::hash, or a member `std::uint64_t hash() const`. A view is no key.
template <class T>
concept StateKey = std::copyable<T> && std::equality_comparable<T> && detail::is_key<T>();

/// `key(state)`.
template <class F, class P>
concept StateKeyFunction = std::copy_constructible<F> && StateKey<detail::ResultOf<F, StateOf<P>>>;

/// `bool(a, b)`, for two states with equal keys: true if whatever moves lead from `b` to a solution also lead from `a`
/// to one that is at least as good.
template <class F, class P>
concept DominanceTest = detail::Test<F, StateOf<P>, StateOf<P>>;

}  // namespace backtrack
