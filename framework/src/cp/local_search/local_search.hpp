#pragma once

// Looks for a first solution by changing one variable of a whole assignment at a time. Constraints that stay broken
// gain weight, until mending them is worth breaking others (Morris, 1993; Luteberget and Sartor, 2023). It knows sums,
// clauses and `all_different`, and ignores the rest, so what it finds is only a suggestion.

#include <cstdint>
#include <vector>

#include "backtrack/detail/random.hpp"
#include "cp/compile/operands.hpp"

namespace backtrack::cp::detail {

class LocalSearch {
public:
    /// It starts from `start`, by variable, as far as `root` has those values. `root` must outlive it.
    LocalSearch(const ModelData& model, const Views& views, const Store& root, std::vector<Value> start,
                std::uint64_t seed);

    /// Works until `ticks` reach `until`, or nothing is broken. True if it has met an assignment that breaks fewer
    /// constraints than any before.
    bool run(std::uint64_t until);

    /// That assignment, by variable.
    const std::vector<Value>& best() const { return best_; }

    std::uint64_t ticks_since_best() const { return ticks - ticks_at_best_; }

    /// Whether it has mended all that it knows.
    bool is_done() const { return broken_.empty(); }

    std::size_t ignored = 0;  ///< primitives
    std::uint64_t ticks = 0;

private:
    struct Summand {
        Index variable;
        Value coefficient;
    };

    /// A sum, with its constant, is compared with 0 if `condition` has the value `when`.
    struct Rule {
        Operation operation;
        Index condition = 0;
        Value when = 0;
        std::uint32_t first_summand = 0;
        std::uint32_t summand_count = 0;
        Value total = 0;
        float unit = 1;  ///< of an excess
        float weight = 1;
        std::uint32_t place = absent;  ///< in `broken_`
    };

    /// A variable's part in a rule. Under `all_different` it is the place in `rules_` of its value 0, where there is a
    /// rule for each value, whose total is 1 less than the number of its takers.
    struct Use {
        Value rule;
        Value coefficient;  ///< 0 for the condition
        bool is_by_value = false;
    };

    struct Step {
        Index variable = 0;
        Value value = 0;
        double gain = 0;
    };

    static constexpr std::uint32_t absent = ~std::uint32_t{0};

    bool add_sum(const LinearComparison& sum, Index condition, Value when);
    bool add_primitive(const Primitive& primitive, const Views& views);
    bool add_all_different(const Views& array);
    static float cost_of(const Rule& rule, Value total, Value condition);
    void update(std::uint32_t rule);
    void consider(Index x, Value value, Step& best);
    void consider_any_value(Index x, Step& best);
    Step best_step_for(std::uint32_t rule);
    void take(const Step& step);

    const Store& root_;
    backtrack::detail::Random random_;
    std::vector<Value> values_;
    std::vector<Value> best_;
    std::vector<Index> changed_since_best_;
    std::size_t fewest_broken_ = SIZE_MAX;
    std::uint64_t ticks_at_best_ = 0;
    std::size_t raises_ = 0;  ///< of weights, since they last faded
    std::vector<Rule> rules_;
    std::vector<Summand> summands_;  ///< under `all_different`, the coefficient is as in `Use::rule`
    std::vector<std::vector<Use>> uses_;
    std::vector<std::uint32_t> broken_;
};

}  // namespace backtrack::cp::detail
