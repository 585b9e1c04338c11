#include "tree_sampler.hpp"

#include <algorithm>
#include <cmath>

namespace backtrack::detail {
namespace {

constexpr std::size_t longest_descent = 512;
constexpr std::size_t levels_around_leaf = 6;
constexpr std::size_t nodes_around_leaf = 128;

}  // namespace

void TreeSampler::step() {
    ++steps_;
    const Children children = tree_.children(path_);
    digest_.add(children.ranks);
    for (const Count weight : children.weights) {
        digest_.add(static_cast<std::uint64_t>(std::min<Count>(weight, unlimited)));
    }
    add_solution();

    if (room_ == 0 && !children.ranks.empty() && path_.size() < longest_descent) {
        path_.push_back(children.ranks[random_.below(children.ranks.size())]);
    } else if (room_ == 0) {
        room_ = nodes_around_leaf;
        path_.resize(path_.size() - std::min(path_.size(), levels_around_leaf));
    } else {
        for (const std::uint64_t rank : children.ranks | std::views::take(room_)) {
            around_.emplace_back(path_).push_back(rank);
        }
        if (--room_ == 0 || around_.empty()) {
            room_ = 0;
            around_.assign(1, {});
        }
        path_ = std::move(around_.back());
        around_.pop_back();
    }
}

void TreeSampler::add_solution() {
    const std::optional<CostValue> cost = tree_.solution_cost(path_);
    digest_.add(cost ? 1 : 0);
    for (const long double part : cost.value_or(0).list()) {
        if (round_.has_whole_costs) {
            digest_.add(static_cast<std::uint64_t>(static_cast<std::int64_t>(part)));
        } else if (const auto real = static_cast<double>(part); std::isfinite(real)) {
            // The last digits may depend on the compiler, so they are not hashed. All terms are positive.
            cost_sum_ += static_cast<double>(1 + steps_ % 7) * (real < 0 ? 2 : 1) * std::log1p(std::abs(real));
        }
    }
}

bool TreeSampler::agrees_with(const TreeSample& saved) {
    while (steps_ < saved.steps) {
        step();
    }
    return digest_.value() == saved.digest && is_nearly(cost_sum_, saved.cost_sum);
}

}  // namespace backtrack::detail
