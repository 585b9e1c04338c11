#pragma once

// FlatZinc, the format into which MiniZinc flattens a model. docs/minizinc.md says what is read.

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/cp/model.hpp"

namespace backtrack::flatzinc {

/// A variable or an array that a solution shows.
struct Output {
    std::string name;
    std::vector<cp::IntVar> variables{};
    std::vector<cp::Range> index_sets{};  ///< empty unless it is an array
    bool is_boolean = false;
    std::vector<cp::Value> denominators{};  ///< empty unless it is of floats: each is its variable over one of these
};

/// Where a constraint comes from.
struct Origin {
    std::uint32_t line = 0;  ///< of the FlatZinc
    std::uint32_t name = 0;  ///< 1 more than its place in `FlatModel::names`, or 0 for none
};

struct FlatModel {
    cp::Model model{};
    std::vector<cp::Phase> phases{};  ///< of its search annotations
    cp::Portfolio portfolio{};        ///< with its restarts and its neighbourhood
    std::vector<Output> outputs{};
    std::optional<cp::IntVar> objective{};
    std::vector<std::string> notes{};  ///< for the user: what was passed over
    std::vector<Origin> origins{};     ///< of each constraint, in the order in which they were posted
    std::vector<std::string> names{};

    /// An objective with decimals is `objective` over this.
    cp::Value objective_denominator = 1;

    /// The model's own search, or free search if it has none.
    cp::Tree tree(std::uint64_t seed = 0) const {
        return (phases.empty() ? model.free_search({}, seed) : model.branch(phases, seed)).with(portfolio);
    }

    /// For `cp::ExplainOptions`: the name that its author gave a constraint, or else its line in the model, or else its
    /// line in the FlatZinc. It is empty for one that only defines a Boolean which MiniZinc has introduced.
    std::string origin_of(std::size_t earlier) const {
        const Origin origin = origins.at(earlier);
        return origin.name != 0 ? names[origin.name - 1] : "line " + std::to_string(origin.line);
    }

    /// A line for each output, such as "x = array1d(1..2, [3, 4]);", with no line feed after the last.
    std::string show(const cp::State& solution) const;
};

/// The float that a value stands for, where it has a denominator.
inline double as_float(cp::Value value, cp::Value denominator) {
    return static_cast<double>(static_cast<long double>(value) / static_cast<long double>(denominator));
}

/// Which constraints make up one pruner.
enum class Grouping {
    by_name,  ///< those with the same name in the model, as far as there are few names; the others by kind
    by_kind,  ///< those of one predicate, such as `int_lin_le`
};

/// Throws InputError, with the line. `encoding` is as for `text::LineReader`.
FlatModel read_flatzinc(std::istream& input, std::string_view encoding = {}, Grouping grouping = Grouping::by_name);

}  // namespace backtrack::flatzinc
