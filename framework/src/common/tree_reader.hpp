#pragma once

#include <cstdint>
#include <memory>
#include <new>

#include "backtrack/detail/hooks/navigator.hpp"
#include "backtrack/detail/parallel/round.hpp"

namespace backtrack::detail {

/// Gives the children of any node of a round's tree, for fingerprints and shards. Those go where the search itself may
/// never go, so an exception from the user's code is not passed on: the node then seems to have no children.
class TreeReader {
public:
    explicit TreeReader(const Round& round) : round_(round) {}

    /// Among a page of its moves, from rank `first` on.
    Children children(const Path& path, std::uint64_t first = 0) {
        if (!navigator_) {
            navigator_ = round_.make_navigator(round_.model, round_.settings);
        }
        try {
            if (!navigator_->go_to(path)) {
                return {};
            }
            Children root = path.empty() ? navigator_->root() : Children{{0}};
            return !root.ranks.empty() ? navigator_->children(first, Navigator::page) : root;
        } catch (const std::bad_alloc&) {
            throw;  // it says nothing of the tree, and must not get into a fingerprint
        } catch (...) {
            navigator_.reset();
            return {};
        }
    }

private:
    const Round& round_;
    std::unique_ptr<Navigator> navigator_;
};

}  // namespace backtrack::detail
