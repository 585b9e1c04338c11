#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/hooks/progress_estimator.hpp"
#include "backtrack/detail/hooks/progress_hook.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION std::shared_ptr<RunHook> make_progress_hook(std::function<void(const Progress&)> report,
                                                                 double period) {
    return std::make_shared<ProgressHook>(std::move(report), period);
}

}  // namespace backtrack::detail
