#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/parallel/run.hpp"
#include "backtrack/detail/parallel/start_run.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION RunResult run_alone(Round& round) { return Run(round).finish(); }

BACKTRACK_DEFINITION std::unique_ptr<SteppedRun> run_in_steps(const Round& round) {
    struct Steps final : SteppedRun {
        explicit Steps(const Round& given) : run(given) {}
        bool step() override { return run.step(); }
        RunResult result() const override { return run.result(); }

        Run run;
    };
    return make_unique_as<SteppedRun, Steps>(round);
}

}  // namespace backtrack::detail
