#pragma once

// Variables and constraints: everything that is needed to write a model and search it. Link with backtrack::cp.

#include "backtrack/cp/classes.hpp"
#include "backtrack/cp/detail/compiled_goals.hpp"
#include "backtrack/cp/explain.hpp"
#include "backtrack/cp/globals.hpp"
#include "backtrack/cp/model.hpp"
#include "backtrack/cp/solve.hpp"
#include "backtrack/search.hpp"
