#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "backtrack/detail/model/labels.hpp"
#include "backtrack/detail/model/settings.hpp"
#include "backtrack/detail/parallel/counters.hpp"
#include "backtrack/simd/detail/block.hpp"
#include "backtrack/simd/detail/passes.hpp"

namespace backtrack::detail {

/// Counts a whole subtree, a block of nodes at a time. It cannot pause, so it gives up on one that is too large.
template <class M>
class BlockSearch {
public:
    using State = typename M::State;

    static constexpr std::size_t max_levels = 256;

    enum class End { counted, too_large, too_deep };

    BlockSearch(const M& model, const Settings& settings, Pass<M> pass)
        : model_(&model),
          settings_(&settings),
          switched_off_(parts_of(model.labels, settings.switched_off)),
          pass_(pass) {}

    /// Searches below `root`, which is at `depth` and has moves.
    End run(const State& root, std::size_t depth, std::uint64_t node_budget) {
        start(root, depth);
        std::size_t drained = 0;  // every block above this one is empty for good
        std::size_t level = 0;
        while (level > drained || blocks_[level]->size != 0 || blocks_[level + 1]->size != 0) {
            if (level == drained && blocks_[level]->size == 0) {
                level = ++drained;
            } else if (level > drained && blocks_[level]->size < pass_nodes) {
                --level;  // leave it to fill up
                continue;
            }
            if (level + 1 == blocks_.size()) {
                if (level == max_levels) {
                    return End::too_deep;
                }
                add_block();
            }
            if (depth + level >= settings_->depth_limit) {
                if (has_move_rules) {
                    return End::too_large;
                }
                met_depth_limit_ = true;
                blocks_[level]->size = 0;
                continue;
            }
            const std::uint64_t before = counters_.nodes;
            pass_(*model_, switched_off_, *blocks_[level], *blocks_[level + 1], counters_);
            nodes_per_level_[level + 1] += counters_.nodes - before;
            if (counters_.nodes > node_budget) {
                return End::too_large;
            }
            if (blocks_[level + 1]->size >= pass_nodes) {
                ++level;
            }
        }
        return End::counted;
    }

    std::uint64_t nodes() const { return counters_.nodes; }
    std::uint64_t solutions() const { return counters_.solutions; }

    /// Adds all that the last run met, except its solutions, which may have a weight.
    void add_to(Counters& counters) const {
        counters.nodes += counters_.nodes;
        for (std::size_t part = 0; part < M::size; ++part) {
            Counters::add(counters.cuts, first_rule_of(model_->labels, part), counters_.cuts[part]);
        }
        for (std::size_t level = 0; settings_->record_depths && level < blocks_.size(); ++level) {
            Counters::add(counters.nodes_per_depth, depth_ + level, nodes_per_level_[level]);
        }
        if (met_depth_limit_) {
            counters.next_depth = settings_->depth_limit + 1;
        }
    }

private:
    // Whether the tree goes on below the depth limit is then for those rules to say, in the ordinary walk.
    static constexpr bool has_move_rules = LaneRuleEvaluator<M, Lanes<typename M::Move, 2>>::judges_moves;

    void add_block() {
        blocks_.push_back(std::make_unique<Block<State>>());
        nodes_per_level_.push_back(0);
    }

    void start(const State& root, std::size_t depth) {
        while (blocks_.size() < 2) {
            add_block();
        }
        for (std::size_t level = 0; level < blocks_.size(); ++level) {
            blocks_[level]->size = 0;
            nodes_per_level_[level] = 0;
        }
        counters_ = {};
        depth_ = depth;
        met_depth_limit_ = false;

        Block<State>& top = *blocks_[0];
        top.shared = root;
        Members<State>::for_each_word(root, [&](auto word, std::size_t column) { top.columns[column][0] = word; });
        top.columns.back()[0] = model_->problem->moves(root).word;
        top.size = 1;
    }

    const M* model_;
    const Settings* settings_;
    std::uint64_t switched_off_;  ///< a bit for each part
    Pass<M> pass_;
    std::vector<std::unique_ptr<Block<State>>> blocks_;
    std::vector<std::uint64_t> nodes_per_level_;
    PassCounters<M::size> counters_;
    std::size_t depth_ = 0;
    bool met_depth_limit_ = false;
};

}  // namespace backtrack::detail
