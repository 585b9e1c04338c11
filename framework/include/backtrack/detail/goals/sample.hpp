#pragma once

// Uniform samples. The solutions are counted, some numbers below the count are drawn, and the solutions with those
// places in depth-first order are looked up. So no result depends on the threads, or on how they are looked up.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "backtrack/detail/goals/count.hpp"
#include "backtrack/detail/goals/visit.hpp"
#include "backtrack/detail/self_checks/mistakes.hpp"

namespace backtrack::detail {

/// Independent, uniform choices among `total` solutions.
struct Draws {
    Draws(const BigCount& total, std::size_t count, std::uint64_t seed);

    std::vector<BigCount> places;    ///< each that was drawn, in rising order
    std::vector<std::size_t> order;  ///< of each draw, its index in `places`

    /// `found` has the solution of each of `places`.
    template <class Found>
    std::vector<Found> arrange(const std::vector<const Found*>& found) const {
        std::vector<Found> solutions;
        solutions.reserve(order.size());
        for (const std::size_t index : order) {
            solutions.push_back(*found[index]);
        }
        return solutions;
    }
};

/// Counts by walking, and notes where slices begin. It then walks again from the last note before each place. A slice
/// of its workers has the first path of its interval as `found`, and as `results` the solution that ends its budget.
class WalkingSampler : public Goal {
public:
    std::optional<Status> accept(Slice& slice, StopSignal& stop_signal) final;

protected:
    /// The results for each place, after the count, whose `result` it updates. They are of no use unless that is then
    /// exhausted.
    std::vector<std::unique_ptr<SliceResults>> look_up(const Draws& draws, const Settings& settings, RunResult& result);

private:
    struct Note {
        Path start;
        std::uint64_t solutions_before;
    };

    std::vector<Note> notes_;
    std::uint64_t solutions_ = 0;
    std::uint64_t slices_ = 0;
    std::uint64_t slices_per_note_ = 1;
};

template <class M>
class SampleGoal final : public WalkingSampler {
public:
    using Found = FoundIn<M>;

    SampleGoal(const M& model, const Settings& settings) : model_(model), settings_(settings) {}

    std::unique_ptr<Worker> make_worker() override { return make_walk_worker(model_, settings_, Collector{}); }

    [[gnu::cold]] Outcome<std::vector<Found>> run(std::size_t count, std::uint64_t seed) {
        RunResult result = run_round(model_, {*this, settings_, model_.labels});
        const Draws draws(is_exhausted(result.status) ? result.counters.exact_solutions() : 0, count, seed);
        const std::vector<std::unique_ptr<SliceResults>> kept = look_up(draws, settings_, result);
        if (!is_exhausted(result.status)) {
            return {{}, result.status, std::move(result.statistics)};
        }
        std::vector<const Found*> found;
        found.reserve(kept.size());
        for (const std::unique_ptr<SliceResults>& each : kept) {
            found.push_back(&static_cast<const Kept&>(*each).solution);
        }
        return {draws.arrange(found), result.status, std::move(result.statistics)};
    }

private:
    struct Kept final : SliceResults {
        explicit Kept(Found&& found) : solution(std::move(found)) {}
        Found solution;
    };

    struct Collector {
        void begin(const Interval& interval, Slice& slice) { slice.found = interval.next; }

        template <class W>
        bool advance(W& walk, std::uint64_t steps, const Budget& room, Slice& slice) {
            const StepResult result = walk.run(steps, room.solutions);
            slice.counters.nodes += result.nodes;
            slice.counters.solutions += result.solutions;
            if (result.solutions == room.solutions) {
                slice.results = make_unique_as<SliceResults, Kept>(walk.solution());
            }
            return !result.finished;
        }
    };

    const M& model_;
    const Settings& settings_;
};

/// Counts with a table, and then goes down to the drawn places by the counts of the children.
template <class M>
class TableSampler {
public:
    using Found = FoundIn<M>;

    TableSampler(const M& model, const Settings& settings)
        : model_(model),
          settings_(settings),
          goal_(model, settings),
          expander_(model, settings),
          rule_(model, settings) {}

    [[gnu::cold]] Outcome<std::vector<Found>> run(std::size_t count, std::uint64_t seed) {
        RunResult result = goal_.run();
        const Draws draws(is_exhausted(result.status) ? result.counters.exact_solutions() : 0, count, seed);
        if (!draws.places.empty()) {
            descend(draws.places);
        }
        if (stop_signal_.raised() || !is_exhausted(result.status)) {
            return {{}, stop_signal_.raised() ? stop_signal_.reason() : result.status, std::move(result.statistics)};
        }
        std::vector<const Found*> found(draws.places.size());
        for (std::size_t index = 0; index < found_.size(); ++index) {
            found[found_[index].first] = &found_[index].second;
        }
        if (found_.size() != found.size()) {
            throw TableMisleads(model_.labels[rule_.rule()].name, "counts solutions that are not there");
        }
        return {draws.arrange(found), result.status, std::move(result.statistics)};
    }

private:
    using State = typename M::State;
    using Child = typename Expander<M>::Child;

    /// A node, with the drawn places from `first` to `end` at or below it.
    struct Open {
        Found node;
        NodeContext context;
        BigCount solutions_before;
        std::size_t first;
        std::size_t end;
    };

    void descend(const std::vector<BigCount>& places) {
        StableStack<Open> open;
        open.push(Open{{{}, model_.problem->root()}, expander_.root(), 0, 0, places.size()});
        while (open.size() != 0 && !stop_signal_.check(stop_signal_.seconds())) {
            Open at = std::move(open.back());
            open.pop();
            if (model_.problem->is_solution(at.node.state)) {
                if (places[at.first] == at.solutions_before) {
                    found_.push(std::pair(at.first++, at.node));
                }
                at.solutions_before += 1;
            }
            expander_.children(at.node.state, at.context, [&](const Child& child) {
                if (at.first == at.end) {
                    return;
                }
                const BigCount before = at.solutions_before;
                const std::size_t first = at.first;
                at.solutions_before += count_from(child.state, child.context.depth);
                while (at.first != at.end && places[at.first] < at.solutions_before) {
                    ++at.first;
                }
                if (at.first != first) {
                    open.push(Open{{at.node.moves, child.state}, child.context, before, first, at.first});
                    open.back().node.moves.push_back(child.move);
                }
            });
        }
    }

    /// The table has neither leaves nor what it had no room for, so this counts down to the states that it has.
    BigCount count_from(const State& start, std::uint64_t start_depth) {
        BigCount total;
        StableStack<std::pair<State, std::uint64_t>> open;
        const auto see = [&](const State& state, std::uint64_t depth) {
            const std::uint64_t left = settings_.depth_limit == unlimited ? 0 : settings_.depth_limit - depth;
            const typename TableRule<M, Role::memo>::Key key = rule_.key(state);
            if (BigCount known; goal_.table().look_up(key, left, hash_key(key, left), known)) {
                total += known;
            } else {
                total += model_.problem->is_solution(state) ? 1 : 0;
                open.push(std::pair(state, depth));
            }
        };
        see(start, start_depth);
        for (std::uint64_t steps = 1;
             open.size() != 0 && (steps % 64 != 0 || !stop_signal_.check(stop_signal_.seconds())); ++steps) {
            auto [state, depth] = std::move(open.back());
            open.pop();
            counter_.children(state, {depth}, [&](const Child& child) { see(child.state, child.context.depth); });
        }
        return total;
    }

    const M& model_;
    const Settings& settings_;
    StopSignal stop_signal_{settings_};
    CountGoal<M, true> goal_;
    Expander<M> expander_;
    Expander<M> counter_{model_, settings_};  ///< works while `expander_` is among its moves
    TableRule<M, Role::memo> rule_;
    StableStack<std::pair<std::size_t, Found>> found_;  ///< with their indices among the places
};

template <class M>
Outcome<std::vector<FoundIn<M>>> sample(const M& model, Settings settings, std::size_t count, std::uint64_t seed) {
    // Each solution must have a path of its own.
    if (!settings.representatives) {
        settings.switched_off |= rules_with(model.labels, Role::symmetry);
    }
    settings.representatives = true;
    if constexpr (M::has(Role::memo)) {
        if (TableRule<M, Role::memo>(model, settings).is_on()) {
            return TableSampler<M>(model, settings).run(count, seed);
        }
    }
    return SampleGoal<M>(model, settings).run(count, seed);
}

}  // namespace backtrack::detail
