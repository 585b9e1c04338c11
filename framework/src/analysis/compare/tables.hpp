#pragma once

// A comparison as tables of words, which text, Markdown and HTML all show.

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "backtrack/analysis/compare.hpp"

namespace backtrack::analysis::detail {

struct Table {
    std::string title;
    std::size_t left_columns = 1;  ///< the others are numbers, aligned right
    std::vector<std::string> header{};
    std::vector<std::vector<std::string>> rows{};
    std::vector<std::string> notes{};
    bool ends_with_list = false;  ///< the last column is of words, with a semicolon between two entries
};

/// "arrays without columns".
std::string name_of(const Measurement& row);

/// Every pruner that is on in some row.
std::vector<std::string> pruner_columns(std::span<const Comparison> comparisons);

/// Every row's name, once.
std::vector<std::string> row_names(std::span<const Comparison> comparisons);

/// The index of `name`, which must be there.
std::size_t place_among(const std::vector<std::string>& names, const std::string& name);

/// Null if the comparison has no such row.
const Measurement* find_row(const Comparison& comparison, const std::string& name);

/// A `narrow` one is for a terminal, and leaves out the spread.
Table results_table(const Comparison& comparison, bool narrow = false);

/// Sentences on the baseline's rounds, and on what saved most.
std::vector<std::string> summary_of(const Comparison& comparison);

/// Whether the comparisons are under different depth limits.
bool are_by_depth(std::span<const Comparison> comparisons);

/// Each row's time on each instance, or its nodes on the last level under each depth limit.
Table growth_table(std::span<const Comparison> comparisons);

std::string to_html(std::span<const Comparison> comparisons);

}  // namespace backtrack::analysis::detail
