#pragma once

// The core of backtrack: it needs only the standard library.

#include "backtrack/accelerator.hpp"
#include "backtrack/big_count.hpp"
#include "backtrack/bits.hpp"
#include "backtrack/bounds.hpp"
#include "backtrack/cost.hpp"
#include "backtrack/count.hpp"
#include "backtrack/decisions.hpp"
#include "backtrack/event.hpp"
#include "backtrack/key.hpp"
#include "backtrack/optimum.hpp"
#include "backtrack/outcome.hpp"
#include "backtrack/problem.hpp"
#include "backtrack/progress.hpp"
#include "backtrack/rules.hpp"
#include "backtrack/search.hpp"
#include "backtrack/shared_budget.hpp"
#include "backtrack/solution.hpp"
#include "backtrack/solution_range.hpp"
