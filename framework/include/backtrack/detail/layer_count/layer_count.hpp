#pragma once

// A memoised count that goes forward: it expands the states of one depth, merges their children by key, and drops the
// layer. Threads first divide the parents among them, and then the children, by key.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/frontier/replay.hpp"
#include "backtrack/detail/frontier/team.hpp"
#include "backtrack/detail/goals/run_round.hpp"
#include "backtrack/detail/goals/undivided.hpp"
#include "backtrack/detail/layer_count/layer_merger.hpp"
#include "backtrack/detail/layer_count/sharing_choice.hpp"
#include "backtrack/detail/self_checks/history.hpp"
#include "backtrack/detail/tables/memo_hook.hpp"

namespace backtrack::detail {

template <class M>
class LayerCount final : public ResumableSearch {
public:
    /// Unless it `insists`, it gives up where a table is better.
    [[gnu::cold]] LayerCount(const M& model, const Settings& settings, bool insists)
        : ResumableSearch(GoalKind::count, settings, model.labels),
          model_(model),
          settings_(settings),
          table_(model, settings),
          insists_(insists),
          is_saved_(settings.hooks.checkpoint != nullptr),
          memory_(settings.memory),
          team_(settings.threads),
          parts_(std::min(settings.threads, most_parts)),
          chunks_(settings.threads == 1 ? 1 : 4 * std::size_t{settings.threads}),
          expanders_(settings.threads) {
        for (Chunk& chunk : chunks_) {
            chunk.by_part.resize(parts_.size());
        }
    }

    [[gnu::cold]] RunResult run() {
        constexpr std::uint64_t layers_in_fingerprint = 2;
        round().parameters = {layers_in_fingerprint};
        RunResult result = run_round(model_, std::move(round()));
        result.counters.solutions = 0;
        result.counters.big_solutions = 0;
        result.counters.add_solutions(total_);
        result.statistics.table = {model_.labels[table_.rule()].name, result.counters.cuts[table_.rule()],
                                   most_entries_, most_bytes_};
        return result;
    }

    /// After `run`: the count is then still to be made, with a table.
    bool has_given_up() const { return phase_ == Phase::given_up; }

private:
    using State = typename M::State;
    using Key = typename TableRule<M, Role::memo>::Key;
    using Merger = LayerMerger<Key, State>;
    using Entry = typename Merger::Entry;
    using Child = typename Merger::Child;

    /// Checkpoints hold these as numbers.
    enum class Phase : std::uint8_t { at_root, going, done, given_up };

    static constexpr unsigned most_parts = 64;
    static constexpr std::size_t least_trail_limit = 1 << 20;

    /// Some of the keys. `layers[depth % 2]` has those at that depth.
    struct alignas(128) Part {
        Layer<Key, State> layers[2];
        Merger merger;
        KeySample sample;
        SampleSchedule key_checks{1, 1 << 14};  ///< in children
        std::uint64_t hits = 0;
    };

    /// What some consecutive parents gave.
    struct alignas(128) Chunk {
        struct alignas(128) Children {
            std::vector<Child> list;
        };
        std::vector<Children> by_part;
        BigCount solutions;
        bool has_overflowed = false;  ///< a number of paths, by a symmetry's weight
    };

    struct alignas(128) OwnExpander : Expander<M> {
        using Expander<M>::Expander;
    };

    Layer<Key, State>& current(Part& part) const { return part.layers[depth_ % 2]; }
    Layer<Key, State>& next(Part& part) const { return part.layers[1 - depth_ % 2]; }
    std::size_t part_of(std::uint64_t hash) const { return (hash & 0xffff) * parts_in_use_ >> 16; }

    bool advance(std::uint64_t most, Counters& counters) override {
        try {
            phase_ == Phase::at_root ? start() : expand_batch(most, counters);
        } catch (const std::bad_alloc&) {
            if (must_go_on()) {
                throw;
            }
            phase_ = Phase::given_up;
        }
        if (phase_ == Phase::going) {
            check_size();
        }
        return phase_ == Phase::going;
    }

    /// A table needs more memory than two layers, so it would not make up for a long count that is saved.
    bool must_go_on() const { return insists_ || (is_saved_ && nodes_ > (1U << 24)); }

    [[gnu::cold]] void start() {
        const State root = model_.problem->root();
        if (!expander_of(0).rules.rejects(root, 0)) {
            add_parent(root, {1});
            trail_.add({});
        }
        phase_ = layer_size_ != 0 ? Phase::going : Phase::done;
    }

    [[gnu::cold]] void add_parent(const State& state, Paths paths) {
        Layer<Key, State>& layer = current(parts_.front());
        layer.reserve(layer.size + 1);
        ::new (layer.data() + layer.size) Entry{table_.key(state), state, paths};
        layer_size_ = ++layer.size;
    }

    void expand_batch(std::uint64_t most, Counters& counters) {
        while (expanded_ == first_of_part_ + current(parts_[part_]).size) {
            first_of_part_ = static_cast<std::uint32_t>(expanded_);
            ++part_;
        }
        Layer<Key, State>& parents = current(parts_[part_]);
        const std::size_t first = expanded_ - first_of_part_;
        const unsigned threads = parts_in_use_ > 1 ? team_.size() : 1;
        // One thread keeps its children in the nearest cache. Several must do enough to pay for their meeting.
        const double seconds = threads == 1 ? 1e-4 : 3e-3 * threads;
        const double largest = threads == 1 ? 512 : 8192.0 * threads;
        const std::size_t count =
            std::min({parents.size - first, static_cast<std::size_t>(most),
                      static_cast<std::size_t>(std::clamp(seconds / seconds_per_node_, 1.0 * threads, largest))});
        if constexpr (HasRulesOnStates<M> || HasRulesOnMoves<M>) {
            if (rule_checks_.passes(count)) {
                rule_checks_.take([&] { expand_twice(model_, settings_, parents.data()[first].state, depth_); });
            }
        }
        const bool worth_sharing = threads > 1 && static_cast<double>(count) * seconds_per_node_ > 2e-5;
        const std::size_t chunks = worth_sharing ? std::min(chunks_.size(), count) : 1;
        const Stopwatch clock;
        team_.run(chunks, worth_sharing, [&](std::size_t chunk, unsigned thread) {
            expand(expander_of(thread), chunks_[chunk], parents, first + count * chunk / chunks,
                   first + count * (chunk + 1) / chunks);
        });
        merge_children(chunks, worth_sharing, parents.upper);
        const double spent = clock.seconds();
        seconds_per_node_ = spent * (worth_sharing ? threads : 1) / static_cast<double>(count);
        seconds_of_layer_ += spent;

        for (Chunk& chunk : std::span(chunks_).first(chunks)) {
            total_ += chunk.solutions;
            counters.add_solutions(std::exchange(chunk.solutions, {}));
            phase_ = chunk.has_overflowed ? Phase::given_up : phase_;
        }
        counters.nodes += count;
        nodes_ += count;
        if (settings_.record_depths) {
            Counters::add(counters.nodes_per_depth, depth_, count);
        }
        expanded_ += count;
        if (expanded_ == layer_size_ && phase_ == Phase::going) {
            next_layer();
        }
    }

    [[gnu::hot, gnu::flatten, gnu::noinline]] void expand(Expander<M>& expander, Chunk& chunk,
                                                          Layer<Key, State>& parents, std::size_t from,
                                                          std::size_t end) {
        const NodeContext node{depth_};
        const std::size_t parts = parts_in_use_;
        typename Chunk::Children* const by_part = chunk.by_part.data();
        Entry* const entries = parents.data();
        for (std::size_t index = from; index < end; ++index) {
            Entry& parent = entries[index];
            if (model_.problem->is_solution(parent.state)) [[unlikely]] {
                add_solution(chunk, parents, index);
            }
            const auto visit = [&](const typename Expander<M>::Child& child) {
                Key key = table_.key(child.state);
                const std::uint64_t hash = hash_key(key);
                std::vector<Child>& list = by_part[(hash & 0xffff) * parts >> 16].list;
                if (list.size() == list.capacity()) [[unlikely]] {
                    make_room(list);
                }
                list.emplace_back(
                    Entry{std::move(key), child.state, weighed(chunk, parents, parent.paths, child.weight)}, hash,
                    Origin{static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(child.rank)});
            };
            if (!expander.children(parent.state, node, visit, 0, UINT32_MAX)) [[unlikely]] {
                throw std::bad_alloc();  // a rank would not fit
            }
        }
    }

    Paths weighed([[maybe_unused]] Chunk& chunk, [[maybe_unused]] const Layer<Key, State>& parents, const Paths& paths,
                  [[maybe_unused]] Count weight) const {
        if constexpr (M::has(Role::symmetry)) {
            if (weight != 1 && !settings_.representatives) {
                __uint128_t product = 0;
                chunk.has_overflowed |=
                    weight > unlimited || !parents.upper.is_empty() ||
                    __builtin_mul_overflow(paths.value(),
                                           static_cast<std::uint64_t>(std::min<Count>(weight, unlimited)), &product);
                return Paths::of(product);
            }
        }
        return paths;
    }

    [[gnu::noinline]] void add_solution(Chunk& chunk, const Layer<Key, State>& layer, std::size_t index) const {
        const Entry& entry = layer.data()[index];
        chunk.solutions += layer.upper.with(index, entry.paths) * multiplicity_of(*model_.problem, entry.state);
    }

    /// A node's moves may have no end.
    [[gnu::cold, gnu::noinline]] void make_room(std::vector<Child>& list) const {
        if (const std::uint64_t bytes = list.size() * sizeof(Child);
            bytes > (1 << 22) && memory_.clamp(bytes) != bytes) {
            throw std::bad_alloc();
        }
        list.reserve(2 * list.size() + 64);
    }

    void merge_children(std::size_t chunks, bool worth_sharing, const UpperWords& upper) {
        team_.run(parts_in_use_, worth_sharing, [&](std::size_t place, unsigned /*thread*/) {
            Part& part = parts_[place];
            for (Chunk& chunk : std::span(chunks_).first(chunks)) {
                std::vector<Child>& list = chunk.by_part[place].list;
                if (!list.empty() && part.key_checks.passes(list.size())) {
                    part.key_checks.take([&] { check_key(part, list); });
                }
                part.hits += next(part).size + list.size();
                part.merger.merge(next(part), list, upper, is_saved_ ? &first_of_part_ : nullptr, part.sample);
                part.hits -= next(part).size;
                list.clear();
            }
        });
    }

    /// Counts below two states that are about to be merged, if that is quickly done.
    [[gnu::cold, gnu::noinline]] void check_key(Part& part, const std::vector<Child>& children) {
        constexpr std::uint64_t most_nodes = 64;
        Expander<M> expander(model_, settings_);
        const auto count_below = [&](const State& start) -> std::optional<Count> {
            Count count;
            const auto add = [&](const State& state, std::uint64_t /*depth*/, Count weight) {
                if (model_.problem->is_solution(state)) {
                    count +=
                        multiplicity_of(*model_.problem, state).saturated() * (settings_.representatives ? 1 : weight);
                }
                return true;
            };
            add(start, 0, 1);
            return explore(expander, start, depth_ + 1, most_nodes, add) ? std::optional(count) : std::nullopt;
        };
        for (const Child& child : std::span(children).first(std::min<std::size_t>(children.size(), 16))) {
            if (const Entry* const entry = part.merger.find(next(part), child)) {
                const std::optional<Count> stored = count_below(entry->state);
                const std::optional<Count> own = stored ? count_below(child.entry.state) : std::nullopt;
                if (own && own != stored) {
                    throw_wrong_count(model_.labels[table_.rule()], depth_ + 1, BigCount(*stored), BigCount(*own));
                }
                return;
            }
        }
    }

    [[gnu::noinline]] void next_layer() {
        measure();
        sharing_.add(layer_size_, std::exchange(seconds_of_layer_, 0));
        parts_in_use_ = sharing_.shares() ? parts_.size() : 1;
        const auto first_parent = static_cast<std::uint32_t>(trail_.size() - layer_size_);
        layer_size_ = expanded_ = part_ = first_of_part_ = 0;
        for (Part& part : parts_) {
            for (const Origin origin : next(part).origins) {
                trail_.add({first_parent + origin.parent, origin.rank});
            }
            layer_size_ += next(part).size;
            watch_.add(part.sample);
        }
        team_.run(parts_.size(), parts_in_use_ > 1 && layer_size_ > 1 << 14,
                  [this](std::size_t place, unsigned /*thread*/) {
                      current(parts_[place]).clear();
                      if (const std::size_t expected = layer_size_ / parts_in_use_; place < parts_in_use_) {
                          current(parts_[place]).reserve(2 * expected);  // while there is nothing to move
                          parts_[place].merger.restart(expected);
                      }
                  });
        ++depth_;
        hits_before_layer_ = hits();
        if (trail_.size() > trail_limit_ && layer_size_ != 0) {
            trail_.keep_ancestors_of_last(layer_size_);
            trail_limit_ = least_trail_limit + 3 * std::size_t{trail_.size()};
        }
        watch_.end_layer();
        // The table can tell a cycle from a poor hash. Under a depth limit it too keeps the depths apart.
        const bool is_in_vain =
            settings_.depth_limit == unlimited && (watch_.has_come_round() || (!insists_ && watch_.repeats_work()));
        phase_ = layer_size_ == 0 ? Phase::done : is_in_vain ? Phase::given_up : Phase::going;
    }

    std::uint64_t hits() const {
        std::uint64_t sum = 0;
        for (const Part& part : parts_) {
            sum += part.hits;
        }
        return sum;
    }

    /// Returns the entries of the next layer.
    std::uint64_t measure() {
        std::uint64_t entries = 0;
        bytes_ = trail_.bytes();
        for (Part& part : parts_) {
            bytes_ += current(part).bytes() + next(part).bytes() + part.merger.bytes();
            entries += next(part).size;
        }
        most_entries_ = std::max(most_entries_, entries + layer_size_);
        most_bytes_ = std::max(most_bytes_, bytes_);
        return entries;
    }

    [[gnu::noinline]] void check_size() {
        constexpr std::uint64_t large = 64 << 20;
        const std::uint64_t entries = measure();
        const bool is_full = memory_.clamp(bytes_) != bytes_;
        // A layer that merges few states is just a wide tree, which a depth-first search walks in no memory.
        const bool merges_little =
            bytes_ > large && entries > layer_size_ && 8 * (hits() - hits_before_layer_) < entries;
        if (is_full && must_go_on()) {
            stop(Status::memory_limit);
        } else if ((is_full || merges_little) && !must_go_on()) {
            phase_ = Phase::given_up;
        }
    }

    [[gnu::noinline]] Expander<M>& expander_of(unsigned thread) {
        if (!expanders_[thread]) {
            expanders_[thread].reset(new OwnExpander(model_, settings_));
        }
        return *expanders_[thread];
    }

    [[gnu::cold]] void flush_counters(Counters& counters) override {
        for (const std::unique_ptr<OwnExpander>& expander : expanders_) {
            if (expander) {
                expander->rules.flush_cuts(counters.cuts);
                counters.next_depth = std::min(counters.next_depth, expander->rules.bound_state.next_depth);
            }
        }
        if (ReadsDepthLeft<typename M::Problem> && settings_.depth_limit != unlimited) {
            counters.next_depth = std::min(counters.next_depth, settings_.depth_limit + 1);
        }
        const std::uint64_t flushed = std::exchange(hits_flushed_, hits());
        Counters::add(counters.cuts, table_.rule(), hits_flushed_ - flushed);
    }

    /// A state is saved as its origin, and a layer as the paths of its states.
    [[gnu::cold]] void save_to(NumberPacker& out) override {
        out.add(static_cast<std::uint8_t>(phase_));
        const std::string total = to_string(total_);
        out.add(std::vector<std::uint8_t>(total.begin(), total.end()));
        if (phase_ != Phase::going) {
            return;
        }
        for (const std::uint64_t number : {depth_, nodes_, std::uint64_t{layer_size_}, std::uint64_t{expanded_}}) {
            out.add(number);
        }
        trail_.keep_ancestors_of_last(layer_size_);
        std::vector<Origin> waiting;
        for (Part& part : parts_) {
            for (const Origin origin : next(part).origins) {
                waiting.push_back(
                    {static_cast<std::uint32_t>(trail_.size() - layer_size_ + origin.parent), origin.rank});
            }
        }
        trail_.save(waiting, out);
        for (const std::uint64_t depth : {depth_, depth_ + 1}) {
            for (const Part& part : parts_) {
                const Layer<Key, State>& layer = part.layers[depth % 2];
                for (std::size_t index = 0; index < layer.size; ++index) {
                    out.add(layer.data()[index].paths.low);
                    out.add(layer.data()[index].paths.high);
                    out.add(layer.upper.of(index));
                }
            }
        }
    }

    [[gnu::cold]] void restore_from(NumberUnpacker& in) override {
        phase_ = static_cast<Phase>(in.take<std::uint8_t>());
        const std::vector<std::uint8_t> total = in.take_list<std::uint8_t>();
        total_ = BigCount(std::string(total.begin(), total.end()));
        if (phase_ != Phase::going) {
            return;
        }
        depth_ = in.take<std::uint64_t>();
        nodes_ = in.take<std::uint64_t>();
        const auto size = in.take<std::size_t>();
        expanded_ = in.take<std::size_t>();
        const std::vector<Origin> origins = trail_.restore(in);
        require_sound(expanded_ < size && size <= trail_.size());
        const auto first = static_cast<std::uint32_t>(trail_.size() - size);
        replay(model_, settings_, origins, [&](std::uint32_t node, const State& state, std::uint64_t depth) {
            if (node < first) {
                return;
            }
            require_sound(depth == depth_ + (node < trail_.size() ? 0 : 1));
            const Paths paths{in.take<std::uint64_t>(), in.take<std::uint64_t>()};
            const std::vector<std::uint64_t> upper = in.take_list<std::uint64_t>();
            if (node < trail_.size()) {
                current(parts_.front()).upper.add(layer_size_, upper, false);
                return add_parent(state, paths);
            }
            Child child{{table_.key(state), state, paths}, 0, {0, origins[node].rank}};
            child.hash = hash_key(child.entry.key);
            const std::uint32_t parent = origins[node].parent - first;
            UpperWords own;
            own.add(0, upper, false);
            Part& part = parts_[part_of(child.hash)];
            part.merger.merge(next(part), {&child, 1}, own, &parent, part.sample);
        });
    }

    const M& model_;
    const Settings& settings_;
    TableRule<M, Role::memo> table_;
    bool insists_;
    bool is_saved_;
    MemoryLimit memory_;
    Team team_;
    std::vector<Part> parts_;
    std::vector<Chunk> chunks_;
    std::vector<std::unique_ptr<OwnExpander>> expanders_;  ///< by thread

    Phase phase_ = Phase::at_root;
    BigCount total_;
    std::uint64_t depth_ = 0;
    std::uint64_t nodes_ = 0;
    std::size_t layer_size_ = 0;
    std::size_t expanded_ = 0;         ///< of the layer, which is its parts in order
    std::size_t part_ = 0;             ///< that is being expanded
    std::uint32_t first_of_part_ = 0;  ///< its place in the layer
    Trail trail_{std::nullopt};        ///< if the count is saved; it ends with the layer
    std::size_t trail_limit_ = least_trail_limit;

    SharingChoice sharing_;
    std::size_t parts_in_use_ = parts_.size();  ///< by the next layer: all, or just the first
    double seconds_of_layer_ = 0;
    LayerWatch watch_;
    SampleSchedule rule_checks_{4, 1 << 16};  ///< in parents
    double seconds_per_node_ = 1e-4;          ///< of one thread, in the last batch
    std::uint64_t hits_before_layer_ = 0;
    std::uint64_t hits_flushed_ = 0;
    std::uint64_t bytes_ = 0;
    std::uint64_t most_entries_ = 0;
    std::uint64_t most_bytes_ = 0;
};

}  // namespace backtrack::detail
