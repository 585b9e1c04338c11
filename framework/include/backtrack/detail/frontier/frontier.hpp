// What breadth-first search, the beam and A* have in common: a batch of open nodes is expanded, and their children are
// stored unless they are dominated. Threads first divide the parents among them, and then the children, by key.
// Children with one key always meet their store in the order of their parents and ranks, so no result depends on the
// threads.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/detail/frontier/guides.hpp"
#include "backtrack/detail/frontier/node_store.hpp"
#include "backtrack/detail/frontier/replay.hpp"
#include "backtrack/detail/frontier/team.hpp"
#include "backtrack/detail/goals/objective.hpp"
#include "backtrack/detail/self_checks/history.hpp"
#include "backtrack/detail/tables/table_rule.hpp"

namespace backtrack::detail {

/// With `MixesDepths`, a batch may have nodes of any depth. Otherwise it is part of one layer.
template <class M, class F, class Guide, bool MixesDepths>
class Frontier {
public:
    using State = typename M::State;
    using Priority = typename Guide::Priority;
    using Node = FrontierNode<State, Priority>;
    using C = typename Objective<M, F>::C;

    [[gnu::cold]] Frontier(Objective<M, F>& objective, const Settings& settings)
        : team(settings.threads),
          trail(settings.seed),
          stores(std::min(settings.threads, most_stores)),
          objective_(objective),
          model_(objective.model),
          settings_(settings),
          sense_(objective.incumbent.sense()),
          memory_(settings.memory),
          contexts_(settings.threads),
          chunks_(settings.threads == 1 ? 1 : 8 * std::size_t{settings.threads}) {
        if constexpr (Guide::table == Role::dominance) {
            // The guide asks the bound itself, so that it is not asked twice.
            bound_rule_ = first_rule_of(model_.labels, bound_part<M>);
            settings_.switched_off.insert(*bound_rule_);
        }
        if constexpr (M::has(Guide::table)) {
            table_.emplace(model_, settings);
            has_key_ = table_->is_on();
        }
        for (Chunk& chunk : chunks_) {
            chunk.by_store.resize(stores.size());
        }
    }

    bool has_key() const { return has_key_; }
    bool is_better(const Priority& one, const Priority& other) const { return detail::is_better(sense_, one, other); }
    bool can_improve(const Priority& priority) { return Bounds(bounds_, 0).can_improve(priority); }
    bool has_new_solution() const { return found_.has_value(); }
    std::uint32_t depth_of(const Node& node) const {
        return node.origin.parent == Origin::no_parent ? 0 : depths_[node.origin.parent] + 1;
    }

    /// Forgets all nodes.
    [[gnu::cold]] void start_round() {
        trail.clear();
        depths_.truncate(0);
        for (NodeStore<Node>& store : stores) {
            store.restart();
        }
        heed_incumbent();
    }

    /// Unless the rules cut it.
    [[gnu::cold]] void store_root() {
        Context& context = context_of(0);
        const State root = model_.problem->root();
        if (!context.expander.rules.rejects(root, 0)) {
            consider(context, chunks_.front(), 0, root, {}, 0);
        }
        store_children(1, false);
    }

    /// The parents are in the trail from number `first` on. `depth` is theirs, unless depths are mixed.
    [[gnu::noinline]] void expand(std::span<Node* const> parents, std::uint32_t first, std::uint64_t depth) {
        if constexpr (MixesDepths) {
            for (const Node* parent : parents) {
                depths_.push_back(depth_of(*parent));
            }
        }
        children_depth_ = depth + 1;
        if constexpr (HasRulesOnStates<M> || HasRulesOnMoves<M>) {
            if (rule_checks_.passes(parents.size())) {
                rule_checks_.take([&] {
                    expand_twice(model_, settings_, parents.front()->state, MixesDepths ? depths_[first] : depth);
                });
            }
        }
        const bool worth_sharing = static_cast<double>(parents.size()) * seconds_per_node_ > least_seconds_shared;
        const std::size_t count = worth_sharing ? std::min(chunks_.size(), parents.size()) : 1;
        const Stopwatch clock;
        team.run(count, worth_sharing, [&](std::size_t chunk, unsigned thread) {
            const std::size_t from = parents.size() * chunk / count;
            const std::size_t end = parents.size() * (chunk + 1) / count;
            expand_chunk(context_of(thread), chunk, parents.subspan(from, end - from),
                         first + static_cast<std::uint32_t>(from), depth);
        });
        store_children(count, worth_sharing);
        seconds_per_node_ = clock.seconds() * (worth_sharing ? team.size() : 1) / static_cast<double>(parents.size());
    }

    /// How many parents make a good batch: few enough that their children stay in the cache and the limits are soon
    /// seen, and enough that threads seldom wait for each other.
    std::size_t good_batch() const {
        const double seconds = team.size() == 1 ? 4e-5 : 4e-4 * team.size();
        return static_cast<std::size_t>(
            std::clamp(seconds / seconds_per_node_, 1.0 * team.size(), 2048.0 * team.size()));
    }

    /// Passes on the best solution since the last call. Only now does it narrow what is looked for.
    void offer_solution(Counters& counters) {
        if (found_) {
            objective_.incumbent.adopt(trail.path(found_->origin));
            set_threshold({sense_, std::exchange(found_, std::nullopt)->cost});
            counters.solutions += 1;
        }
    }

    /// Saves the trail, the origins of the `waiting` nodes, and the solution that is yet to be offered.
    [[gnu::cold]] void save(std::vector<Origin> waiting, NumberPacker& out) const {
        std::ranges::sort(waiting, {}, &Origin::order);
        trail.save(waiting, out);
        out.add(found_ ? trail.path(found_->origin).size() + 1 : 0);
        out.add(found_ ? found_->origin.parent : 0);
        out.add(found_ ? found_->origin.rank : 0);
    }

    /// Into a round that has just started. The nodes of the trail are shown to `see(number, node)`, and stored if it
    /// returns true. Then `before_waiting()` is called, and the waiting nodes are stored.
    template <class See, class Call>
    [[gnu::cold]] void restore(NumberUnpacker& in, const See& see, const Call& before_waiting) {
        const std::vector<Origin> origins = trail.restore(in);
        Context& context = context_of(0);
        replay(model_, settings_, origins, [&](std::uint32_t number, const State& state, std::uint64_t depth) {
            Node node{state, context.guide(state, depth), origins[number]};
            if (number == trail.size() || number % 1024 == 0 || (!MixesDepths && depth != children_depth_)) {
                store_children(1, false);
            }
            children_depth_ = depth;
            if (number == trail.size()) {
                before_waiting();
            }
            if (MixesDepths && number < trail.size()) {
                depths_.push_back(static_cast<std::uint32_t>(depth));
            }
            if (number >= trail.size() || see(number, node)) {
                enlist(chunks_.front(), number, std::move(node));
            }
        });
        store_children(1, false);
        if (origins.size() == trail.size()) {
            before_waiting();
        }
        for (NodeStore<Node>& store : stores) {
            store.take_hits();
        }
        const auto depth = in.take<std::size_t>();
        const Origin origin{in.take<std::uint32_t>(), in.take<std::uint32_t>()};
        if (depth != 0) {
            require_sound(origin.parent < trail.size() || origin.parent == Origin::no_parent);
            found_ = {objective_.cost_of(solution_at(model_, settings_, trail.path(origin)).state, depth - 1), origin};
        }
    }

    /// Looks only for solutions that beat the best so far, which a checkpoint may have brought.
    [[gnu::cold]] void heed_incumbent() { set_threshold(objective_.incumbent.strict_threshold()); }

    [[gnu::cold]] Priority priority_at(const Path& path) {
        return context_of(0).guide(Expander<M>(model_, settings_).replay(path).state, path.size());
    }

    bool is_full() const { return is_full_; }

    /// Sees whether the nodes, with `more` bytes that the caller holds, pass the memory limit.
    [[gnu::noinline]] void check_memory(std::size_t more) {
        std::uint64_t bytes = more + trail.bytes() + depths_.bytes();
        std::uint64_t entries = 0;
        for (const NodeStore<Node>& store : stores) {
            bytes += store.bytes();
            entries += store.entries();
        }
        most_entries_ = std::max(most_entries_, entries);
        most_bytes_ = std::max(most_bytes_, bytes);
        is_full_ = memory_.clamp(bytes) != bytes;
    }

    /// Once the search is over; see `CutSamples::check`.
    [[gnu::cold]] void check_cuts(const Settings& settings, const Statistics& work) {
        cut_samples_.check(model_, settings, objective_.incumbent.window(), work, objective_.beats_limit());
    }

    void count_bound_cuts(std::uint64_t cuts) { bound_cuts_ += cuts; }

    [[gnu::cold]] void flush_counters(Counters& counters) {
        for (const std::unique_ptr<Context>& context : contexts_) {
            if (context) {
                RuleEvaluator<M>& rules = context->expander.rules;
                rules.flush_cuts(counters.cuts);
                counters.next_depth =
                    std::min(counters.next_depth, std::exchange(rules.bound_state.next_depth, unlimited));
                bound_cuts_ += std::exchange(context->bound_cuts, 0);
            }
        }
        if (ReadsDepthLeft<typename M::Problem> && settings_.depth_limit != unlimited) {
            counters.next_depth =
                std::min(counters.next_depth, settings_.depth_limit + 1);  // moves may have been left out
        }
        if (bound_rule_) {
            Counters::add(counters.cuts, *bound_rule_, std::exchange(bound_cuts_, 0));
        }
        for (std::size_t store = 0; has_key_ && store < stores.size(); ++store) {
            Counters::add(counters.cuts, table_rule(), stores[store].take_hits());
        }
    }

    [[gnu::cold]] TableStatistics statistics(const Counters& counters) const {
        return {has_key_ ? model_.labels[table_rule()].name : "frontier", has_key_ ? counters.cuts[table_rule()] : 0,
                most_entries_, most_bytes_};
    }

    Team team;
    Trail trail;
    std::vector<NodeStore<Node>> stores;  ///< each has the nodes of some keys

private:
    static constexpr unsigned most_stores = 64;
    static constexpr double least_seconds_shared = 1e-5;

    struct alignas(128) Context {
        Expander<M> expander;
        Guide guide;
        std::uint64_t bound_cuts = 0;
    };

    struct Candidate {
        Node node;
        std::uint64_t hash;
    };

    struct FoundSolution {
        C cost;
        Origin origin;
    };

    /// What some consecutive parents gave.
    struct alignas(128) Chunk {
        struct alignas(64) Children {
            std::vector<Candidate> list;
        };
        std::vector<Children> by_store;
        std::optional<FoundSolution> found;
    };

    std::size_t table_rule() const { return first_rule_of(model_.labels, M::find(Guide::table)); }

    [[gnu::noinline]] Context& context_of(unsigned thread) {
        if (!contexts_[thread]) {
            contexts_[thread].reset(new Context{{model_, settings_}, {model_, settings_}});
        }
        contexts_[thread]->expander.rules.bound_state.costs = bounds_.costs;
        return *contexts_[thread];
    }

    void set_threshold(const Threshold<C>& threshold) {
        threshold_ = threshold;
        bounds_.costs = objective_.incumbent.window_of(threshold);
    }

    [[gnu::hot, gnu::flatten, gnu::noinline]] void expand_chunk(Context& context, std::size_t place,
                                                                std::span<Node* const> parents, std::uint32_t number,
                                                                std::uint64_t depth) {
        Chunk& chunk = chunks_[place];
        for (std::size_t index = 0; index < parents.size(); ++index, ++number) {
            const auto* const later =
                reinterpret_cast<const std::byte*>(parents[std::min(index + 4, parents.size() - 1)]);
            for (std::size_t offset = 0; offset < std::min<std::size_t>(sizeof(Node), 256); offset += 64) {
                __builtin_prefetch(later + offset);
            }
            __builtin_prefetch(later + sizeof(Node) - 1);
            const NodeContext node{MixesDepths ? depths_[number] : depth, {trail.seed(number), 0}};
            const auto visit = [&](const typename Expander<M>::Child& child) {
                consider(context, chunk, place, child.state, {number, static_cast<std::uint32_t>(child.rank)},
                         node.depth + 1);
            };
            if (!context.expander.children(parents[index]->state, node, visit, 0, UINT32_MAX)) [[unlikely]] {
                throw std::bad_alloc();  // a rank would not fit
            }
        }
    }

    void consider(Context& context, Chunk& chunk, std::size_t place, const State& state, Origin origin,
                  std::uint64_t depth) {
        const Priority priority = context.guide(state, depth);
        if (!Bounds(context.expander.rules.bound_state, depth).can_improve(priority)) {
            ++context.bound_cuts;
            return;
        }
        if (model_.problem->is_solution(state)) {
            const C cost = objective_.cost_of(state, depth);
            require_within_bound(cost, priority);
            keep_better(chunk.found, {cost, origin});
        }
        enlist(chunk, place, {state, priority, origin});
    }

    void enlist(Chunk& chunk, std::size_t place, Node&& node) {
        std::uint64_t hash = 0;
        std::size_t store = 0;
        if constexpr (M::has(Guide::table)) {
            hash = has_key_ ? hash_key(table_->key(node.state)) : 0;
        }
        if (stores.size() != 1) {
            store = has_key_ ? (hash & UINT32_MAX) * stores.size() >> 32 : place % stores.size();
        }
        std::vector<Candidate>& list = chunk.by_store[store].list;
        if (list.size() == list.capacity()) [[unlikely]] {
            make_room(list);
        }
        if (stores.size() != 1) {
            // Another core read this memory last, and is slow to give it up.
            __builtin_prefetch(list.data() + std::min(list.size() + 8, list.capacity() - 1), 1);
        }
        list.push_back({std::move(node), hash});
    }

    [[gnu::noinline]] void require_within_bound(const CostValue& cost, const CostValue& bound) const {
        const long double least = oriented(sense_, bound).parts[0];
        if (oriented(sense_, cost).parts[0] < least - rounding_slack(least) - 1e-6L * __builtin_fabsl(least)) {
            throw std::logic_error(
                "a solution is better than its own bound: minimize needs a lower bound on the whole cost, and maximize "
                "an upper one");
        }
    }

    /// A node's moves may have no end.
    [[gnu::cold, gnu::noinline]] void make_room(std::vector<Candidate>& list) const {
        const std::uint64_t bytes =
            list.size() * (sizeof(Candidate) + (list.empty() ? 0 : heap_bytes(list.back().node.state)));
        if (bytes > (1 << 20) && memory_.clamp(bytes) != bytes) {
            throw std::bad_alloc();
        }
        list.reserve(2 * list.size() + 16);
    }

    void keep_better(std::optional<FoundSolution>& kept, const FoundSolution& other) const {
        if (kept ? detail::is_better(sense_, other.cost, kept->cost) : threshold_.admits(other.cost)) {
            kept = other;
        }
    }

    void store_children(std::size_t count, bool worth_sharing) {
        for (std::size_t chunk = 0; chunk < count; ++chunk) {
            if (const std::optional<FoundSolution> found = std::exchange(chunks_[chunk].found, std::nullopt)) {
                keep_better(found_, *found);
            }
        }
        team.run(stores.size(), worth_sharing, [this, count](std::size_t store, unsigned /*thread*/) {
            for (std::size_t chunk = 0; chunk < count; ++chunk) {
                store_list(chunks_[chunk].by_store[store].list, stores[store]);
            }
        });
    }

    [[gnu::hot, gnu::flatten, gnu::noinline]] void store_list(std::vector<Candidate>& list, NodeStore<Node>& store) {
        constexpr std::size_t ahead = 8;
        const std::span<Candidate> candidates = list;
        for (std::size_t index = 0; index < candidates.size(); ++index) {
            Candidate& candidate = candidates[index];
            if constexpr (M::has(Guide::table)) {
                if (has_key_) {
                    store.prefetch_slot(candidates[std::min(index + 2 * ahead, candidates.size() - 1)].hash);
                    store.prefetch_node(candidates[std::min(index + ahead, candidates.size() - 1)].hash);
                    const auto has_its_key = [&](const Node& other) {
                        return table_->key(other.state) == table_->key(candidate.node.state);
                    };
                    const auto is_no_worse = [this](const Node& one, const Node& other) {
                        return dominates(one, other);
                    };
                    if (!store.add(std::move(candidate.node), candidate.hash, has_its_key, is_no_worse) &&
                        store.cut_samples.passes(1)) [[unlikely]] {
                        cut_samples_.keep(store.cut_samples, candidate.node.state,
                                          MixesDepths ? depth_of(candidate.node) : children_depth_);
                    }
                    continue;
                }
            }
            store.add(std::move(candidate.node));
        }
        list.clear();
    }

    // In layers, a node that is stored already is never deeper than one that comes.
    bool dominates(const Node& one, const Node& other) const {
        const bool depth_matters = MixesDepths && (Objective<M, F>::counts_moves || settings_.depth_limit != unlimited);
        return table_->dominates(one.state, other.state) && (!depth_matters || depth_of(one) <= depth_of(other));
    }

    Objective<M, F>& objective_;
    const M& model_;
    Settings settings_;
    Sense sense_;
    MemoryLimit memory_;
    OptionalTable<M, Guide::table, TableRule> table_;
    bool has_key_ = false;
    bool is_full_ = false;
    std::optional<std::size_t> bound_rule_;
    Threshold<C> threshold_{};
    BoundState bounds_;
    std::optional<FoundSolution> found_;              ///< the best that has not been offered yet
    BlockArray<std::uint32_t> depths_;                ///< by number in the trail, where depths are mixed
    std::vector<std::unique_ptr<Context>> contexts_;  ///< by thread
    std::vector<Chunk> chunks_;
    double seconds_per_node_ = 1e-6;    ///< of one thread, in the last batch
    std::uint64_t children_depth_ = 0;  ///< in the last batch, unless depths are mixed
    CutSamples<M, Guide::table> cut_samples_;
    SampleSchedule rule_checks_{4, 1 << 16};  ///< in parents
    std::uint64_t bound_cuts_ = 0;
    std::uint64_t most_entries_ = 0;
    std::uint64_t most_bytes_ = 0;
};

}  // namespace backtrack::detail
