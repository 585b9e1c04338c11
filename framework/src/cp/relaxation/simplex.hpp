#pragma once

// A library's dual simplex method, in floating point. It minimises, and starts each time from its last basis.

#include <memory>
#include <span>
#include <vector>

namespace backtrack::cp::detail {

class Simplex {
public:
    enum class End { optimal, cut_off, infeasible, unfinished };

    struct Interval {
        double min;
        double max;
    };

    /// The entries of row `i` are those from `starts[i]` up to the next start.
    struct Rows {
        std::vector<Interval> bounds;
        std::vector<int> starts{0};
        std::vector<int> columns;
        std::vector<double> entries;
    };

    virtual ~Simplex() = default;

    virtual void add_columns(std::span<const Interval> bounds, std::span<const double> costs) = 0;
    virtual void add_rows(const Rows& rows) = 0;
    virtual void remove_rows(std::span<const int> rows) = 0;
    virtual void set_bounds(int column, Interval bounds) = 0;

    /// Makes at most about `most_steps`, and stops once the optimum is known to be above `cutoff`.
    virtual End solve(int most_steps, double cutoff) = 0;

    // About the last `solve`.

    virtual int steps() const = 0;
    virtual std::size_t size_of_factors() const = 0;  ///< of the basis, in entries
    virtual std::span<const double> values() const = 0;
    virtual bool is_binding(int row) const = 0;

    /// By row. A positive one goes with the row's least value.
    virtual std::span<const double> duals() const = 0;

    /// By row, and with either sign: the multiples that add up to a contradiction. Empty if it has none to show.
    virtual std::vector<double> proof_of_infeasibility() const = 0;

    /// After an optimum, for each place of the basis: its column, or a greater number for a row's slack.
    virtual std::vector<int> basis() = 0;

    /// By row: the multiples whose sum has the basic variable of `place`, and no other.
    virtual std::vector<double> isolating_multiples(int place) = 0;
};

/// Whether the library was built with a simplex method.
extern const bool has_simplex;

/// It needs `has_simplex`.
std::unique_ptr<Simplex> make_simplex();

}  // namespace backtrack::cp::detail
