// The sets are found by the minimum cuts of Stoer and Wagner (1997), after the edges that are wholly used are merged.

#include "subtour_cuts.hpp"

#include <algorithm>

namespace backtrack::cp::detail {

namespace {

/// A whole tour enters and leaves a set at least once.
constexpr double least_crossing = 2 - 1e-3;

class ShrinkingGraph {
public:
    ShrinkingGraph(const Tour& tour, const std::vector<double>& values)
        : weights_(tour.nodes, std::vector<double>(tour.nodes)), members_(tour.nodes) {
        for (const Tour::Arc& arc : tour.arcs) {
            weights_[arc.to][arc.from] = weights_[arc.from][arc.to] += value_of(arc.use, values);
        }
        for (std::uint32_t node = 0; node < tour.nodes; ++node) {
            members_[node] = {node};
            nodes_.push_back(node);
        }
    }

    /// The sets that are crossed too little.
    std::vector<std::vector<std::uint32_t>> thin_sets(std::uint64_t& ticks) && {
        constexpr double whole = 1 - 1e-6;
        for (std::size_t at = 0; at < nodes_.size() && nodes_.size() > 2;) {
            const std::uint32_t node = nodes_[at];
            const auto other = std::ranges::find_if(nodes_, [&](auto each) { return weights_[node][each] > whole; });
            other == nodes_.end() ? void(++at) : merge(node, *other);
            ticks += nodes_.size();
        }
        while (nodes_.size() > 1) {
            ticks += nodes_.size() * nodes_.size() / 4;
            merge_last_two();
        }
        return std::move(found_);
    }

private:
    void note_if_thin(std::uint32_t node) {
        double crossing = 0;
        std::ranges::for_each(nodes_, [&](std::uint32_t other) { crossing += weights_[node][other]; });
        if (crossing < least_crossing && members_[node].size() > 1 && nodes_.size() > 1) {
            found_.push_back(members_[node]);
        }
    }

    void merge(std::uint32_t kept, std::uint32_t gone) {
        std::erase(nodes_, gone);
        for (const std::uint32_t other : nodes_) {
            weights_[other][kept] = weights_[kept][other] += other == kept ? 0 : weights_[gone][other];
        }
        members_[kept].insert(members_[kept].end(), members_[gone].begin(), members_[gone].end());
        note_if_thin(kept);
    }

    /// Of an order in which each node is the one that is most tightly tied to those before it.
    void merge_last_two() {
        std::vector<std::uint32_t> order = nodes_;
        std::vector<double> ties(weights_.size());
        for (auto next = order.begin(); next != order.end(); ++next) {
            std::iter_swap(next,
                           std::ranges::max_element(next, order.end(), {}, [&](auto each) { return ties[each]; }));
            std::for_each(next + 1, order.end(), [&](std::uint32_t each) { ties[each] += weights_[*next][each]; });
        }
        merge(order[order.size() - 2], order.back());
    }

    std::vector<std::vector<double>> weights_;
    std::vector<std::vector<std::uint32_t>> members_;
    std::vector<std::uint32_t> nodes_;
    std::vector<std::vector<std::uint32_t>> found_;
};

}  // namespace

std::vector<Row> subtour_cuts(const LinearProgram& program, const Tour& tour, const std::vector<double>& values,
                              std::uint64_t& ticks) {
    constexpr std::size_t most_cuts = 20;
    std::vector<Row> cuts;
    ticks += tour.arcs.size();
    const std::vector<std::vector<std::uint32_t>> sets = ShrinkingGraph(tour, values).thin_sets(ticks);
    for (const std::vector<std::uint32_t>& set : std::span(sets).first(std::min(sets.size(), most_cuts))) {
        // The smaller side says the same with fewer arcs.
        const bool takes_others = 2 * set.size() > tour.nodes;
        std::vector<bool> is_inside(tour.nodes, takes_others);
        std::ranges::for_each(set, [&](std::uint32_t node) { is_inside[node] = !takes_others; });
        ColumnSum excess{{}, 1 - std::ranges::count(is_inside, true)};
        for (const Tour::Arc& arc : tour.arcs) {
            if (is_inside[arc.from] && is_inside[arc.to]) {
                excess.add(arc.use);
            }
        }
        ticks += tour.arcs.size() / 4 + 4 * excess.terms.size();
        if (std::optional<Row> cut = program.row_for(std::move(excess), false)) {
            cuts.push_back(std::move(*cut));
        }
    }
    return cuts;
}

}  // namespace backtrack::cp::detail
