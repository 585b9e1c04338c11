#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/model/settings.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION Settings::Settings() = default;
BACKTRACK_DEFINITION Settings::Settings(const Settings&) = default;
BACKTRACK_DEFINITION Settings::Settings(Settings&&) noexcept = default;
BACKTRACK_DEFINITION Settings& Settings::operator=(const Settings&) = default;
BACKTRACK_DEFINITION Settings& Settings::operator=(Settings&&) noexcept = default;
BACKTRACK_DEFINITION Settings::~Settings() = default;

}  // namespace backtrack::detail
