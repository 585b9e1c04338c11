#pragma once

// The part of a linear program that the simplex method is given: the rows that have lately mattered, and their columns.
// It scales them, and undoes that for what it gives back.

#include <cmath>
#include <memory>
#include <vector>

#include "row_sum.hpp"
#include "simplex.hpp"

namespace backtrack::cp::detail {

class ActiveRows {
public:
    /// `program` must outlive it, and may gain rows. `sign` is -1 if its objective is to be as great as it can.
    ActiveRows(const LinearProgram& program, Value sign);

    /// Whether the last optimum is still one.
    bool read_bounds(const Store& store);

    /// Works for at most about `most_ticks`.
    Simplex::End solve(std::uint64_t most_ticks);

    /// Adds the rows that `values` break the most. False if they break none. It first gives values from `store` to the
    /// columns that are in no active row.
    bool add_broken_rows(const Store& store);

    /// Removes the rows that have not been binding in the last so many solves.
    void remove_idle_rows(std::uint64_t solves);

    // After `solve`.

    /// The multiples of rows whose sum bounds the objective, or else shows that there is no solution.
    Multiples bounding_multiples() const;
    Multiples contradicting_multiples() const;

    /// For up to `most` basic columns, those furthest from a whole number: multiples whose sum has no other.
    std::vector<Multiples> isolating_multiples(std::size_t most);

    /// How far `values` are on the wrong side of `row`, with all columns at a like scale.
    double distance_from(const Row& row) const;

    const std::vector<ColumnIndex>& columns() const { return columns_; }
    std::vector<std::uint32_t> binding_rows() const;

    /// The later rows of the program are cuts.
    std::size_t model_row_count() const { return model_row_count_; }

    /// Whether the last `solve` gave up for another reason than its ticks.
    bool is_stuck() const { return is_stuck_; }

    std::vector<double> values;  ///< by column of the program
    std::uint64_t ticks = 0;

private:
    struct RowState {
        double scale = 0;  ///< what it is divided by; 0 while it is not active
        std::uint64_t last_binding = 0;
    };

    double unit_of(ColumnIndex column) const;
    Simplex::Interval scaled(ColumnIndex column, Range bounds) const;
    double cutoff() const;
    std::uint64_t ticks_of_change() const;
    void activate(const std::vector<std::uint32_t>& rows);
    Multiples unscaled(std::span<const double> by_place, double sign) const;

    const LinearProgram& program_;
    std::size_t model_row_count_ = program_.rows.size();
    Value sign_;
    std::unique_ptr<Simplex> simplex_ = make_simplex();
    std::vector<ColumnIndex> columns_;  ///< by place in the simplex
    std::vector<Range> bounds_;         ///< likewise
    std::vector<int> places_;           ///< by column; -1 if it is not in the simplex
    std::vector<std::uint32_t> rows_;   ///< by place in the simplex
    std::vector<RowState> states_;      ///< by row
    std::size_t term_count_ = 0;        ///< of the active rows
    std::uint64_t ticks_of_step_;       ///< of the simplex, lately
    std::uint64_t solves_ = 0;
    bool is_solved_ = false;
    bool is_stuck_ = false;
};

/// How far `value` is from the nearest whole number. Up to `rounding_noise` counts as not at all.
inline double fraction_of(double value) { return std::abs(value - std::nearbyint(value)); }
inline constexpr double rounding_noise = 1e-5;

}  // namespace backtrack::cp::detail
