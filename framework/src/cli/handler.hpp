#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

#include "invocation.hpp"
#include "output.hpp"

namespace backtrack::cli::detail {

/// One instance, with where it came from.
struct Case {
    const Instance& instance;
    std::size_t number;  ///< its place in the input, from 0
    std::string name;    ///< such as "queens 8" or "tiles boards.txt #2"

    /// Opens the output. Call it only once the options are known to be good, so that a mistake leaves an old file
    /// alone.
    std::function<Output&()> output;
};

/// What a verb does with each instance.
class Handler {
public:
    virtual ~Handler() = default;

    /// Returns an exit status. `request` is the invocation's, and is cancelled by a signal.
    virtual int handle(const Case& each, const Request& request) = 0;

    /// After the last instance, if there was any.
    virtual void finish(Output& /*output*/) {}
};

/// For `solve`, `count` and `list`.
std::unique_ptr<Handler> search_handler(const std::string& program, const Invocation& invocation);

std::unique_ptr<Handler> compare_handler(const Invocation& invocation);

/// For `check`, `estimate` and `tree`.
std::unique_ptr<Handler> analysis_handler(const Invocation& invocation);

/// Reads every instance, hands each over as it comes, and returns the exit status.
int run_batch(const std::string& program, const Invocation& invocation, Handler& handler);

}  // namespace backtrack::cli::detail
