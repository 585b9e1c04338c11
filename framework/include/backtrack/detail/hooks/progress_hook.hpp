#pragma once

#include <functional>
#include <memory>

#include "backtrack/detail/hooks/hook_holder.hpp"
#include "backtrack/progress.hpp"

namespace backtrack::detail {

/// Throws std::invalid_argument without a function, or a period above 0.
std::shared_ptr<RunHook> make_progress_hook(std::function<void(const Progress&)> report, double period);

}  // namespace backtrack::detail
