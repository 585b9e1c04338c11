#pragma once

#include <cstdint>
#include <memory>
#include <new>
#include <optional>

#include "backtrack/detail/hooks/navigator.hpp"
#include "backtrack/detail/parallel/round.hpp"
#include "backtrack/give_up.hpp"

namespace backtrack::detail {

/// Gives the children of any node of a round's tree, for fingerprints and shards. Those go where the search itself may
/// never go, so an exception from the user's code is not passed on: the node then seems to have no children.
class TreeReader {
public:
    explicit TreeReader(const Round& round) : round_(round) {}

    /// Among a page of its moves, from rank `first` on.
    Children children(const Path& path, std::uint64_t first = 0) {
        return at<Children>(path, [&] {
            Children root = path.empty() ? navigator_->root() : Children{{0}};
            return !root.ranks.empty() ? navigator_->children(first, Navigator::page) : root;
        });
    }

    /// Nothing unless the node is a solution. It is 0 if the goal has no costs.
    std::optional<CostValue> solution_cost(const Path& path) {
        return at<std::optional<CostValue>>(path, [&]() -> std::optional<CostValue> {
            if (!navigator_->is_solution()) {
                return std::nullopt;
            }
            return round_.cost_of ? round_.cost_of(navigator_->erased_state()) : 0;
        });
    }

private:
    /// What `look` gives at the node, or an empty result if the search would not get there.
    template <class Result, class Look>
    Result at(const Path& path, const Look& look) {
        if (round_.make_navigator == nullptr) {
            return {};
        }
        if (!navigator_) {
            navigator_ = round_.make_navigator(round_.model, round_.settings);
        }
        try {
            return navigator_->go_to(path) ? look() : Result{};
        } catch (const std::bad_alloc&) {
            throw;  // it says nothing of the tree, and must not get into a fingerprint
        } catch (const GaveUp&) {
            throw;  // likewise
        } catch (...) {
            navigator_.reset();
            return {};
        }
    }

    const Round& round_;
    std::unique_ptr<Navigator> navigator_;
};

}  // namespace backtrack::detail
