#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/analysis/captions.hpp"
#include "backtrack/analysis/detail/check_navigator.hpp"
#include "backtrack/analysis/question.hpp"
#include "backtrack/detail/hooks/navigator.hpp"
#include "backtrack/detail/model/model.hpp"
#include "backtrack/detail/model/settings.hpp"
#include "backtrack/detail/owners.hpp"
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
    std::function<Picture()> picture{};  ///< may be called only if it was for all the nodes above
};

using ErasedObserver = std::function<void(const ErasedEvent&)>;

/// Follows the events of one run.
class EventReader {
public:
    virtual ~EventReader() = default;

    /// `event` is an Event of the search's problem, and must last until the next call. The captions are left empty.
    virtual ErasedEvent read(const void* event) = 0;

    // Of the event that was read last.
    virtual std::string move_caption() const = 0;
    virtual std::string node_caption() const = 0;
    virtual Picture picture() = 0;
};

/// What a subject does under any settings. A navigator must outlive neither this nor the settings.
class SubjectSource {
public:
    virtual Result run(const Settings& settings) const = 0;
    virtual std::unique_ptr<EventReader> event_reader() const = 0;
    virtual std::unique_ptr<Navigator> navigator(const Settings& settings) const = 0;
    virtual std::unique_ptr<CheckNavigator> check_navigator(const Settings& settings) const = 0;

protected:
    ~SubjectSource() = default;
};

/// A search and a question, with their types erased.
struct Erased {
    Kind kind;
    bool in_place;
    bool has_equality;  ///< its states have
    bool has_multiplicity;
    bool has_recount;
    bool has_generators;
    std::vector<Label> labels;
    Settings settings;
    std::vector<Method> methods;  ///< of the question, with its own choice first
    backtrack::detail::Shared<const SubjectSource> source;

    /// If it is set, a comparison times this in place of the source's own run.
    std::function<Result(const Settings&)> whole_run{};

    std::string caveat{};   ///< how the search differs from the run that it stands for
    double class_size = 1;  ///< about so many of its solutions make one of that run

    Result run(const Settings& chosen) const { return whole_run ? whole_run(chosen) : source->run(chosen); }
    Result observe(Settings chosen, const ErasedObserver& observer) const;
    std::unique_ptr<Navigator> navigator(const Settings& chosen) const { return source->navigator(chosen); }
    std::unique_ptr<CheckNavigator> check_navigator(const Settings& chosen) const {
        return source->check_navigator(chosen);
    }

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
