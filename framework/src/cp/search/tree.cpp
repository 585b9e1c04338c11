#include "backtrack/cp/tree.hpp"

#include <algorithm>
#include <stdexcept>
#include "node.hpp"

namespace backtrack::cp {

using detail::Frame;
using detail::Node;

namespace {

std::string name_of(const detail::Plan& plan, IntVar x) {
    const std::string& name = plan.model().variables.at(x.index).name;
    return name.empty() ? "_" + std::to_string(x.index) : name;
}

}  // namespace

State::State(std::unique_ptr<Node> node) : node_(std::move(node)) {}
State::State(const State& other) : node_(std::make_unique<Node>(*other.node_)) {}
State::State(State&& other) noexcept = default;
State& State::operator=(const State& other) { return *this = State(other); }
State& State::operator=(State&& other) noexcept = default;
State::~State() = default;

Value State::operator[](IntVar x) const { return node_->domains[x]; }

std::vector<Value> State::values(const Variables& variables) const {
    std::vector<Value> found;
    found.reserve(variables.size());
    for (const IntVar x : variables) {
        found.push_back((*this)[x]);
    }
    return found;
}

const Domains& State::domains() const { return node_->domains; }

bool State::operator==(const State& other) const {
    const detail::Store& ours = node_->store;
    const detail::Store& theirs = other.node_->store;
    bool same = ours.size() == theirs.size();
    for (detail::Index x = 0; same && x < ours.size(); ++x) {
        same = ours.ranges(x) == theirs.ranges(x);
    }
    return same;
}

State Tree::root() const { return State(std::make_unique<Node>(plan_)); }

bool Tree::is_solution(const State& state) { return state.node_->top().status == Frame::Status::solved; }

bool Tree::try_apply(State& state, const Move& move) const {
    state.node_->apply(move);
    return !state.node_->has_failed() || plan_->attribution.enters_failures;
}

void Tree::undo(State& state, const Move& /*move*/) { state.node_->undo(); }

std::size_t Tree::list_moves(const State& state, std::array<Move, 2>& into) {
    const Frame& top = state.node_->top();
    switch (top.status) {
        case Frame::Status::open:
            into = {{{top.decision, Move::Kind::first}, {top.decision, Move::Kind::second}}};
            return 2;
        case Frame::Status::passed:
            into[0] = {top.decision, Move::Kind::second};
            return 1;
        case Frame::Status::unsettled:
        case Frame::Status::paused:
            into[0] = {};
            return 1;
        default:
            return 0;
    }
}

Tree Tree::with(Portfolio portfolio) const {
    if (const auto& restarts = portfolio.restarts; restarts && (restarts->scale == 0 || !(restarts->base >= 1))) {
        throw std::invalid_argument("restarts need a scale above 0, and a base of at least 1");
    }
    if (const auto& neighborhood = portfolio.neighborhood) {
        if (const bool is_share = neighborhood->kept_share >= 0 && neighborhood->kept_share <= 1; !is_share) {
            throw std::invalid_argument("the share of a solution that is kept must be from 0 to 1");
        }
        std::ranges::for_each(neighborhood->variables, [&](IntVar each) { plan_->model().require_own(each); });
    }
    detail::Plan plan = *plan_;
    plan.portfolio = std::make_shared<const Portfolio>(std::move(portfolio));
    return detail::TreeAccess::make(std::move(plan));
}

bool Tree::is_truncated() const {
    return !plan_->variation.answers_for_bounds && plan_->branching->truncated_variable();
}

std::string Tree::left_out() const {
    const std::optional<std::int32_t> variable = plan_->branching->truncated_variable();
    return variable ? "'" + name_of(*plan_, {*variable}) +
                          "' has no bounds, and only its values from -5*10^17 to 5*10^17 were searched"
                    : "";
}

std::string Tree::describe(const Move& move) const {
    if (move.kind == Move::Kind::resume) {
        return "go on";
    }
    constexpr std::array<const char*, 8> signs{" = ", " != ", " != ", " = ", " <= ", " > ", " >= ", " < "};
    const auto& [variable, relation, value] = move.decision;
    return name_of(*plan_, variable) +
           signs.at(2 * static_cast<std::size_t>(relation) + (move.kind == Move::Kind::second ? 1 : 0)) +
           std::to_string(value);
}

std::string Tree::describe(const State& state) const {
    const Node& node = *state.node_;
    const std::vector<detail::Declaration>& variables = plan_->model().variables;
    std::string text;
    for (std::int32_t x = 0; x < std::ssize(variables); ++x) {
        if (variables[x].is_hidden) {
            continue;
        }
        const detail::View view = node.network.views[x];
        text += (text.empty() ? "" : "\n") + name_of(*plan_, {x}) + (node.domains.is_fixed({x}) ? " =" : " in");
        for (const auto [min, max] : node.store.ranges(view.variable)) {
            text +=
                " " + std::to_string(min + view.offset) + (min == max ? "" : ".." + std::to_string(max + view.offset));
        }
    }
    return text;
}

}  // namespace backtrack::cp
