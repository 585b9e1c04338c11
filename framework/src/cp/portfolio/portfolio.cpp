// The searchers work for the same number of ticks, and then exchange what they have found, in the order of their
// numbers. To limits, progress and checkpoints all of that is one round.

#include "portfolio.hpp"

#include <deque>
#include <mutex>
#include <stdexcept>

#include "backtrack/detail/discredit.hpp"
#include "backtrack/detail/frontier/team.hpp"
#include "backtrack/detail/goals/undivided.hpp"
#include "backtrack/detail/parallel/machine.hpp"
#include "cp/model/verify.hpp"
#include "cp/solve/best.hpp"
#include "cp/solve/rounds.hpp"
#include "saved_state.hpp"

namespace backtrack::cp::detail {

namespace {

using backtrack::detail::Counters;
using backtrack::detail::Settings;

const std::vector<backtrack::detail::Label> no_pruners;

class PortfolioRound final : backtrack::detail::UndividedSearch,
                             backtrack::detail::RoundState,
                             backtrack::detail::SolutionExchange {
public:
    PortfolioRound(const Plan& plan, const Settings& settings, const SolveOptions& options,
                   const ReasonChecker& checker)
        : UndividedSearch(backtrack::detail::GoalKind::minimize, for_round(settings), no_pruners),
          settings_(settings),
          brief_{{plan.branching, {}, {}, plan.portfolio},
                 {plan.branching->for_learning()},
                 settings.seed.value_or(plan.recipe().seed),
                 [this] { return has_run_out(); },
                 checker},
          best_(plan.model(), settings, options),
          team_(settings.threads != 0 ? settings.threads : backtrack::detail::usable_cores()) {
        if (const std::optional<Value> limit = best_.limit()) {
            findings_.limit = std::min(brief_.sign() * *limit, Findings::no_limit);
        }
        if (settings.hooks.checkpoint) {
            round().parameters = {digest_of(plan.model()), static_cast<std::uint64_t>(findings_.limit)};
        }
        round().state = this;
        round().solutions = this;
    }

    Solved run() {
        backtrack::detail::Series series;
        const backtrack::detail::RunResult result = run_with_hooks(round());
        Statistics statistics = result.statistics;
        const std::vector<std::string>& groups = brief_.model().group_names;
        std::vector<std::uint64_t> failures(groups.size() + 1);
        std::uint64_t of_relaxation = 0;
        for (Searcher& searcher : searchers_) {
            of_relaxation += searcher.relaxation_failures();
            searcher.add_failures_to(failures);
            statistics.restarts += searcher.restarts();
        }
        failures.back() -= of_relaxation;
        for (std::size_t group = 0; group < failures.size(); ++group) {
            statistics.cuts.push_back({group < groups.size() ? groups[group] : "nogoods", failures[group]});
        }
        if (of_relaxation != 0) {
            statistics.cuts.push_back({"relaxation", of_relaxation});
        }
        statistics.nodes_per_depth.clear();
        series.add(statistics);
        return best_.conclude(findings_.is_exhausted ? Status::complete : best_.end().value_or(result.status), series);
    }

private:
    /// What it reports goes by solutions, and not by the round's own count of them.
    static Settings for_round(Settings settings) {
        settings.solution_limit = backtrack::detail::unlimited;
        settings.seed.reset();
        settings.switched_off = {};
        return settings;
    }

    bool is_interrupted() const { return settings_.stop && settings_.stop(); }

    bool has_run_out() const {
        return clock_.seconds() >= settings_.seconds || is_interrupted() ||
               (settings_.deadline && std::chrono::steady_clock::now() >= *settings_.deadline);
    }

    bool advance(std::uint64_t most_nodes, Counters& counters) override {
        // About a millisecond. Several searchers meet less often as they go on, since each waits for the slowest.
        constexpr std::uint64_t first_ticks = 200'000;
        constexpr std::uint64_t most_ticks = 1'500'000;
        constexpr std::uint64_t meetings_to_double = 16;
        if (searchers_.empty()) {
            for (unsigned number = 0; number < team_.size(); ++number) {
                searchers_.emplace_back(brief_, earlier_, number, team_.size());
            }
        }
        const std::size_t count = searchers_.size();
        const std::uint64_t ticks =
            count == 1 ? first_ticks
                       : std::min(first_ticks + first_ticks * meetings_++ / meetings_to_double, most_ticks);
        try {
            team_.run(best_.end() ? 0 : count, true, [&](std::size_t number, unsigned /*thread*/) {
                searchers_[number].findings = findings_;
                searchers_[number].run(ticks, most_nodes / count + (number < most_nodes % count ? 1 : 0));
            });
        } catch (const GaveUp&) {
            stop(is_interrupted() ? Status::interrupted : Status::time_limit);
        }
        exchange();
        std::uint64_t nodes = 0;
        std::ranges::for_each(searchers_, [&](const Searcher& searcher) { nodes += searcher.nodes(); });
        counters.nodes += nodes - std::exchange(nodes_, nodes);
        if (const std::optional<Status> end = best_.end(); end && !findings_.is_exhausted) {
            findings_.is_exhausted = end == Status::complete;
            if (!findings_.is_exhausted) {
                stop(*end);
            }
        }
        return !findings_.is_exhausted;
    }

    void exchange() {
        std::shared_ptr<const Assignment> found = findings_.best;
        for (Searcher& searcher : searchers_) {
            const Findings& own = searcher.findings;
            found = own.best && (!found || own.best->cost < found->cost) ? own.best : found;
            findings_.bound = std::max(findings_.bound, own.bound);
            findings_.is_exhausted = findings_.is_exhausted || own.is_exhausted;
            if (const Nogoods news = searcher.take_news(); !news.empty()) {
                std::ranges::for_each(
                    searchers_, [&](Searcher& other) { &other != &searcher ? other.received.append(news) : void(); });
            }
        }
        if (found != findings_.best) {
            if (!is_solution(brief_.model(), found->values)) {
                throw backtrack::detail::Discrediting<std::logic_error>(
                    "the search gave a solution that breaks a constraint. If the model has a propagator or a predicate "
                    "of "
                    "your own, it must keep no history; if not, this is a fault of the library");
            }
            take(found);
        }
        tell_bound();
    }

    void take(const std::shared_ptr<const Assignment>& found) {
        const bool has_objective = brief_.model().objective.has_value();
        findings_.take(found, has_objective);
        const bool is_of_walk = found->in_learning.empty() && (!searchers_.empty() || !brief_.is_free());
        best_.improve(brief_.sign() * found->cost, [plan = is_of_walk ? brief_.walk : brief_.learning, found] {
            return solution_showing(plan, found->values);
        });
        if (has_objective) {
            const std::scoped_lock lock(mutex_);
            best_objective_ = brief_.sign() * found->cost;
        }
    }

    void tell_bound() {
        if (const auto& objective = brief_.model().objective) {
            const Ranges& domain = brief_.model().variables[objective->variable].domain;
            const Value declared = domain.empty()         ? findings_.bound
                                   : objective->maximizes ? -domain.back().max
                                                          : domain.front().min;
            best_.prove(brief_.sign() * std::min(std::max(findings_.bound, declared), findings_.limit));
        }
    }

    std::optional<backtrack::detail::CostValue> best_cost() const override {
        const std::scoped_lock lock(mutex_);
        return best_objective_ ? std::optional(backtrack::detail::CostValue(*best_objective_)) : std::nullopt;
    }

    std::string save() override {
        SavedState state{findings_, best_.improvements(), earlier_};
        state.experience.runs += 1;
        std::ranges::for_each(searchers_, [&](const Searcher& searcher) { searcher.remember(state.experience); });
        return pack(state);
    }

    void restore(std::string_view bytes) override {
        SavedState state = unpack(bytes, brief_);
        if (state.findings.best) {
            take(state.findings.best);
        }
        best_.set_improvements(state.improvements);
        findings_.bound = state.findings.bound;
        findings_.is_exhausted = state.findings.is_exhausted;
        earlier_ = std::move(state.experience);
        tell_bound();
    }

    const Settings& settings_;
    backtrack::detail::Stopwatch clock_;
    Brief brief_;
    Best best_;
    Findings findings_;
    Experience earlier_;
    std::deque<Searcher> searchers_;
    backtrack::detail::Team team_;
    std::uint64_t meetings_ = 0;
    std::uint64_t nodes_ = 0;
    mutable std::mutex mutex_;  ///< guards what follows, which progress reads
    std::optional<Value> best_objective_;
};

}  // namespace

Solved solve_by_learning(const Tree& tree, const Settings& settings, const SolveOptions& options,
                         const ReasonChecker& checker) {
    return PortfolioRound(TreeAccess::plan(tree), settings, options, checker).run();
}

bool can_learn(const Tree& tree, const Settings& settings) {
    const auto& checkpoint = settings.hooks.checkpoint;
    return TreeAccess::plan(tree).portfolio->nogoods && settings.depth_limit == backtrack::detail::unlimited &&
           !settings.observer && !settings.hooks.cluster &&
           !(checkpoint && (checkpoint->is_shard() || checkpoint->lacks_states()));
}

Solved solve_tree(const Tree& tree, const Settings& settings, const SolveOptions& options, const FindFirst& find_first,
                  bool has_rules) {
    return !has_rules && can_learn(tree, settings) ? solve_by_learning(tree, settings, options)
                                                   : solve_in_rounds(tree, settings, options, find_first);
}

}  // namespace backtrack::cp::detail
