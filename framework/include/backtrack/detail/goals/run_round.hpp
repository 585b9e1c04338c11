#pragma once

#include <memory>
#include <stdexcept>

#include "backtrack/detail/hooks/model_navigator.hpp"
#include "backtrack/detail/parallel/start_run.hpp"

namespace backtrack::detail {

/// Makes a round of `model` from start to end.
template <class M>
RunResult run_round(const M& model, Round&& round) {
    round.is_truncated = is_truncated(*model.problem);
    // The call is hidden from the optimiser: g++ takes all that follows a cold call for cold, and would compile the
    // user's code after a search for size.
    RunResult (*volatile function)(Round&) = nullptr;
    if constexpr (M::template has_feature<Hookable>) {
        round.model = &model;
        round.make_navigator = [](const void* erased, const Settings& settings) -> std::unique_ptr<Navigator> {
            return make_unique_as<Navigator, ModelNavigator<M>>(*static_cast<const M*>(erased), settings);
        };
        function = run_with_hooks;
    } else {
        function = run_alone;
    }
    return function(round);
}

/// The solution at a path that came from a checkpoint or another process.
template <class M>
[[gnu::cold]] Solution<typename M::State, typename M::Move> solution_at(const M& model, const Settings& settings,
                                                                        const Path& path) {
    auto solution = Expander<M>(model, settings).replay(path);
    if (!model.problem->is_solution(solution.state)) {
        throw std::runtime_error("a solution from a checkpoint or another process is none in this search");
    }
    return solution;
}

}  // namespace backtrack::detail
