#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/analysis/detail/navigator.hpp"
#include "backtrack/analysis/question.hpp"
#include "backtrack/detail/model/model.hpp"
#include "backtrack/detail/model/settings.hpp"
#include "backtrack/event.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::analysis::detail {

using backtrack::detail::Label;
using backtrack::detail::Settings;

/// The outcome of any question.
struct Result {
    Status status = Status::complete;
    Statistics statistics{};
    Count count{};  ///< of solutions; 0 or 1 unless they were counted
    std::optional<AnyCost> cost{};
    std::optional<AnyCost> bound{};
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
    std::vector<Label> labels;
    Settings settings;
    std::function<Result(const Settings&)> run{};
    std::function<Result(Settings, const ErasedObserver&)> observe{};
    std::function<std::unique_ptr<Navigator>()> at_root{};  ///< the navigator must not outlive this
    std::string caveat{};                                   ///< how the search differs from the run that it stands for

    /// A bit for each part with this role that has effect on the question.
    std::uint64_t parts_on(backtrack::detail::Role role) const;

    /// The same for all pruners but symmetries.
    std::uint64_t pruners_on() const;

    bool optimizes() const { return kind != Kind::count && kind != Kind::first; }
    bool cancelled() const { return settings.stop && settings.stop(); }
};

template <class T>
[[gnu::cold]] Result result_of(const Outcome<T>& outcome) {
    Result result{outcome.status(), outcome.statistics()};
    const T& value = outcome.so_far();
    if constexpr (std::same_as<T, Count>) {
        result.count = value;
    } else if constexpr (requires { value.has_value(); }) {
        result.count = value.has_value();
    } else {
        result.count = value.solution.has_value();
        result.cost = value.cost;
        result.bound = value.bound;
    }
    return result;
}

}  // namespace backtrack::analysis::detail
