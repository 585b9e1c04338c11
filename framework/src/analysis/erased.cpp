#include "backtrack/analysis/detail/erased.hpp"

#include <stdexcept>

#include "backtrack/detail/model/labels.hpp"

namespace backtrack::analysis::detail {

void refuse_method(Method method) {
    throw std::invalid_argument("this question has no method '" + std::string(to_string(method)) + "'");
}

std::vector<Method> methods_of(Kind kind, bool has_frontiers, Method choice) {
    if (kind == Kind::count && has_frontiers) {
        return {Method::automatic, Method::depth_first, Method::layers};
    }
    if (kind == Kind::count || kind == Kind::first) {
        return {};
    }
    std::vector<Method> methods;
    if (kind == Kind::shortest) {
        methods = {Method::depth_first, Method::a_star, Method::breadth_first};
    } else {
        methods = {Method::depth_first, Method::discrepancies, Method::restarts, Method::a_star, Method::beam};
    }
    methods.resize(methods.size() - (has_frontiers ? 0 : 2));
    if (std::erase(methods, choice) == 0) {
        refuse_method(choice);
    }
    methods.insert(methods.begin(), choice);
    return methods;
}

Outcome<BigCount> widened(const Outcome<Count>& outcome) {
    return {BigCount(outcome.so_far()), outcome.status(), outcome.statistics()};
}

bool should_count_again(Status status, const Settings& settings) {
    const auto& checkpoint = settings.hooks.checkpoint;
    return status == Status::overflow && !(checkpoint && checkpoint->is_shard()) && !settings.observer;
}

Result result_of(const Outcome<BigCount>& outcome) {
    return {outcome.status(), outcome.statistics(), outcome.so_far()};
}

Result result_of(Status status, const Statistics& statistics, bool found, const CostValue* cost,
                 const CostValue* bound) {
    const auto copy = [](const CostValue* value) { return value != nullptr ? std::optional(*value) : std::nullopt; };
    return {status, statistics, found ? 1 : 0, copy(cost), copy(bound)};
}

Result Erased::observe(Settings chosen, const ErasedObserver& observer) const {
    const std::unique_ptr<EventReader> reader = source->event_reader();
    chosen.observer = [&](const void* typed) {
        ErasedEvent event = reader->read(typed);
        event.move = [&] { return reader->move_caption(); };
        event.node = [&] { return reader->node_caption(); };
        event.picture = [&] { return reader->picture(); };
        observer(event);
    };
    return source->run(chosen);
}

bool Erased::is_served_by(Role role) const { return serves(role, purpose_of(kind), settings); }

Settings Erased::goal_settings() const { return settings_for(purpose_of(kind), labels, settings); }

RuleSet Erased::rules_on(Role role) const { return rules_with(labels, role) - goal_settings().switched_off; }

std::optional<std::size_t> Erased::table() const {
    const RuleSet tables = rules_on(Role::memo) | rules_on(Role::transpositions) | rules_on(Role::dominance);
    return tables.empty() ? std::nullopt : std::optional(*tables.begin());
}

}  // namespace backtrack::analysis::detail
