#include "walker.hpp"

#include <numeric>

#include "backtrack/detail/walk/walk.hpp"
#include "cp/search/node.hpp"
#include "cp/search/weights.hpp"
#include "cp/solve/luby.hpp"

namespace backtrack::cp::detail {

struct Walker::Descent {
    using TreeModel = backtrack::detail::Model<Tree>;

    explicit Descent(Plan plan)
        : model{backtrack::detail::Shared<const Tree>(new Tree(TreeAccess::make(std::move(plan)))), {}, {}} {
        walk.seek({});
    }

    const Node& node() { return TreeAccess::node(walk.state()); }

    TreeModel model;
    backtrack::detail::Settings settings;
    backtrack::detail::Walk<TreeModel, false> walk{model, settings};
};

Walker::Walker(const Brief& brief, bool restarts, std::uint64_t seed, std::vector<Move> guide)
    : brief_(brief),
      network_(brief.walk.branching->network(brief.gives_up)),
      restarts_(restarts),
      seed_(seed),
      guide_(std::move(guide)),
      failures_(no_failures(network_)),
      failures_by_group_(brief.model().group_names.size() + 1) {
    // A propagator runs about as often as it has variables. A costly one waits for the others, and so runs less.
    constexpr std::uint64_t changes_for_costly_run = 4;
    std::uint64_t runs = 1;
    for (std::uint32_t slot = 0; slot < network_.propagators.size(); ++slot) {
        const std::uint64_t own =
            network_.scope_size(slot) / (network_.costs[slot / 64] == Cost::high ? changes_for_costly_run : 1);
        ticks_of_run_ += network_.ticks_of_run(slot) * own;
        runs += own;
    }
    ticks_of_run_ = 1 + ticks_of_run_ / runs / 2;
}

Walker::~Walker() = default;

std::vector<Move> Walker::position() const {
    return descent_ && descent_->node().top().guide_at >= guide_.size() ? descent_->node().telling_moves() : guide_;
}

void Walker::collect_failures() {
    for (std::uint32_t slot = 0; slot < failures_.by_slot.size(); ++slot) {
        failures_by_group_[std::min<std::size_t>(network_.groups[slot], failures_by_group_.size() - 1)] +=
            failures_.by_slot[slot];
    }
    failures_ = no_failures(network_);
}

void Walker::add_failures_to(std::vector<std::uint64_t>& by_group) {
    collect_failures();
    std::ranges::transform(by_group, failures_by_group_, by_group.begin(), std::plus());
}

void Walker::begin(const Findings& findings) {
    constexpr std::uint64_t least_restart = 100;  // nodes, besides two for each variable
    const std::size_t size = network_.root.size();
    if (restarts_ && nodes >= nodes_at_restart_) {
        add_to_weights(weights_, network_, failures_);
        collect_failures();
        nodes_at_restart_ = nodes + luby(++restart_count) * (least_restart + 2 * size);
        guide_.clear();
        stages_ = nullptr;
    } else {
        guide_ = position();
    }
    descent_.reset();
    if (!stages_) {
        stages_ = make_stages(brief_.walk.recipe(), network_, {false, restarts_, weights_});
        ticks += 4 * network_.scopes.size();
    }
    Plan plan{brief_.walk.branching,
              {.stages = stages_, .guide = guide_, .failures = &failures_, .answers_for_bounds = true}};
    plan.variation.seed = restarts_ ? backtrack::detail::derive_seed(seed_, restart_count) : seed_;
    if (limit_ = findings.limit; limit_ != Findings::no_limit) {
        plan.variation.bound = {{brief_.model().objective->variable},
                                brief_.sign() > 0 ? Relation::at_most : Relation::at_least,
                                brief_.sign() * (limit_ - 1)};
    }
    if (restarts_ && findings.best) {
        std::vector<Value> preferred(size);
        for (std::size_t variable = 0; variable < network_.views.size(); ++variable) {
            preferred[network_.views[variable].variable] =
                findings.best->values[variable] - network_.views[variable].offset;
        }
        plan.variation.preferred = share(std::move(preferred));
    }
    descent_ = std::make_unique<Descent>(std::move(plan));
    ticks += 2 * size;
}

void Walker::run(std::uint64_t until, std::uint64_t most_nodes, Findings& findings) {
    constexpr std::uint64_t ticks_of_step = 10;
    constexpr std::uint64_t ticks_of_change = 3;
    constexpr std::uint64_t most_steps = 256;  // between two looks at the ticks
    for (std::uint64_t steps = 1; ticks < until && nodes < most_nodes;) {
        if (!descent_ || limit_ != findings.limit || (restarts_ && nodes >= nodes_at_restart_)) {
            begin(findings);
        }
        const Store& before = descent_->node().store;
        const std::uint64_t runs = before.runs;
        const std::uint32_t changes = before.changes();
        const backtrack::detail::StepResult done = descent_->walk.run(std::min(steps, most_nodes - nodes), 1);
        const Store& store = descent_->node().store;
        const std::uint64_t work = 1 + ticks_of_step * done.steps + ticks_of_change * (store.changes() - changes) +
                                   ticks_of_run_ * (store.runs - runs);
        ticks += work;
        nodes += done.nodes;
        if (done.solutions != 0) {
            findings.take(assignment_in(brief_, network_, store), brief_.model().objective.has_value());
            return;
        }
        if (done.finished) {
            findings.is_exhausted = true;
            return;
        }
        steps = std::clamp<std::uint64_t>(ticks < until ? (until - ticks) * steps / work / 2 : 1, 1,
                                          std::min(2 * steps, most_steps));
    }
}

}  // namespace backtrack::cp::detail
