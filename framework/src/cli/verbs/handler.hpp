#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/args/invocation.hpp"
#include "cli/io/output.hpp"

namespace backtrack::cli::detail {

/// One instance, with where it came from.
struct NamedInstance {
    const Instance& instance;
    std::size_t number;  ///< its place in the input, from 0
    std::string name;    ///< such as "queens 8" or "tiles boards.txt #2"

    /// Opens the output. Call it only once the options are known to be good, so that a mistake leaves an old file
    /// alone.
    std::function<Output&()> output;
};

/// What is to be printed once all that comes before it has been.
struct PendingOutput {
    std::vector<std::string> results{};  ///< paragraphs of the output
    std::string remarks{};               ///< lines for standard error, which follow them
    int exit_status = 0;
    std::size_t bytes = 0;  ///< roughly the memory that the results take
};

/// What a verb does with each instance.
class Handler {
public:
    virtual ~Handler() = default;

    /// Returns an exit status. `request` is the invocation's, and is cancelled by a signal.
    virtual int handle(const NamedInstance& each, const Request& request) = 0;

    /// What `handle` would print, or nothing if that is too much to hold or the verb cannot work ahead. It is called
    /// from several threads at once.
    virtual std::optional<PendingOutput> prepare_output(const Instance& /*instance*/, std::size_t /*number*/,
                                                        const Request& /*request*/) const {
        return std::nullopt;
    }

    /// For an instance whose time was up before it had been read. The analyses are never asked.
    virtual PendingOutput out_of_time(std::size_t /*number*/) const { return {}; }

    /// Whether a checkpoint will go on with the output.
    virtual bool has_more_to_list() const { return false; }

    /// After the last instance, if there was any.
    virtual void finish(Output& /*output*/) {}
};

/// Gives an instance's request a checkpoint or a cluster, once its strategy is known.
using AttachHooks = std::function<void(Request&, const std::string& strategy)>;

/// For `solve`, `count`, `list`, `sample` and `explain`.
std::unique_ptr<Handler> search_handler(const std::string& program, const Invocation& invocation,
                                        AttachHooks attach_hooks = {});

std::unique_ptr<Handler> compare_handler(const Invocation& invocation);

/// For `check`, `estimate` and `tree`.
std::unique_ptr<Handler> analysis_handler(const Invocation& invocation);

/// Reads every instance, hands each over as it comes, and returns the exit status. Where a run `has_ranks`, they must
/// all come to the same search, so the time limit does not cut the reading short.
int run_batch(const std::string& program, const Invocation& invocation, Handler& handler, bool has_ranks = false);

}  // namespace backtrack::cli::detail
