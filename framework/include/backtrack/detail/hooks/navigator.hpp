#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "backtrack/bounds.hpp"
#include "backtrack/count.hpp"
#include "backtrack/detail/parallel/interval.hpp"

namespace backtrack::detail {

/// Some of a node's children.
struct Children {
    std::vector<std::uint64_t> ranks{};
    std::vector<Count> weights{};       ///< of their moves, by the symmetries
    std::vector<std::uint64_t> cuts{};  ///< by rule, among the moves that were tried
    bool has_more = false;              ///< not all of the node's moves were tried

    void add(std::uint64_t rank, Count weight);
};

/// A node of a search's tree, with its types erased, that can be moved to any other that the search would enter. What
/// looks at a tree without searching it compiles once, against this: progress, estimates, fingerprints and shards.
class Navigator {
public:
    /// A node's moves may have no end, so they are looked at this many at a time. Fingerprints and shards depend on it,
    /// so it is part of the checkpoint format.
    static constexpr std::uint64_t page = 4096;

    virtual ~Navigator() = default;

    /// What pruners are told from now on. It is shared with the forks.
    virtual void set_costs(const CostWindow& costs) = 0;

    /// At the root: the root as an only child, if the rules let the search in.
    virtual Children root() = 0;
    bool admits_root() { return !root().ranks.empty(); }

    /// Among `most` moves from rank `first` on.
    virtual Children children(std::uint64_t first, std::uint64_t most) = 0;

    /// Whether the rules cut this node's state, or the move to one of the children that were last asked for.
    virtual bool cuts_state() = 0;
    virtual bool cuts_move(std::uint64_t rank) = 0;

    /// Goes down to a child. False, staying here, if the search would not enter it.
    virtual bool enter(std::uint64_t rank) = 0;
    virtual void leave() = 0;

    /// Another navigator, at one of the children that were last asked for. Its `path` starts there.
    virtual std::unique_ptr<Navigator> fork(std::uint64_t rank) = 0;

    virtual const void* erased_state() const = 0;
    virtual bool is_solution() const = 0;
    virtual Count multiplicity() const = 0;  ///< of a solution
    virtual bool has_multiplicity() const = 0;

    const Path& path() const { return path_; }

    /// False, somewhere on the way, if the search would not get there, or once `gives_up`.
    [[gnu::cold]] bool go_to(const Path& wanted, const std::function<bool()>& gives_up = {});

protected:
    Path path_;
};

}  // namespace backtrack::detail
