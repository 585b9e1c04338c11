#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace backtrack::detail {

/// The nodes on a walk's current path, by their hashes. Unlike a table, it never loses one.
class PathSet {
public:
    /// A node derives from this, and must stay in place while it is in the set.
    struct Link {
        std::uint64_t hash = 0;
        Link* older = nullptr;  ///< in the same bucket
    };

    /// Whether a node with this hash `matches`.
    template <class Matches>
    bool any(std::uint64_t hash, const Matches& matches) const {
        for (Link* link = buckets_[hash & mask_]; link != nullptr; link = link->older) {
            if (link->hash == hash && matches(*link)) {
                return true;
            }
        }
        return false;
    }

    void push(Link& link) {
        link.older = buckets_[link.hash & mask_];
        buckets_[link.hash & mask_] = &link;
    }

    /// It must be the last that was pushed.
    void pop(const Link& link) { buckets_[link.hash & mask_] = link.older; }

    /// Keeps the buckets mostly empty on a path of this length.
    void reserve(std::size_t depth) {
        if (8 * depth > buckets_.size()) {
            double_buckets();
        }
    }

private:
    [[gnu::cold]] void double_buckets();

    std::vector<Link*> buckets_ = std::vector<Link*>(64);
    std::size_t mask_ = 63;
};

}  // namespace backtrack::detail
