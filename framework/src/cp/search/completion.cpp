// Solutions that differ only in hidden variables are one. So once all the others are fixed, a node looks for just one
// way to fix those too. That search is a walk of its own, within one move of the tree.

#include "backtrack/detail/walk/walk.hpp"
#include "node.hpp"

namespace backtrack::cp::detail {

/// The problem of that walk. Its one state is the node itself.
class Node::Completion {
public:
    struct State {};

    /// What the last move that was tried did.
    struct LastMove {
        Path path;
        bool has_resumed = false;
        std::uint32_t culprit = Network::no_group;
    };

    Completion(Node& node, LastMove& last) : node_(&node), last_(&last), base_(node.frames_.size()) {}

    static State root() { return {}; }
    bool is_solution(State /*state*/) const { return node_->top().status == Frame::Status::solved; }

    auto moves(State state) const {
        return std::views::iota(0, is_solution(state) ? 0 : node_->top().status == Frame::Status::unsettled ? 1 : 2);
    }

    bool try_apply(State& /*state*/, int rank) const {
        last_->has_resumed = node_->top().status == Frame::Status::unsettled;
        last_->path.resize(node_->frames_.size() - base_);
        last_->path.push_back(rank);
        const Move::Kind kind = last_->has_resumed ? Move::Kind::resume
                                : rank == 0        ? Move::Kind::first
                                                   : Move::Kind::second;
        node_->step({node_->top().decision, kind});
        last_->culprit = node_->top().culprit;
        return !node_->has_failed();
    }

    void undo(State& /*state*/, int /*rank*/) const { node_->step_back(); }

private:
    Node* node_;
    LastMove* last_;
    std::size_t base_;
};

/// Looks for the first solution below the top frame, from `path` on. It ends there, or else back at that frame, which
/// has then failed or is paused.
void Node::complete(const Path& path) {
    // Some milliseconds' worth of moves, and enough to fix every variable. Stored trees depend on all three numbers.
    constexpr std::size_t least_work = 20'000;
    constexpr std::size_t work_for_variable = 4;
    constexpr std::size_t work_of_resuming = 5'000;

    using backtrack::detail::Shared;
    const std::size_t base = frames_.size();
    Completion::LastMove last;
    const backtrack::detail::Model<Completion> model{Shared<const Completion>(new Completion(*this, last)), {}, {}};
    const backtrack::detail::Settings settings;
    backtrack::detail::Walk<std::remove_const_t<decltype(model)>, false> walk(model, settings);
    walk.seek({path});
    backtrack::detail::StepResult result = walk.run(1, 1);
    Frame::Status end = Frame::Status::paused;
    for (std::size_t work = 0; work < least_work + work_for_variable * store.size() + path.size(); ++work) {
        if (result.solutions != 0) {
            return;
        }
        if (result = walk.run(1, 1); result.steps == 0) {
            end = Frame::Status::failed;
            break;
        }
        work += last.has_resumed ? work_of_resuming : 0;
    }
    while (frames_.size() > base) {
        step_back();
    }
    frames_.back().status = end;
    if (end == Frame::Status::paused) {
        paused_.push_back(std::move(last.path));
    } else {
        frames_.back().culprit = last.culprit;
    }
}

}  // namespace backtrack::cp::detail
