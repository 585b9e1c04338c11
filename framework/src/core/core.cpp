// Compiles the core's functions that know no problem, once for all who link backtrack::backtrack.

#include "backtrack/detail/definitions.hpp"
