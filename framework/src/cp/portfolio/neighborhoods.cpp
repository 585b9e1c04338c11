#include "neighborhoods.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "cp/store/sorting.hpp"

namespace backtrack::cp::detail {

Neighborhoods::Neighborhoods(const Network& network, std::vector<Index> variables, std::uint64_t seed)
    : variables_(std::move(variables)),
      random_(seed),
      is_free_(network.root.size()),
      is_listed_(is_free_),
      is_ordered_(is_free_) {
    std::ranges::for_each(variables_, [&](Index x) { is_listed_[x] = 1; });
    for (std::uint32_t slot = 0; slot < network.propagators.size(); ++slot) {
        const auto scope = std::span(network.scopes).subspan(network.scope_starts[slot], network.scope_size(slot));
        if (scope.size() == 3 || scope.size() == 4) {
            const auto is_switch = [&](Index x) { return network.root[x].size() == 2; };
            std::vector<Index> compared;
            std::ranges::copy_if(scope, std::back_inserter(compared),
                                 [&](Index x) { return !is_switch(x) && is_listed_[x] != 0; });
            if (compared.size() == 2 && std::ranges::count_if(scope, is_switch) == 1) {
                orders_.push_back({*std::ranges::find_if(scope, is_switch), compared[0], compared[1]});
                is_ordered_[compared[0]] = is_ordered_[compared[1]] = 1;
            }
        }
    }
    for (const Shape shape : {Shape::scattered, Shape::stretches, Shape::by_value, Shape::connected}) {
        kinds_.push_back({shape, false});
        if (2 * orders_.size() >= variables_.size()) {
            kinds_.push_back({shape, true});
        }
    }
    link(network);
}

/// Each variable is linked to the next in each constraint that it is in, and the last to the first.
void Neighborhoods::link(const Network& network) {
    std::vector<std::pair<Index, Index>> pairs;
    const auto add_ring = [&](std::size_t first, std::size_t end, const auto& variable_at) {
        for (std::size_t at = first; at + (end - first > 2 ? 0 : 1) < end; ++at) {
            const Index one = variable_at(at);
            const Index other = variable_at(at + 1 < end ? at + 1 : first);
            pairs.insert(pairs.end(), {{one, other}, {other, one}});
        }
    };
    for (std::uint32_t slot = 0; slot < network.propagators.size(); ++slot) {
        add_ring(network.scope_starts[slot], network.scope_starts[slot + 1],
                 [&](std::size_t at) { return network.scopes[at]; });
    }
    for (std::size_t start = 0, end = 0; end < network.clauses.size();) {
        if (network.clauses[end++].tag != 0) {
            add_ring(std::exchange(start, end), end, [&](std::size_t at) { return network.clauses[at].variable(); });
        }
    }
    link_starts_.resize(network.root.size() + 2);
    std::ranges::for_each(pairs, [&](auto pair) { ++link_starts_[pair.first + 2]; });
    std::partial_sum(link_starts_.begin(), link_starts_.end(), link_starts_.begin());
    links_.resize(pairs.size());
    std::ranges::for_each(pairs, [&](auto pair) { links_[link_starts_[pair.first + 1]++] = pair.second; });
}

void Neighborhoods::free_connected(std::size_t count) {
    std::vector<Index> border;
    while (count != 0) {
        if (border.empty()) {
            border.push_back(variables_[random_.below(variables_.size())]);
        }
        std::swap(border[random_.below(border.size())], border.back());
        const Index x = border.back();
        border.pop_back();
        if (std::exchange(is_free_[x], 1) == 0) {
            count -= is_listed_[x];
            border.insert(border.end(), links_.begin() + link_starts_[x], links_.begin() + link_starts_[x + 1]);
        }
    }
}

std::vector<Index> Neighborhoods::next(std::span<const Value> best) {
    if (variables_.empty()) {
        return {};
    }
    last_ = std::ranges::min_element(kinds_, {}, &Kind::pass) - kinds_.begin();
    const Kind& kind = kinds_[last_];
    const std::size_t size = variables_.size();
    const auto count = std::clamp<std::size_t>(
        static_cast<std::size_t>(kind.share * static_cast<double>(size)) + random_.below(2), 1, size);
    std::vector<Index> order = variables_;
    const auto shuffle = [&](std::vector<Index>& list) {
        for (std::size_t at = 1; at < list.size(); ++at) {
            std::swap(list[at], list[random_.below(at + 1)]);
        }
    };
    std::ranges::fill(is_free_, 0);
    if (kind.shape == Shape::connected) {
        free_connected(count);
    } else {
        if (kind.shape != Shape::stretches) {
            shuffle(order);
        }
        if (kind.shape == Shape::by_value) {
            sort_by(order, [&](Index x) { return best[x]; });
        }
        constexpr std::uint64_t most_stretches = 3;
        const std::size_t stretches = kind.shape == Shape::scattered ? 1 : 1 + random_.below(most_stretches);
        for (std::size_t stretch = 0; stretch < stretches; ++stretch) {
            const std::size_t first = random_.below(size);
            for (std::size_t at = 0; at < (count + stretch) / stretches; ++at) {
                is_free_[order[(first + at) % size]] = 1;
            }
        }
    }
    std::vector<Index> kept;
    std::ranges::copy_if(variables_, std::back_inserter(kept),
                         [&](Index x) { return is_free_[x] == 0 && (!kind.keeps_orders || is_ordered_[x] == 0); });
    for (const Order& each : kind.keeps_orders ? std::span(orders_) : std::span<Order>()) {
        if (is_free_[each.one] == 0 && is_free_[each.other] == 0) {
            kept.push_back(each.variable);
        }
    }
    shuffle(kept);
    return kept;
}

void Neighborhoods::report(End end, std::uint64_t ticks) {
    constexpr double step = 1.06;
    constexpr double memory = 0.97;
    constexpr double least_weight = 0.05;
    Kind& kind = kinds_[last_];
    if (end != End::improved) {
        kind.share = std::clamp(end == End::exhausted ? kind.share * step : kind.share / step, 1e-4, 0.95);
    }
    kind.success = memory * kind.success + (end == End::improved ? 0.3 : 0);
    kind.pass += static_cast<double>(ticks) / (least_weight + kind.success);
}

}  // namespace backtrack::cp::detail
