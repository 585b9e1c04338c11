#include "best.hpp"

#include <stdexcept>
#include <utility>

#include "cp/search/node.hpp"
#include "cp/store/domain.hpp"
#include "cp/unbounded/unbounded.hpp"

namespace backtrack::cp::detail {

using backtrack::detail::Sense;

Solution solution_with(Plan plan, std::span<const Value> values) {
    Solution solution{{}, TreeAccess::make(std::move(plan)).root()};
    if (!TreeAccess::node(solution.state).assign(values)) {
        throw std::runtime_error("a solution from a checkpoint or another process is none of this model");
    }
    return solution;
}

Solution solution_showing(Plan plan, std::span<const Value> values) {
    plan.variation.stages = std::make_shared<const std::vector<Stage>>();
    Solution solution{{}, TreeAccess::make(std::move(plan)).root()};
    Node& node = TreeAccess::node(solution.state);
    for (std::size_t variable = 0; variable < values.size(); ++variable) {
        Domain(node.store, node.network.views[variable]).fix(values[variable]);
    }
    node.store.agenda.clear();
    return solution;
}

Best::Best(const ModelData& model, const backtrack::detail::Settings& settings, const SolveOptions& options)
    : model_(model),
      solution_limit_(settings.solution_limit),
      incumbent_(model.objective && model.objective->maximizes ? Sense::maximize : Sense::minimize, options,
                 settings.costs),
      shows_solutions_(options.on_improvement) {
    if (!model.objective && (limit() || incumbent_.gap() != 0 || options.on_improvement)) {
        throw std::invalid_argument("the model has no objective, so it takes no cost to beat, gap or improvements");
    }
}

std::optional<Value> Best::limit() const {
    const std::optional<Value> cost = incumbent_.strict_threshold().cost;
    return cost ? std::optional(clamped(*cost)) : std::nullopt;
}

std::optional<Decision> Best::bound_to_improve(Value step) const {
    if (!limit()) {
        return std::nullopt;
    }
    const auto [objective, maximizes] = *model_.objective;
    return Decision{
        {objective}, maximizes ? Relation::at_least : Relation::at_most, *limit() + (maximizes ? step : -step)};
}

void Best::improve(Solution solution) {
    if (model_.objective) {
        incumbent_.announce(solution, solution.state[{model_.objective->variable}]);
    }
    solution_ = std::move(solution);
    ++improvements_;
}

void Best::improve(Value objective, std::function<Solution()> make) {
    if (shows_solutions_) {
        return improve(make());
    }
    if (model_.objective) {
        incumbent_.announce(objective);
    }
    make_solution_ = std::move(make);
    ++improvements_;
}

void Best::prove(Value cost) { bound_ = bound_ && is_better(incumbent_.sense(), cost, *bound_) ? bound_ : cost; }

std::optional<Status> Best::end() const {
    if (!solution_ && !make_solution_) {
        return std::nullopt;
    }
    if (!model_.objective || (bound_ && !is_better(incumbent_.sense(), *bound_, *limit()))) {
        return Status::complete;
    }
    if (bound_ && static_cast<long double>(magnitude(*limit() - *bound_)) <=
                      incumbent_.gap() * static_cast<long double>(magnitude(*limit()))) {
        return Status::gap_limit;
    }
    return improvements_ >= solution_limit_ ? std::optional(Status::solution_limit) : std::nullopt;
}

Solved Best::conclude(Status status, backtrack::detail::Series& series) {
    if (make_solution_) {
        solution_ = make_solution_();
    }
    Optimum<Solution, Value> found{.cost = solution_ ? limit() : std::nullopt, .bound = bound_};
    const bool is_proof = status == Status::complete && (model_.objective || !solution_);
    if (is_proof && is_refuted_by_search(model_, limit())) {
        found.bound = found.cost;
    } else if (is_proof || (bound_ && !is_refuted_by_search(model_, bound_))) {
        found.bound.reset();
        status = is_proof || status == Status::gap_limit ? Status::truncated : status;
    }
    found.solution = std::move(solution_);
    return series.outcome(std::move(found), status);
}

}  // namespace backtrack::cp::detail
