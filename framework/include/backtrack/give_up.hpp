#pragma once

// Slow work that comes before a search, such as building a table, should heed the same limits and signals.

#include <functional>
#include <stdexcept>

namespace backtrack {

/// Asked often by such work, from any thread, unless it is empty.
using GivesUp = std::function<bool()>;

/// Thrown by work that has nothing to show unless it is finished.
class GaveUp : public std::runtime_error {
public:
    GaveUp() : std::runtime_error("the work was stopped before the search began") {}
};

/// Throws GaveUp if `gives_up` says so.
inline void heed(const GivesUp& gives_up) {
    if (gives_up && gives_up()) {
        throw GaveUp();
    }
}

}  // namespace backtrack
