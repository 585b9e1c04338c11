#pragma once

// Times two ways to do the same work in turns, because the speed of a machine drifts.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace backtrack::bench {

struct Options {
    int repeats = 5;
    std::string peer;  ///< a shell command; each suite says how it is given its input
    std::vector<std::string> files;
};

/// Does the work once, and returns a number that both ways must agree on.
using Work = std::function<std::uint64_t()>;

struct Comparison {
    double first_seconds;  ///< the medians
    double second_seconds;
    double ratio;  ///< the median of first over second, turn by turn
    double least_ratio;
    double greatest_ratio;
};

/// Throws std::runtime_error if the two disagree.
Comparison compare(const Work& first, const Work& second, int repeats);

void print_heading(const std::string& title, const std::string& first, const std::string& second);
void print_row(const std::string& name, const Comparison& comparison);

/// Compares one thread with two. A second row has what the machine allows: two runs of `one` side by side.
void print_scaling(const std::string& name, const Work& one, const Work& two, int repeats);

void print_geometric_mean(const std::vector<double>& ratios);

double median(std::vector<double> values);

// The suites.
void overhead(const Options& options);
void vectors(const Options& options);
void threads(const Options& options);
void optimization(const Options& options);
void states(const Options& options);
void clique(const Options& options);
void estimates(const Options& options);
void exact_covers(const Options& options);
void sudokus(const Options& options);
void models(const Options& options);
void minizinc(const Options& options);
void tsptw(const Options& options);
void long_runs(const Options& options);
void ranks(const Options& options);
void simulation(const Options& options);
void queens_counting(const Options& options);
void gpu(const Options& options);
void queens_solving(const Options& options);
void growth(const Options& options);
void footprint(const Options& options);

}  // namespace backtrack::bench
