#pragma once

// Rows are added up here, exactly. Their multiples come from floating point and are first rounded to whole numbers, so
// an error in one can make the sum weaker, but never wrong.

#include <vector>

#include "cp/learning/derived_sum.hpp"
#include "linear_program.hpp"

namespace backtrack::cp::detail {

struct Multiple {
    std::uint32_t row;
    double factor;
};

using Multiples = std::vector<Multiple>;

class RowSum {
public:
    struct WholeMultiple {
        std::uint32_t row;
        Value factor;
    };

    /// `program` must outlive it.
    explicit RowSum(const LinearProgram& program)
        : program_(program),
          coefficients_(program.columns.size()),
          is_used_(program.columns.size()),
          is_priced_(is_used_) {}

    /// Begins again with the sum of the rows' left sides, times any one positive number that keeps all below 2^110.
    void assign(const Multiples& multiples);

    void negate();

    /// That the sum is at most what the rows' bounds add up to, as a constraint on the variables of `store`.
    DerivedSum as_constraint(const Store& store, const Journal& journal);

    const std::vector<WholeMultiple>& rows() const { return rows_; }
    const std::vector<ColumnIndex>& columns() const { return columns_; }
    Wide coefficient(ColumnIndex column) const { return coefficients_[column]; }

    std::uint64_t ticks = 0;

private:
    const LinearProgram& program_;
    std::vector<WholeMultiple> rows_;
    std::vector<ColumnIndex> columns_;  ///< those that the rows have
    std::vector<Wide> coefficients_;    ///< by column
    std::vector<std::uint8_t> is_used_;
    std::vector<std::uint8_t> is_priced_;  ///< by a variable's first indicator
};

}  // namespace backtrack::cp::detail
