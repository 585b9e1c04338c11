#include "inspector.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/render/wording.hpp"
#include "paths.hpp"

namespace backtrack::analysis::detail {

namespace {

/// For a tree with no end.
constexpr std::size_t max_depth = 100'000;

/// Listing a node's moves again after each child takes quadratic time, so wider nodes get it for this many.
constexpr std::size_t undo_checks = 64;

constexpr std::uint64_t tries_all_asked_twice = 50'000;

void keep_least(Inspector::BestFound& kept, const Inspector::BestFound& other) {
    if (other.value < kept.value) {
        kept = other;
    }
}

}  // namespace

Inspector::Inspector(const Erased& subject, const CheckOptions& options, CheckReport& report)
    : subject_(subject),
      report_(report),
      seconds_(options.time_limit.count()),
      settings_(subject.goal_settings()),
      rest_pruners_(subject.rules_on(Role::rest_pruner)),
      random_(options.seed) {}

std::optional<Inspector::SolutionsMet> Inspector::descend(const DescentPlan& plan) {
    plan_ = plan;
    settings_.depth_limit = plan.depth_limit;
    whole_ = !plan.cut_depth;
    navigator_ = subject_.check_navigator(settings_);
    log_.assign(1, {0, 0, 0});
    stack_.clear();
    const RuleResults results = navigator_->rule_on_state({});
    if (!results.allowed) {
        ++report_.nodes;
        return SolutionsMet{};
    }
    check_history(results, navigator_->rule_on_state({}), 0);
    open({.cuts = results.cuts});

    // The first half of the time is for the whole tree.
    const double deadline = plan.cut_depth ? seconds_ : seconds_ / 2;
    bool spent = false;
    while (navigator_) {
        if (++tries_ % 16 == 0 && !spent) {
            halted_ = halted_ || subject_.cancelled() || clock_.seconds() > seconds_;
            spent = clock_.seconds() > deadline;
        }
        spent = spent || halted_ || report_.nodes >= plan.nodes;
        const Frame& top = stack_.back();
        const bool has_more = top.next < std::max(top.moves, top.order.size());
        whole_ = whole_ && !(spent && has_more);
        if (has_more && !spent) {
            try_child();
        } else if (stack_.size() > 1) {
            close();
        } else {
            check_cuts(top);
            return whole_ ? std::optional(top.met) : std::nullopt;
        }
    }
    return std::nullopt;
}

void Inspector::open(Frame frame) {
    const std::size_t depth = log_[frame.place].depth;
    ++report_.nodes;
    report_.cuts += !frame.cuts.empty() || frame.weight == 0 ? 1 : 0;
    deepest_ = std::max<std::uint64_t>(deepest_, depth);
    frame.solved = navigator_->is_solution();
    if (const Count many = frame.solved ? navigator_->multiplicity() : 0; many != 0) {
        ++report_.solutions;
        frame.met = {{navigator_->cost(), frame.place}, {depth, frame.place}, many, many, many, navigator_->cost(), {}};
        best_cost_ = std::min(best_cost_, frame.met.best.value);
    }
    frame.moves = navigator_->list();
    whole_ = whole_ && frame.moves < CheckNavigator::max_moves && (depth < max_depth || frame.moves == 0);
    if (depth >= std::min<std::uint64_t>(plan_.depth_limit, max_depth)) {
        met_depth_limit_ = met_depth_limit_ || frame.moves != 0;
        frame.moves = 0;
    }
    if (plan_.cut_depth) {
        frame.order.resize(frame.moves);
        std::iota(frame.order.begin(), frame.order.end(), 0);
        for (std::size_t left = frame.moves; left > 1; --left) {
            std::swap(frame.order[left - 1], frame.order[random_.below(left)]);
        }
        if (!frame.below_cut && depth >= *plan_.cut_depth) {
            frame.order.resize(2 * frame.moves);
            std::copy_n(frame.order.begin(), frame.moves,
                        frame.order.begin() + static_cast<std::ptrdiff_t>(frame.moves));
        }
    }
    const Place place = frame.place;
    stack_.push_back(std::move(frame));

    replay_credit_ += 2;
    if (replay_credit_ >= depth + 8) {
        replay_credit_ -= depth + 8;
        check_replay(place);
    }
}

void Inspector::try_child() {
    Frame& parent = stack_.back();
    const bool sampling = plan_.cut_depth.has_value();
    const bool wants_cut = parent.order.size() > parent.moves && parent.next < parent.moves;
    const bool heeds = sampling && (plan_.heeds_pruners_below || !parent.below_cut);
    const std::size_t rank = sampling ? parent.order[parent.next] : parent.next;
    ++parent.next;

    const BoundState guide{{}, plan_.depth_limit};
    const RuleResults move = navigator_->rule_on_move(rank, {});
    bool cut = heeds && !navigator_->rule_on_move(rank, guide).cuts.empty();
    if (!move.allowed || (cut && !wants_cut)) {
        return;
    }
    log_.push_back({parent.place, rank, log_[parent.place].depth + 1});
    const Place place = log_.size() - 1;
    const bool asks_twice = tries_ < tries_all_asked_twice || tries_ % 8 == 0;
    if (asks_twice) {
        check_history(move, navigator_->rule_on_move(rank, {}), place);
    }
    if (!navigator_->enter(rank)) {
        check_undo(place, parent.solved);
        log_.pop_back();
        return;
    }
    const RuleResults state = navigator_->rule_on_state({});
    if (asks_twice) {
        check_history(state, navigator_->rule_on_state({}), place);
    }
    cut = cut || (heeds && !navigator_->rule_on_state(guide).cuts.empty());
    if (state.allowed && cut == wants_cut) {
        open({.place = place,
              .cuts = move.cuts | state.cuts,
              .weight = move.weight,
              .below_cut = parent.below_cut || cut});
    } else {
        navigator_->leave();
        check_undo(place, parent.solved);
        log_.pop_back();
    }
}

void Inspector::check_history(const RuleResults& first, const RuleResults& again, Place place) {
    const auto report = [&](const std::string& name) {
        add({Fault::keeps_history, name, history_explanation, path_to(place)});
        halted_ = true;
        whole_ = false;
    };
    for (const std::size_t rule : (first.cuts - again.cuts) | (again.cuts - first.cuts)) {
        report(subject_.labels[rule].name);
    }
    if (first.allowed != again.allowed) {
        report("where");
    }
}

void Inspector::close() {
    Frame child = std::move(stack_.back());
    check_cuts(child);
    stack_.pop_back();
    SolutionsMet& sum = stack_.back().met;
    navigator_->leave();
    check_undo(child.place, stack_.back().solved);
    if (!navigator_) {
        return;
    }
    check_bounds(child, [&](const BoundState& bound_state) {
        return navigator_->rule_on_move(log_[child.place].rank, bound_state);
    });

    SolutionsMet& part = child.met;
    if (part.weighted_once != part.plain) {
        part.suspect = child.place;
    }
    keep_least(sum.best, part.best);
    keep_least(sum.nearest, part.nearest);
    sum.best_kept = child.weight != 0 ? std::min(sum.best_kept, part.best_kept) : sum.best_kept;
    sum.plain += part.plain;
    sum.weighted += child.weight * part.weighted;
    sum.weighted_once += child.weight * part.plain;
    if (!sum.suspect && child.weight != 0 && part.weighted != part.plain) {
        sum.suspect = part.suspect;
    }
}

// Back at the parent.
void Inspector::check_undo(Place child, bool solved) {
    if (stack_.back().next > undo_checks || (navigator_->moves_unchanged() && navigator_->is_solution() == solved)) {
        return;
    }
    check_replay(stack_.back().place);
    if (!report_.findings.empty() && report_.findings.back().fault == Fault::bad_undo) {
        report_.findings.back().path = path_to(child);
        report_.findings.back().explanation =
            "after the last move of this path and its undo, the node is not what it was";
    }
}

void Inspector::check_replay(Place place) {
    const std::unique_ptr<CheckNavigator> first = replay(place);
    if (first && navigator_->moves_unchanged() && navigator_->same_node(*first)) {
        return;
    }
    const std::unique_ptr<CheckNavigator> second = replay(place);
    const bool repeatable = first ? second && first->same_node(*second) && first->moves_unchanged() : !second;
    if (repeatable && subject_.in_place) {
        add({Fault::bad_undo, "undo",
             "this node differs from the same path replayed from a fresh root, so an earlier undo did not restore the "
             "state",
             path_to(place)});
    } else {
        add({Fault::unstable_moves, "moves", "this node or its moves differ when the same path is replayed",
             path_to(place)});
    }
    halted_ = true;
    navigator_.reset();
}

// At the node, with its subtree done.
void Inspector::check_cuts(const Frame& frame) {
    const BestFound& lost = subject_.optimizes() ? frame.met.best : frame.met.nearest;
    for (const std::size_t rule : lost.value != no_cost ? frame.cuts : RuleSet{}) {
        const auto known = losses_.find(rule);
        if (known == losses_.end() || lost.value < known->second.cost) {
            const std::size_t depth = log_[frame.place].depth;
            const std::string where = depth == 0 ? "the root" : fmt::format("move {}", depth);
            losses_.insert_or_assign(
                rule, Loss{lost.value,
                           {Fault::cuts_solution, subject_.labels[rule].name,
                            fmt::format("it cuts {} of this path to a solution", where), path_to(lost.place)}});
        }
    }
    check_bounds(frame, [&](const BoundState& bound_state) { return navigator_->rule_on_state(bound_state); });

    if (!rest_pruners_.empty() && frame.moves > 1) {
        check_monotone(frame, {});
        for (const CostValue& cost : {frame.met.best.value, best_cost_}) {
            if (cost != no_cost) {
                check_monotone(frame, {window(cost, false),
                                       subject_.kind == Kind::shortest ? cost.as<std::uint64_t>() : unlimited});
            }
        }
    }
}

// With the bounds set to just admit a solution below the node, no pruner may cut it.
template <class Ask>
void Inspector::check_bounds(const Frame& frame, const Ask& ask) {
    const BestFound& best = frame.met.best;
    const BestFound& nearest = frame.met.nearest;
    if (best.value == no_cost) {
        return;
    }
    const std::size_t depth = log_[frame.place].depth;
    for (const std::size_t rule : ask({window(best.value, true)}).cuts - frame.cuts) {
        if (is_news(Fault::overestimates, rule, best.place)) {
            add({Fault::overestimates, subject_.labels[rule].name,
                 fmt::format("at depth {} its bound rules out a cost of {}, which this path reaches", depth,
                             cost_text(signed_cost(subject_, best.value))),
                 path_to(best.place)});
        }
    }
    const auto length = nearest.value.as<std::uint64_t>();
    for (const std::size_t rule : ask({{}, length}).cuts - frame.cuts) {
        if (is_news(Fault::overestimates, rule, nearest.place)) {
            add({Fault::overestimates, subject_.labels[rule].name,
                 fmt::format("at depth {} it rules out a solution at depth {}, which this path reaches", depth, length),
                 path_to(nearest.place)});
        }
    }
}

void Inspector::check_monotone(const Frame& frame, const BoundState& bound_state) {
    RuleSet cut_before;
    for (std::size_t rank = 0; rank < frame.moves; ++rank) {
        const RuleResults results = navigator_->rule_on_move(rank, bound_state);
        for (const std::size_t rule : results.allowed ? cut_before - results.cuts : RuleSet{}) {
            log_.push_back({frame.place, rank, log_[frame.place].depth + 1});
            if (is_news(Fault::not_monotone, rule, log_.size() - 1)) {
                add({Fault::not_monotone, subject_.labels[rule].name,
                     "it is false of the last move of this path, which it has cut already by being true of an earlier "
                     "sibling",
                     path_to(log_.size() - 1)});
            }
            log_.pop_back();
        }
        cut_before |= rest_pruners_ - (rest_pruners_ - results.cuts);
    }
}

CostWindow Inspector::window(const CostValue& cost, bool admits_ties) const {
    const bool has_cost = subject_.kind == Kind::minimize || subject_.kind == Kind::maximize;
    return has_cost ? CostWindow(sense_of(subject_), signed_cost(subject_, cost), admits_ties) : CostWindow();
}

bool Inspector::is_news(Fault fault, std::size_t rule, Place place) const {
    return std::ranges::none_of(report_.findings, [&](const Finding& known) {
        return known.fault == fault && known.part == subject_.labels[rule].name &&
               known.path.size() <= log_[place].depth;
    });
}

void Inspector::add(Finding finding) {
    std::erase_if(report_.findings,
                  [&](const Finding& known) { return known.fault == finding.fault && known.part == finding.part; });
    report_.findings.push_back(std::move(finding));
}

std::vector<std::size_t> Inspector::ranks_of(Place place) const {
    std::vector<std::size_t> ranks(log_[place].depth);
    for (; place != 0; place = log_[place].parent) {
        ranks[log_[place].depth - 1] = log_[place].rank;
    }
    return ranks;
}

/// Null if a move of the path is gone.
std::unique_ptr<CheckNavigator> Inspector::replay(Place place) const {
    std::unique_ptr<CheckNavigator> twin = subject_.check_navigator(settings_);
    for (const std::size_t rank : ranks_of(place)) {
        if (rank >= twin->list() || !twin->enter(rank)) {
            return nullptr;
        }
    }
    twin->list();
    return twin;
}

std::vector<std::string> Inspector::path_to(Place place) const {
    return captions_along(subject_.check_navigator(settings_), ranks_of(place));
}

}  // namespace backtrack::analysis::detail
