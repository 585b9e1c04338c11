#pragma once

// Strict parsing: Program_options itself reads -1 as 4294967295. Faults throw UsageError, which names `what`.

#include <chrono>
#include <cstdint>
#include <string_view>

namespace backtrack::cli::detail {

std::uint64_t parse_unsigned(std::string_view what, std::string_view text, std::uint64_t least = 0,
                             std::uint64_t greatest = UINT64_MAX);

int parse_int(std::string_view what, std::string_view text, int least, int greatest);

/// A decimal number of bytes, with K, M, G or T for a power of 1024.
std::uint64_t parse_bytes(std::string_view what, std::string_view text);

/// From 0 to below 1, as a decimal number or a percentage.
double parse_share(std::string_view what, std::string_view text);

/// A decimal number. It is exact if it is whole, and otherwise the nearest double.
long double parse_cost(std::string_view what, std::string_view text);

/// A decimal number with the unit ms, s, m, h or d; seconds if it has none.
std::chrono::duration<double> parse_duration(std::string_view what, std::string_view text);

}  // namespace backtrack::cli::detail
