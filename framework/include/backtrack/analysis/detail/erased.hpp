#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/analysis/detail/check_navigator.hpp"
#include "backtrack/analysis/question.hpp"
#include "backtrack/detail/hooks/navigator.hpp"
#include "backtrack/detail/model/model.hpp"
#include "backtrack/detail/model/settings.hpp"
#include "backtrack/event.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::analysis::detail {

using backtrack::detail::Label;
using backtrack::detail::Navigator;
using backtrack::detail::Settings;

/// The outcome of any question.
struct Result {
    Status status = Status::complete;
    Statistics statistics{};
    BigCount count{};  ///< of solutions; 0 or 1 unless they were counted
    std::optional<CostValue> cost{};
    std::optional<CostValue> bound{};
};

/// An `Event` whose captions are made only if they are wanted.
struct ErasedEvent {
    EventKind kind;
    std::size_t depth;
    std::string_view pruner;
    std::function<std::string()> move;
    std::function<std::string()> node;
};

using ErasedObserver = std::function<void(const ErasedEvent&)>;

/// A search and a question, with their types erased.
struct Erased {
    Kind kind;
    bool in_place;
    bool has_equality;  ///< its states have
    bool has_multiplicity;
    bool has_recount;
    std::vector<Label> labels;
    Settings settings;
    std::vector<Method> methods;  ///< of the question, with its own choice first
    std::function<Result(const Settings&)> run{};
    std::function<Result(Settings, const ErasedObserver&)> observe{};
    // A navigator must outlive neither this nor the settings.
    std::function<std::unique_ptr<Navigator>(const Settings&)> navigator{};
    std::function<std::unique_ptr<CheckNavigator>(const Settings&)> check_navigator{};
    std::string caveat{};   ///< how the search differs from the run that it stands for
    double class_size = 1;  ///< about so many of its solutions make one of that run

    /// Whether a rule of this role can have effect on the question.
    bool is_served_by(Role role) const;

    /// `settings` with the other rules switched off.
    Settings goal_settings() const;

    /// The rules with this role that are on, and have effect on the question.
    RuleSet rules_on(Role role) const;

    /// The table among those, if there is one.
    std::optional<std::size_t> table() const;

    /// Depth-first for a question that has no methods.
    Method method() const {
        return settings.costs.method.value_or(methods.empty() ? Method::depth_first : methods.front());
    }
    bool uses_frontier() const {
        return method() == Method::a_star || method() == Method::beam || method() == Method::breadth_first;
    }

    bool optimizes() const { return kind != Kind::count && kind != Kind::first; }
    bool cancelled() const { return settings.stop && settings.stop(); }
};

Outcome<BigCount> widened(const Outcome<Count>& outcome);

/// The count of `search`: of any size if it has a table, and otherwise up to 128 bits.
template <AnySearch S>
[[gnu::noinline]] Outcome<BigCount> big_count(const S& search) {
    if constexpr (std::remove_cvref_t<decltype(backtrack::detail::Access::model(search))>::has(Role::memo)) {
        return search.template count<BigCount>();
    } else {
        return widened(search.count());
    }
}

Result result_of(const Outcome<BigCount>& outcome);

/// Of a search for one solution. `cost` and `bound` are null where there is none.
Result result_of(Status status, const Statistics& statistics, bool found, const CostValue* cost = nullptr,
                 const CostValue* bound = nullptr);

template <class T>
[[gnu::cold]] Result result_of(const Outcome<T>& outcome) {
    const T& value = outcome.so_far();
    if constexpr (requires { value.has_value(); }) {
        return result_of(outcome.status(), outcome.statistics(), value.has_value());
    } else {
        const CostValue cost = value.cost ? CostValue(*value.cost) : CostValue();
        const CostValue bound = value.bound ? CostValue(*value.bound) : CostValue();
        return result_of(outcome.status(), outcome.statistics(), value.solution.has_value(),
                         value.cost ? &cost : nullptr, value.bound ? &bound : nullptr);
    }
}

}  // namespace backtrack::analysis::detail
