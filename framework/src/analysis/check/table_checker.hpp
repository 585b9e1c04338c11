#pragma once

#include "backtrack/analysis/check.hpp"

namespace backtrack::analysis::detail {

/// Tests the subject's table, which it must have, and adds a finding or a note to `report`. It goes through the tree as
/// the table would, and wherever the table would let one state stand in for another, searches below both without it.
void check_table(const Erased& subject, const CheckOptions& options, CheckReport& report);

}  // namespace backtrack::analysis::detail
