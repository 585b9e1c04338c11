#pragma once

// Which parts of the best solution are kept while the rest is searched again.

#include <cstdint>
#include <span>
#include <vector>

#include "backtrack/detail/random.hpp"
#include "cp/store/network.hpp"

namespace backtrack::cp::detail {

class Neighborhoods {
public:
    enum class End {
        improved,
        exhausted,  ///< it had nothing better, so the next of its kind is larger
        given_up,   ///< it was too hard, so the next is smaller
    };

    /// `variables` are those that make a solution, in the model's order.
    Neighborhoods(const Network& network, std::vector<Index> variables, std::uint64_t seed);

    /// The variables that keep their values in `best`, in the order in which to fix them.
    std::vector<Index> next(std::span<const Value> best);

    /// How the search of the last one ended.
    void report(End end, std::uint64_t ticks);

private:
    /// How the variables that may change are chosen.
    enum class Shape {
        scattered,
        stretches,  ///< neighbours in the model's order, such as a row of a matrix
        by_value,   ///< those with values near each other, such as the tasks of some hours
        connected,  ///< those that share constraints
    };

    struct Kind {
        Shape shape;
        bool keeps_orders;    ///< of two variables that are kept, only which is less is fixed
        double share = 0.15;  ///< of the variables, that may change
        double success = 1;
        double pass = 0;  ///< its ticks, each divided by its weight at the time; the least goes next
    };

    /// A variable with two values that compares two others.
    struct Order {
        Index variable;
        Index one;
        Index other;
    };

    void free_connected(std::size_t count);
    void link(const Network& network);

    std::vector<Index> variables_;
    backtrack::detail::Random random_;
    std::vector<Order> orders_;
    std::vector<Kind> kinds_;
    std::size_t last_ = 0;
    std::vector<std::uint8_t> is_free_;       ///< by variable of the store
    std::vector<std::uint8_t> is_listed_;     ///< in `variables_`
    std::vector<std::uint8_t> is_ordered_;    ///< by one of `orders_`
    std::vector<std::uint32_t> link_starts_;  ///< by variable, into `links_`
    std::vector<Index> links_;                ///< some variables that each shares a constraint with
};

}  // namespace backtrack::cp::detail
