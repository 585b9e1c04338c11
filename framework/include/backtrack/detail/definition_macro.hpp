#pragma once

/// Starts the definition of a function in an .ipp file; see definitions.hpp.
#ifdef BACKTRACK_COMPILED_CORE
#define BACKTRACK_DEFINITION
#else
#define BACKTRACK_DEFINITION inline
#endif
