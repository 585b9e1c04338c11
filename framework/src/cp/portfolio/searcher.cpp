#include "searcher.hpp"

#include <algorithm>
#include <cmath>

#include "tuning.hpp"

namespace backtrack::cp::detail {

namespace {

using backtrack::detail::derive_seed;

bool is_walk(Part part) { return part >= Part::walk; }

/// It tells whether atoms that were saved mean the same in this network.
std::uint64_t digest_of(const Network& network) {
    std::uint64_t digest = derive_seed(network.clauses.size(), network.scopes.size());
    for (Index x = 0; x < network.root.size(); ++x) {
        const Variable& v = network.root[x];
        digest = derive_seed(digest ^ static_cast<std::uint64_t>(v.base),
                             static_cast<std::uint64_t>(v.max) + (v.is_small() ? v.bits : 0));
    }
    return digest;
}

/// A guess at the work of compiling a network.
double ticks_of_compiling(const ModelData& model) {
    constexpr double for_primitive = 300;
    constexpr double for_operand = 30;
    double ticks = 0;
    for (const Primitive& primitive : model.primitives) {
        ticks += for_primitive + for_operand * static_cast<double>(primitive.operands.size());
    }
    return ticks;
}

}  // namespace

Searcher::Searcher(const Brief& brief, const Experience& earlier, unsigned number, unsigned count)
    : brief_(brief),
      earlier_(earlier),
      number_(number),
      is_alone_(count == 1),
      seed_(number == 0 && earlier.runs == 0 ? brief.seed : derive_seed(brief.seed, earlier.runs << 16 | number)) {
    set_weights(count);
    // The second network is compiled only once the first has had as much time, by their weights, as that takes.
    const bool walks_first = share(Part::walk).weight > share(Part::own_search).weight && brief.model().hints.empty();
    const double compiling = std::max(ticks_of_compiling(brief.model()) - static_cast<double>(earlier.ticks), 0.0);
    for (std::size_t part = 1; part < part_count; ++part) {
        const bool is_second = is_walk(static_cast<Part>(part)) != walks_first;
        shares_[part].pass = is_second ? (compiling + 1) / std::max(shares_[part].weight, 1e-3) : 0;
    }
    for (const Part part : {Part::relaxation, Part::local_search}) {
        share(part).pass +=
            compiling / (brief.is_free() ? tuning::weight_of_activity
                                         : tuning::first_weight_of_learning);  // each first reads the whole model
    }
    share(Part::hints) = {.weight = brief.model().hints.empty() || number != 0 ? 0.0 : 1.0, .pass = -1};
    if (brief.seed != 0) {
        share(Part::own_search).pass += 1;
    }
}

void Searcher::set_weights(unsigned count) {
    const Portfolio& portfolio = brief_.portfolio();
    const bool has_phases = !brief_.walk.recipe().phases.empty();
    const bool walks = portfolio.walk && !portfolio.restarts && !portfolio.neighborhood;
    const bool is_weighed = std::ranges::any_of(
        brief_.walk.recipe().phases, [](const Phase& phase) { return phase.variable_choice == domain_over_weight; });
    if (!brief_.is_free() && number_ < 2) {
        // The first of two searchers walks, and the second learns.
        share(Part::walk).weight = walks && number_ == 0 ? 1 : 0;
        share(Part::restarting_walk).weight = walks && is_weighed && number_ == 0 ? 1 : 0;
        share(Part::own_search).weight = !walks || number_ == 1 ? 1 : count == 1 ? tuning::first_weight_of_learning : 0;
        const bool relaxes = portfolio.relaxation && has_simplex && brief_.model().objective && !portfolio.restarts &&
                             !portfolio.neighborhood;
        share(Part::relaxation).weight =
            relaxes && share(Part::own_search).weight > 0 ? tuning::weight_of_relaxed_own_search : 0;
        return;
    }
    const bool has_side_parts = count == 1 || number_ % 2 == 1;
    const double factor = count == 1 ? 1 : 1.5;
    share(Part::activity).weight = portfolio.activity ? tuning::weight_of_activity : 0;
    share(Part::neighborhoods).weight = portfolio.neighborhoods ? tuning::weight_of_neighborhoods : 0;
    share(Part::bound_probing).weight = portfolio.bound_probing ? tuning::weight_of_probing : 0;
    share(Part::prober).weight = portfolio.presolve && number_ == 0 ? tuning::weight_of_prober : 0;
    share(Part::relaxation).weight = portfolio.relaxation && has_simplex ? tuning::weight_of_relaxation : 0;
    share(Part::local_search).weight = portfolio.local_search && has_side_parts ? tuning::weight_of_local_search : 0;
    share(Part::cores).weight = portfolio.cores && has_side_parts ? tuning::weight_of_cores : 0;
    share(Part::own_search).weight =
        !portfolio.activity || (has_phases && has_side_parts) ? factor * tuning::weight_of_own_search : 0;
    share(Part::walk).weight =
        walks && has_phases && number_ == std::min(count - 1, 1U) ? factor * tuning::weight_of_walk : 0;
    share(Part::restarting_walk).weight = walks && has_side_parts ? factor * tuning::weight_of_restarting_walk : 0;
}

std::uint64_t Searcher::ticks() const {
    return (turns_ ? turns_->learner.ticks() : 0) + (walkers_[0] ? walkers_[0]->ticks : 0) +
           (walkers_[1] ? walkers_[1]->ticks : 0);
}

std::uint64_t Searcher::nodes() const {
    return (turns_ ? turns_->nodes : 0) + (walkers_[0] ? walkers_[0]->nodes : 0) +
           (walkers_[1] ? walkers_[1]->nodes : 0);
}

std::uint64_t Searcher::restarts() const {
    const bool counts_turns =
        turns_ && (brief_.is_free() || brief_.portfolio().restarts || brief_.portfolio().neighborhood);
    return (counts_turns ? turns_->restarts : 0) + (walkers_[1] ? walkers_[1]->restart_count - 1 : 0);
}

void Searcher::add_failures_to(std::vector<std::uint64_t>& by_group) {
    if (turns_) {
        std::ranges::transform(by_group, turns_->learner.failures_by_group, by_group.begin(), std::plus());
    }
    for (std::optional<Walker>& walker : walkers_) {
        if (walker) {
            walker->add_failures_to(by_group);
        }
    }
}

double Searcher::weight_of(Part part) {
    const Share& own = share(part);
    if (findings.best ? part == Part::local_search : part == Part::neighborhoods || part == Part::bound_probing) {
        return 0;
    }
    const double weight = own.weight * (turns_ ? turns_->worth_of(part) : part == Part::cores ? 0 : 1);
    if (part == Part::own_search && !brief_.is_free() && weight > 0 && weight < 1) {
        const double doublings = std::floor(static_cast<double>(ticks() + earlier_.ticks) / tuning::ticks_of_doubling);
        return std::min(weight * std::exp2(doublings), tuning::last_weight_of_learning);
    }
    return weight * (1 + (brief_.is_free() ? tuning::bonus_for_success : 0) * own.success / (1 + own.success));
}

Part Searcher::choose_part() {
    std::optional<Part> chosen;
    for (std::size_t each = 0; each < part_count; ++each) {
        const auto part = static_cast<Part>(each);
        if (weight_of(part) == 0) {
            share(part).pass = std::max(share(part).pass, pass_);  // so that it has nothing to catch up with later
        } else if (!chosen || share(part).pass < share(*chosen).pass) {
            chosen = part;
        }
    }
    pass_ = share(*chosen).pass;
    return *chosen;
}

void Searcher::begin_turn() {
    const Part part = choose_part();
    if (is_walk(part)) {
        std::optional<Walker>& walker = walkers_[part == Part::walk ? 0 : 1];
        if (!walker) {
            walker.emplace(brief_, part != Part::walk, part == Part::walk ? brief_.seed : seed_,
                           part == Part::walk ? earlier_.position : std::vector<Move>());
        }
        constexpr std::uint64_t least_turn = 50'000;
        constexpr std::uint64_t turns_in_all_time = 100;
        end_of_walk_ = walker->ticks + least_turn + ticks() / turns_in_all_time;
    } else {
        if (!turns_) {
            turns_.emplace(brief_, seed_, number_);
            turns_->learner.shares = !is_alone_;
            if (!earlier_.nogoods.empty() && earlier_.network_digest == digest_of(turns_->network)) {
                received.append(earlier_.nogoods);
            }
        }
        const Store& store = turns_->learner.store();
        const auto fits = [&](const Atom& atom) {
            return atom.variable() < store.size() &&
                   store[atom.variable()].is_small() == (atom.kind() == Atom::Kind::within);
        };
        received.for_each([&](std::span<const Atom> clause, std::uint16_t glue) {
            if (std::ranges::all_of(clause, fits)) {
                turns_->learner.require(clause, glue);
            }
        });
        received.clear();
        turns_->begin(part, findings);
        share(Part::hints).weight = 0;
    }
    part_ = part;
}

void Searcher::run(std::uint64_t more_ticks, std::uint64_t most_nodes) {
    // A walk's ticks pass quicker, and one that does nothing else should not wait for the other searchers.
    const bool only_walks = share(Part::own_search).weight + share(Part::activity).weight == 0;
    const std::uint64_t last_tick = ticks() + more_ticks + (only_walks ? more_ticks / 2 : 0);
    const std::uint64_t last_node = nodes() + std::min(most_nodes, UINT64_MAX - nodes());
    if (turns_) {
        turns_->adopt(findings);
    } else if (only_walks) {
        received.clear();
    }
    while (!findings.is_exhausted && ticks() < last_tick && nodes() < last_node) {
        const std::uint64_t before = ticks();
        if (!part_) {
            begin_turn();
        }
        const Part part = *part_;
        const Assignment* const best = findings.best.get();
        const Value bound = findings.bound;
        const std::uint64_t left = last_tick - std::min(last_tick, ticks()) + 1;
        bool is_over = false;
        if (is_walk(part)) {
            Walker& walker = *walkers_[part == Part::walk ? 0 : 1];
            walker.run(std::min(end_of_walk_, walker.ticks + left), walker.nodes + (last_node - nodes()), findings);
            is_over = walker.ticks >= end_of_walk_;
        } else {
            is_over = turns_->run(turns_->learner.ticks() + left, turns_->nodes + (last_node - nodes()), findings);
        }
        const auto spent = static_cast<double>(ticks() - before + 1);
        Share& own = share(part);
        own.pass += spent / std::max(weight_of(part), 1e-3);
        constexpr double spans_in_all_time =
            20;  // a success is mostly forgotten after one such span of a part's own work
        own.success /= 1 + spent * spans_in_all_time / static_cast<double>(ticks() + 1'000'000);
        part_ = is_over ? std::nullopt : part_;
        if (findings.best && part != Part::relaxation) {
            const auto closed =
                static_cast<double>(findings.bound - bound) / static_cast<double>(findings.limit - bound);
            own.success += std::min(closed / tuning::gap_like_solution, 1.0);
        }
        if (findings.best.get() != best) {
            own.success += 1;
            if (is_alone_) {
                return;
            }
        }
    }
}

void Searcher::remember(Experience& experience) const {
    constexpr std::size_t most_saved_atoms = 2'000'000;
    if (walkers_[0]) {
        experience.position = walkers_[0]->position();
    }
    if (turns_ && number_ == (brief_.is_free() || is_alone_ || !brief_.portfolio().walk ? 0 : 1)) {
        experience.network_digest = digest_of(turns_->network);
        experience.nogoods = turns_->learner.knowledge(most_saved_atoms);
    }
    experience.ticks = std::max(experience.ticks, earlier_.ticks + ticks());
}

}  // namespace backtrack::cp::detail
