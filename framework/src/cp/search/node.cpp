#include "node.hpp"

#include <algorithm>
#include <stdexcept>

#include "backtrack/detail/random.hpp"
#include "choice.hpp"
#include "decided_values.hpp"

namespace backtrack::cp::detail {

Node::Node(std::shared_ptr<const Plan> own_plan)
    : plan(std::move(own_plan)),
      network(plan->branching->network()),
      store(network.root, std::pmr::new_delete_resource()),
      domains(store, network.views),
      stages_(plan->variation.stages ? *plan->variation.stages : plan->branching->stages()) {
    for (const auto& [pruner, shadow] : plan->attribution.shadows) {
        shadows_.emplace_back(shadow);
    }
    store.descend();
    Frame& frame = frames_.emplace_back(
        Frame{.random = backtrack::detail::derive_seed(plan->variation.seed.value_or(plan->recipe().seed), 0)});
    if (network.root_failure || (plan->variation.bound && !enforce(*plan->variation.bound, true))) {
        frame.status = Frame::Status::failed;
        frame.culprit = network.root_failure.value_or(Network::no_group);
        return;
    }
    if (!network.is_root_settled) {
        network.wake_all(store);
    }
    settle(frame);
    if (frame.status == Frame::Status::completing) {
        complete({});
    }
}

Node::Node(const Node& other)
    : memory(other.store.bytes() + other.frames_.size() * sizeof(Frame)),
      plan(other.plan),
      network(other.network),
      store(other.store, &memory),
      domains(store, network.views),
      stages_(other.stages_),
      frames_(other.frames_, &memory),
      paused_(other.paused_),
      shadows_(other.shadows_),
      decided_(other.decided_) {}

bool Node::enforce(const Decision& decision, bool holds) {
    const Domain x(store, network.views[decision.variable.index]);
    switch (decision.relation) {
        case Relation::equal:
            return holds ? x.fix(decision.value) : x.remove(decision.value);
        case Relation::not_equal:
            return holds ? x.remove(decision.value) : x.fix(decision.value);
        case Relation::at_most:
            return holds ? x.set_max(decision.value) : x.set_min(decision.value + 1);
        case Relation::at_least:
            break;
    }
    return holds ? x.set_min(decision.value) : x.set_max(decision.value - 1);
}

void Node::settle(Frame& frame) {
    const Propagation done = network.propagate(store);
    if (done.end == Propagation::End::settled) {
        choose(frame);
    } else if (done.end == Propagation::End::unfinished) {
        frame.status = Frame::Status::unsettled;
    } else {
        frame.status = Frame::Status::failed;
        frame.culprit = network.groups[done.culprit];
        if (plan->variation.failures != nullptr && frame.came_by != Move::Kind::resume) {
            ++plan->variation.failures->by_slot[done.culprit];
            ++plan->variation.failures->by_decision[network.views[frame.decision.variable.index].variable];
        }
    }
}

/// Once one of its values has been tried, a wide variable's `decided_values` are looked for. True if they give the
/// frame a decision that moves a bound over a gap, or show that it has failed.
bool Node::skip_missing_values(Frame& frame, IntVar name) {
    const auto [x, offset] = network.views[name.index];
    if (!network.dependencies.inputs.contains(x)) {
        return false;
    }
    decided_.resize(frame.decided_count);
    auto known = std::ranges::find(decided_, x, &decltype(decided_)::value_type::first);
    if (known == decided_.end()) {
        const bool is_tried = frame.came_by != Move::Kind::resume &&
                              network.views[frame.decision.variable.index].variable == x &&
                              (frame.came_by == Move::Kind::second || frame.decision.relation == Relation::not_equal);
        std::optional<Ranges> values = is_tried ? decided_values(network, store, x) : std::nullopt;
        if (!values) {
            return false;
        }
        known = decided_.emplace(known, x, std::make_shared<const Ranges>(*std::move(values)));
        ++frame.decided_count;
    }
    const auto first = std::ranges::lower_bound(*known->second, store[x].min, {}, &Range::max);
    const auto end = std::ranges::upper_bound(*known->second, store[x].max, {}, &Range::min);
    if (first >= end) {
        frame.status = Frame::Status::failed;
    } else if (first->min > store[x].min) {
        frame.decision = {name, Relation::at_least, first->min + offset};
    } else if ((end - 1)->max < store[x].max) {
        frame.decision = {name, Relation::at_most, (end - 1)->max + offset};
    } else {
        return false;
    }
    return true;
}

bool Node::ask_brancher(const Brancher& brancher, Frame& frame) {
    const std::optional<Decision> decision = ask(brancher, store, network.views);
    if (!decision) {
        return false;
    }
    if (stages_.back().is_completion && !network.is_visible[network.views[decision->variable.index].variable]) {
        throw std::logic_error("a brancher made a decision on a hidden variable, which could repeat solutions");
    }
    frame.decision = *decision;
    return true;
}

void Node::choose(Frame& frame) {
    if (frame.guide_at < plan->variation.guide.size()) {
        const Move& move = plan->variation.guide[frame.guide_at];
        frame.decision = move.decision;
        frame.status = move.kind == Move::Kind::first ? Frame::Status::open : Frame::Status::passed;
        return;
    }
    for (; frame.stage < stages_.size(); ++frame.stage, frame.position = 0) {
        const Stage& stage = stages_[frame.stage];
        frame.status = stage.is_completion ? Frame::Status::completing : Frame::Status::open;
        if (stage.brancher && ask_brancher(stage.brancher, frame)) {
            return;
        }
        std::span<const Candidate> rest = std::span(stage.candidates).subspan(frame.position);
        while (!rest.empty() && store[rest.front().variable].is_fixed()) {
            rest = rest.subspan(1);
        }
        if (rest.empty()) {
            continue;
        }
        frame.position = static_cast<std::uint32_t>(rest.data() - stage.candidates.data());
        const Candidate& chosen = choose_variable(store, network.views, stage, rest);
        const View view = network.views[chosen.name.index];
        const Domain x(store, view);
        if (!x.is_small() && skip_missing_values(frame, chosen.name)) {
            return;
        }
        frame.decision = enforceable(
            plan->variation.preferred && store.contains(view.variable, (*plan->variation.preferred)[view.variable])
                ? Decision{chosen.name, Relation::equal, (*plan->variation.preferred)[view.variable] + view.offset}
                : choose_value(chosen.name, x, chosen.value_choice, frame.random, frame.came_by == Move::Kind::second),
            x);
        return;
    }
    frame.status = Frame::Status::solved;
}

void Node::step(const Move& move) {
    store.descend();
    frames_.push_back(top());
    Frame& frame = frames_.back();
    frame.came_by = move.kind;
    frame.is_node = frame.is_news = false;
    frame.random = frame.random * 0x9e3779b97f4a7c15 + static_cast<std::uint64_t>(move.kind) + 1;
    if (frame.status == Frame::Status::failed) {
        return;
    }
    if (move.kind != Move::Kind::resume) {
        const bool follows =
            frame.guide_at < plan->variation.guide.size() && plan->variation.guide[frame.guide_at].kind == move.kind;
        frame.guide_at = follows ? frame.guide_at + 1 : Frame::off_guide;
        const std::uint32_t changes = store.changes();
        if (!enforce(move.decision, move.kind == Move::Kind::first)) {
            frame.status = Frame::Status::failed;
            return;
        }
        frame.is_news = store.changes() != changes;
    }
    if (frame.status == Frame::Status::unsettled) {
        network.wake_all(store);
    }
    settle(frame);
}

void Node::step_back() {
    frames_.pop_back();
    store.undo_to(static_cast<std::uint32_t>(frames_.size()));
}

bool Node::assign(std::span<const Value> values) {
    Frame& frame = frames_.back();
    bool holds = !has_failed() && values.size() == store.size();
    for (Index x = 0; holds && x < store.size(); ++x) {
        holds = store.fix(x, clamped(values[x]));
    }
    network.wake_all(store);
    holds = holds && network.propagate(store).end == Propagation::End::settled;
    frame.status = holds ? Frame::Status::solved : Frame::Status::failed;
    return holds;
}

std::vector<Move> Node::telling_moves() const {
    std::vector<Move> moves;
    for (std::size_t depth = 1; depth < frames_.size(); ++depth) {
        if (frames_[depth].is_news) {
            moves.push_back({frames_[depth - 1].decision, frames_[depth].came_by});
        }
    }
    return moves;
}

void Node::apply(const Move& move) {
    const bool resumes = top().status == Frame::Status::paused;
    step(move);
    frames_.back().is_node = true;
    if (top().status == Frame::Status::completing) [[unlikely]] {
        complete(resumes ? Path(paused_.back()) : Path());
    }
    for (Node& shadow : shadows_) {
        shadow.step(move);
    }
}

void Node::undo() {
    while (!top().is_node) {
        frames_.pop_back();
    }
    if (top().status == Frame::Status::paused) {
        paused_.pop_back();
    }
    step_back();
    for (Node& shadow : shadows_) {
        shadow.step_back();
    }
}

}  // namespace backtrack::cp::detail
