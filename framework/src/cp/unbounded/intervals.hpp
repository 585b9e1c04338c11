#pragma once

// Bounds that hold in every solution over all the integers, and so may be infinite. The store's propagators cannot give
// those, since they start from artificial bounds. These rules are far weaker: they need only show that a bound exists.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

#include "cp/model/model_data.hpp"

namespace backtrack::cp::detail {

/// As the `max` of a range, or negated as its `min`, it stands for no bound.
inline constexpr Value infinity = 4 * value_limit;

inline bool is_searched(Range range) { return range.min >= -searched_limit && range.max <= searched_limit; }
inline Value farthest_from_zero(Range range) { return std::max(magnitude(range.min), magnitude(range.max)); }

/// The sum of `terms` and `constant` is at most 0, or is 0.
struct LinearRow {
    std::vector<std::pair<std::int32_t, Wide>> terms;  ///< variables with their coefficients
    Wide constant = 0;
    bool is_equation = false;
};

class Intervals {
public:
    /// The model must outlive it.
    explicit Intervals(const ModelData& model);

    /// There is no solution.
    bool has_failed() const { return has_failed_; }

    Range operator[](std::int32_t variable) const { return ranges_[variable]; }
    Range of(Operand operand) const;

    void keep(Operand operand, Range range);
    void propagate();

    /// Those of the model's linear comparisons that are known to hold.
    std::vector<LinearRow> rows() const;

    /// Takes in rows that follow from the others, and propagates.
    void add(std::vector<LinearRow> rows);

    /// If `variable` cannot be within `tried`, keeps it within `rest`.
    void rule_out(std::int32_t variable, Range tried, Range rest);

private:
    enum class Truth { open, holds, fails };

    Truth truth_of(Condition condition) const;
    void require(Condition condition);
    bool may_hold(const LinearRow& row) const;
    void narrow(const LinearRow& row);
    void narrow_comparison(const Primitive& primitive);
    void narrow_member(const Primitive& primitive);
    void narrow_arithmetic(const Primitive& primitive);
    void narrow_choice(const Primitive& primitive);
    void narrow_clause(const Primitive& primitive);
    void narrow(const Primitive& primitive);
    void wake(std::size_t constraint);

    const ModelData& model_;
    std::vector<LinearRow> derived_;  ///< they are numbered on from the primitives
    std::vector<Range> ranges_;
    std::vector<std::vector<std::size_t>> watchers_;  ///< by variable
    std::deque<std::size_t> waiting_;
    std::vector<bool> is_waiting_;
    std::vector<std::pair<std::int32_t, Range>> trail_;
    std::vector<std::uint8_t> changes_;  ///< by variable, since the trail was empty
    std::int64_t effort_left_;
    bool has_failed_ = false;
};

}  // namespace backtrack::cp::detail
