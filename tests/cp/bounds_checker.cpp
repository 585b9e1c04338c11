#include "bounds_checker.hpp"

#include <algorithm>
#include <numeric>

#include "cp/model/verify.hpp"
#include "cp/portfolio/turns.hpp"
#include "cp/relaxation/linearize.hpp"
#include "reason_checker.hpp"
#include "support/catch.hpp"

namespace cp_test {

namespace {

namespace cp = backtrack::cp;
namespace inner = cp::detail;
using cp::Value;
using inner::Atom;
using inner::Learner;
using Solutions = std::vector<std::vector<Value>>;

inner::Brief brief_for(const cp::Model& model) {
    const inner::Plan plan = inner::TreeAccess::plan(model.free_search());
    return {plan, {plan.branching->for_learning()}, 0, {}, {}};
}

/// From a search in which the relaxation propagates, cuts and decides, and each solution that is found is forbidden.
Solutions solutions_with_relaxation(const cp::Model& model, const cp::Variables& variables) {
    const inner::Brief brief = brief_for(model);
    const inner::Network& network = brief.learning.branching->network();
    Learner learner(network, std::vector<double>(network.root.size()), brief.checker);
    learner.failures_by_group.resize(1);
    inner::Decider decider(brief, network, 0);
    std::optional<inner::Relaxation> relaxation;
    Solutions found;
    for (Learner::End end{}; (end = learner.propagate(UINT64_MAX)) != Learner::End::refuted;) {
        if (end == Learner::End::learnt) {
            continue;
        }
        if (!relaxation) {
            relaxation.emplace(linearize(brief.model(), {}, network, learner.store(), {}), brief.sign());
            relaxation->begin_turn();
        }
        if (relaxation->propagate(learner)) {
            continue;
        }
        std::optional<Atom> decision = relaxation->decide(learner, {});
        if (decision = decision ? decision : decider.by_activity(learner); decision) {
            const bool is_fixing = decision->kind() == Atom::Kind::equal;
            learner.decide(is_fixing ? *inner::Decider::towards(learner.store(), decision->variable(), decision->value)
                                     : *decision);
            continue;
        }
        found.push_back(forbid_solution(learner, network, variables));
        relaxation->begin_turn();
    }
    std::ranges::sort(found);
    return found;
}

/// With turns of `part` for as long as it has any worth, and then by activity.
std::optional<Value> optimum_by(inner::Part part, const inner::Brief& brief) {
    inner::LearningTurns turns(brief, 0, 0);
    inner::Findings findings;
    while (!findings.is_exhausted) {
        const bool is_over = turns.worth_of(part) == 0 || (part == inner::Part::local_search && turns.restarts > 1);
        turns.begin(is_over ? inner::Part::activity : part, findings);
        turns.run(UINT64_MAX, UINT64_MAX, findings);
        REQUIRE((!findings.best || is_solution(brief.model(), findings.best->values)));
    }
    REQUIRE((!findings.best || findings.bound <= findings.best->cost));
    return findings.best ? std::optional(findings.best->cost) : std::nullopt;
}

}  // namespace

void check_bounds(cp::Model model, const cp::Variables& variables, const Solutions& solutions, std::uint64_t seed) {
    constexpr std::size_t most_listed = 30;
    backtrack::detail::Random random(seed);
    const Value greatest = std::array<Value, 4>{1, 2, 30, 1'000'000'000}.at(random.below(4));
    std::vector<Value> weights;
    cp::Expression cost;
    for (const cp::IntVar each : variables) {
        cost += weights.emplace_back(static_cast<Value>(random.below(2 * greatest + 1)) - greatest) * each;
    }
    const auto cost_of = [&](const std::vector<Value>& values) {
        return std::inner_product(values.begin(), values.end(), weights.begin(), Value{0});
    };
    random.below(2) == 0 ? model.minimize(cost) : model.maximize(-cost);

    std::vector<Value> costs;
    std::ranges::transform(solutions, std::back_inserter(costs), cost_of);
    std::ranges::sort(costs);
    const std::optional<Value> optimum = costs.empty() ? std::nullopt : std::optional(costs[0]);
    const inner::Brief brief = brief_for(model);
    for (const inner::Part part :
         {inner::Part::relaxation, inner::Part::cores, inner::Part::prober, inner::Part::local_search}) {
        CAPTURE(static_cast<int>(part));
        REQUIRE(optimum_by(part, brief) == optimum);
    }

    const Value limit = costs.empty() ? 0 : costs[random.below(std::min(costs.size(), most_listed))];
    model.post(cost <= limit);
    Solutions within;
    std::ranges::copy_if(solutions, std::back_inserter(within),
                         [&](const auto& each) { return cost_of(each) <= limit; });
    REQUIRE((solutions_with_relaxation(model, variables) == within));
}

}  // namespace cp_test
