#pragma once

// The state of one worker: a store, and a frame for each of its depths.

#include <memory>
#include <memory_resource>
#include <vector>

#include "backtrack/detail/parallel/interval.hpp"
#include "plan.hpp"

namespace backtrack::cp::detail {

struct Frame {
    enum class Status : std::uint8_t {
        open,        ///< both sides of `decision` are to be tried
        passed,      ///< only its second side is, since an earlier round has done the first
        completing,  ///< `decision` is on a hidden variable, and the first solution below will do
        unsettled,   ///< propagation is not done
        paused,      ///< the search for such a first solution is not done
        solved,
        failed,
    };

    static constexpr std::uint32_t off_guide = ~std::uint32_t{0};

    Decision decision{};
    std::uint64_t random = 0;    ///< depends on the seed and the path
    std::uint32_t stage = 0;     ///< all earlier ones are done
    std::uint32_t position = 0;  ///< in that stage; all earlier variables are fixed
    std::uint32_t guide_at = 0;
    std::uint32_t culprit = Network::no_group;  ///< the group that failed
    std::uint32_t decided_count = 0;            ///< so many of the node's lists of decided values hold here
    Status status = Status::open;
    Move::Kind came_by = Move::Kind::resume;
    bool is_news = false;  ///< the move that led here changed a domain
    bool is_node = true;   ///< of the tree, and not a step towards the hidden variables' values
};

struct Node {
    explicit Node(std::shared_ptr<const Plan> own_plan);
    Node(const Node& other);
    Node& operator=(const Node&) = delete;

    const Frame& top() const { return frames_.back(); }
    bool has_failed() const { return top().status == Frame::Status::failed; }

    /// The pruner of the plan that takes the credit for a failure.
    std::size_t blamed_pruner() const {
        return has_failed() && top().culprit != Network::no_group ? plan->attribution.pruners[top().culprit]
                                                                  : Attribution::no_pruner;
    }
    bool is_cut_by(std::size_t pruner) const;

    /// Those of the moves that led here which were not true already. No stage may be a completion.
    std::vector<Move> telling_moves() const;

    void apply(const Move& move);
    void undo();

    /// At the root: becomes the solution in which the variables of the store have `values`. False if there is none.
    bool assign(std::span<const Value> values);

    /// A copy takes one block from here. A listing's threads free each other's copies, and would contend over many.
    std::pmr::monotonic_buffer_resource memory;
    std::shared_ptr<const Plan> plan;
    const Network& network;
    Store store;
    Domains domains;

private:
    class Completion;
    using Path = backtrack::detail::Path;

    void step(const Move& move);
    void step_back();
    bool enforce(const Decision& decision, bool holds);
    void settle(Frame& frame);
    void choose(Frame& frame);
    bool ask_brancher(const Brancher& brancher, Frame& frame);
    bool skip_missing_values(Frame& frame, IntVar name);
    void complete(const Path& path);

    const std::vector<Stage>& stages_;
    std::pmr::vector<Frame> frames_;
    std::vector<Path> paused_;  ///< for each paused frame, the path of the last node that its search tried
    std::vector<Node> shadows_;
    std::vector<std::pair<Index, std::shared_ptr<const Ranges>>>
        decided_;  ///< wide variables with their `decided_values`
};

inline bool Node::is_cut_by(std::size_t pruner) const {
    if (has_failed()) {
        return blamed_pruner() == pruner;
    }
    for (std::size_t at = 0; at < shadows_.size(); ++at) {
        if (plan->attribution.shadows[at].first == pruner) {
            return shadows_[at].has_failed();
        }
    }
    return false;
}

}  // namespace backtrack::cp::detail
