#include "harness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <future>
#include <stdexcept>

namespace backtrack::bench {

namespace {

std::uint64_t timed(const Work& work, std::vector<double>& seconds) {
    const auto start = std::chrono::steady_clock::now();
    const std::uint64_t result = work();
    seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    return result;
}

}  // namespace

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Comparison compare(const Work& first, const Work& second, int repeats) {
    std::vector<double> first_seconds;
    std::vector<double> second_seconds;
    std::vector<double> ratios;
    for (int turn = 0; turn < repeats; ++turn) {
        // Each goes first in every other turn, so that neither always finds the machine as the other left it.
        std::uint64_t first_result = turn % 2 == 0 ? timed(first, first_seconds) : 0;
        const std::uint64_t second_result = timed(second, second_seconds);
        if (turn % 2 != 0) {
            first_result = timed(first, first_seconds);
        }
        if (first_result != second_result) {
            throw std::runtime_error(fmt::format("the results differ: {} and {}", first_result, second_result));
        }
        ratios.push_back(first_seconds.back() / second_seconds.back());
    }
    const auto [least, greatest] = std::ranges::minmax(ratios);
    return {median(first_seconds), median(second_seconds), median(ratios), least, greatest};
}

void print_heading(const std::string& title, const std::string& first, const std::string& second) {
    fmt::print("\n{:<34} {:>12} {:>12} {:>7}  range\n", title, first, second, "ratio");
}

void print_row(const std::string& name, const Comparison& comparison) {
    fmt::print("  {:<32} {:>10.3f} s {:>10.3f} s {:>7.2f}  {:.2f} to {:.2f}\n", name, comparison.first_seconds,
               comparison.second_seconds, comparison.ratio, comparison.least_ratio, comparison.greatest_ratio);
    std::fflush(stdout);
}

void print_scaling(const std::string& name, const Work& one, const Work& two, int repeats) {
    print_row(name, compare(one, two, repeats));
    const Work side_by_side = [&] {
        std::future<std::uint64_t> other = std::async(std::launch::async, one);
        return one() + other.get();
    };
    print_row("  two runs that share nothing", compare([&] { return one() + one(); }, side_by_side, repeats));
}

void print_geometric_mean(const std::vector<double>& ratios) {
    double logs = 0;
    for (const double ratio : ratios) {
        logs += std::log(ratio);
    }
    fmt::print("  {:<58} {:>7.2f}\n", "geometric mean", std::exp(logs / static_cast<double>(ratios.size())));
}

}  // namespace backtrack::bench
