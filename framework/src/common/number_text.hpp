// Numbers for people.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "backtrack/cost.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

/// "1,234,567".
std::string grouped(std::uint64_t number);

/// "1 node" or "2,057 nodes".
std::string counted(std::uint64_t number, std::string_view noun);

/// To three digits: "92", "12,300", "2.35e17".
std::string rounded(double number);

/// "35 us", "1.20 s", "3.5 days".
std::string duration(double seconds);

/// The parts of a tuple have commas between them.
std::string cost_text(const CostValue& cost);

/// "within 4? no, after 1,200 nodes".
std::string round_text(const RoundAnswer& round);

}  // namespace backtrack::detail
