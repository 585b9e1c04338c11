#pragma once

namespace backtrack::cli::detail {

inline constexpr int exit_done = 0;
inline constexpr int exit_no_solution = 1;
inline constexpr int exit_fault = 1;
inline constexpr int exit_error = 2;
inline constexpr int exit_stopped = 3;
inline constexpr int exit_signal = 128;

/// Of two instances' statuses, the one to exit with: a signal, then 2, 3, 1 and 0.
constexpr int graver(int left, int right) {
    const auto rank = [](int status) { return status == exit_error ? exit_stopped + 1 : status; };
    return rank(left) >= rank(right) ? left : right;
}

}  // namespace backtrack::cli::detail
