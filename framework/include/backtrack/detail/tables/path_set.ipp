#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/tables/path_set.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION void PathSet::double_buckets() {
    std::vector<Link*> old(2 * buckets_.size());
    old.swap(buckets_);
    mask_ = buckets_.size() - 1;
    std::vector<Link*> newest_first;
    for (Link* link : old) {
        for (; link != nullptr; link = link->older) {
            newest_first.push_back(link);
        }
        for (; !newest_first.empty(); newest_first.pop_back()) {
            push(*newest_first.back());
        }
    }
}

}  // namespace backtrack::detail
