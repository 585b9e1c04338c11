#pragma once

// The two questions that a pruner may ask about the search around it.

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <limits>
#include <utility>

namespace backtrack {

/// A cost, or a bound on one: an integer within the range of int64_t, a float or a double.
template <class T>
concept Cost = (std::integral<T> && !std::same_as<T, bool> && sizeof(T) <= sizeof(std::int64_t)) ||
               std::same_as<T, float> || std::same_as<T, double>;

namespace detail {

inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

/// The costs still worth finding, both ends included. It is kept as integers and as reals, so that one walk
/// serves every type of cost and both directions.
struct CostWindow {
    std::int64_t flip = 0;  ///< all ones when maximising: flipping every bit reverses the order of integers
    std::int64_t worst_integer = std::numeric_limits<std::int64_t>::max();  ///< flipped
    double least_real = -std::numeric_limits<double>::infinity();
    double greatest_real = std::numeric_limits<double>::infinity();
};

/// A walk's side of `Bounds`.
struct BoundState {
    CostWindow costs;
    std::uint64_t depth_limit = unlimited;
    std::uint64_t next_depth = unlimited;  ///< the least depth limit that would have let the walk go further

    void needs_depth(std::uint64_t depth) { next_depth = std::min(next_depth, depth); }
};

}  // namespace detail

/// The optional last parameter of a pruner. The best cost and the depth left stay hidden, so that ties break the
/// same way on any number of threads, and a cut by the depth limit is not taken for a dead end.
class Bounds {
public:
    Bounds(detail::BoundState& bound_state, std::uint64_t depth) : bound_state_(&bound_state), depth_(depth) {}

    /// Whether a solution that costs `bound` would be kept. Pass a lower bound under `minimize` and an upper bound
    /// under `maximize`. Under other goals it is true.
    template <Cost Bound>
    bool can_improve(Bound bound) const {
        const detail::CostWindow& costs = bound_state_->costs;
        if constexpr (std::integral<Bound>) {
            const std::int64_t value =
                std::in_range<std::int64_t>(+bound) ? static_cast<std::int64_t>(bound) : INT64_MAX;
            return (value ^ costs.flip) <= costs.worst_integer;
        } else {
            return !(bound > costs.greatest_real) && !(bound < costs.least_real);
        }
    }

    /// Whether the depth limit allows `moves` more moves from the state that the pruner was given.
    template <std::integral Integer>
    bool can_finish_in(Integer moves) const {
        const std::uint64_t more = moves > 0 ? static_cast<std::uint64_t>(moves) : 0;
        const std::uint64_t depth = depth_ + std::min(more, detail::unlimited / 2);
        if (depth <= bound_state_->depth_limit) {
            return true;
        }
        bound_state_->needs_depth(depth);
        return false;
    }

private:
    detail::BoundState* bound_state_;
    std::uint64_t depth_;
};

}  // namespace backtrack
