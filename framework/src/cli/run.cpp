#include <csignal>
#include <new>

#include "backtrack/cli/command.hpp"
#include "backtrack/cli/errors.hpp"
#include "backtrack/cli/host.hpp"
#include "cli/args/invocation.hpp"
#include "cli/io/output.hpp"
#include "cli/io/signals.hpp"
#include "cli/io/streams.hpp"
#include "cli/long_runs/handshake.hpp"
#include "cli/long_runs/launch.hpp"
#include "cli/long_runs/long_run.hpp"
#include "cli/verbs/describe.hpp"
#include "cli/verbs/exit_status.hpp"
#include "cli/verbs/handler.hpp"

namespace backtrack::cli {

namespace detail {
namespace {

std::unique_ptr<Handler> handler_for(const Program& program, const Invocation& invocation) {
    switch (invocation.verb) {
        case Verb::solve:
        case Verb::count:
        case Verb::list:
        case Verb::sample:
        case Verb::explain:
            return search_handler(program.name, invocation);
        case Verb::compare:
            return compare_handler(invocation);
        case Verb::check:
        case Verb::estimate:
        case Verb::tree:
            return analysis_handler(invocation);
        case Verb::resume:
        case Verb::merge:
        case Verb::problems:
            break;
    }
    throw std::logic_error("this verb takes no instances");
}

int execute(const Application& application, const Invocation& invocation, const std::shared_ptr<ClusterHook>& cluster) {
    const Program& program = application.program;
    if (!invocation.help && !invocation.version && invocation.verb != Verb::problems) {
        if (cluster && (any_of(invocation.verb) & (search_verbs | any_of(Verb::resume))) == 0) {
            throw UsageError("only solve, count, list and resume run on several MPI ranks; start " +
                             std::string(info_of(invocation.verb).name) + " on its own");
        }
        if (cluster && (invocation.lists_nodes || !invocation.sizes.empty())) {
            throw UsageError("--partial and --sizes run in one process");
        }
        if (invocation.output) {
            refuse_checkpoint_as_output(*invocation.output);
        }
        if (cluster || invocation.checkpoint || !invocation.files.empty() || !application.front_end.shards.empty()) {
            return run_long(application, invocation, cluster);
        }
        return run_batch(program.name, invocation, *handler_for(program, invocation));
    }
    Output output(invocation.host, invocation.output, program.name);
    if (invocation.help) {
        print_help(application, invocation.command, output);
    } else if (invocation.version) {
        print_version(program, output);
    } else {
        print_problems(application, invocation, output);
    }
    output.close();
    return exit_done;
}

/// Reports whatever goes wrong. `cluster` is the caller's, so that the message comes before the wait for the other
/// ranks.
int run_reporting(Application application, const std::vector<std::string>& arguments,
                  std::shared_ptr<ClusterHook>& cluster) {
    const std::string& name = application.program.name;
    try {
        if (auto network = network_of_launcher(application.program, arguments)) {
            cluster = make_cluster_hook(std::move(network));
            application.share_of_cores = handshake(*cluster, arguments);
        }
        if (cluster && !cluster->leads()) {
            return application.share_of_cores ? run_as_follower(application, cluster) : exit_done;
        }
        return execute(application, parse_command_line(application, arguments), cluster);
    } catch (const BrokenPipe&) {
        return exit_signal + SIGPIPE;
    } catch (const StalledReader& error) {
        print_error(name + ": partial result: " + error.what() + '\n', Deadline::min());
        return exit_stopped;
    } catch (const std::bad_alloc&) {
        print_error(name + ": out of memory\n");
    } catch (const std::exception& error) {
        print_error(name + ": " + error.what() + '\n');
    }
    return exit_error;
}

int run(const std::vector<std::string>& arguments, const Application& application) {
    reserve_standard_streams();
    const Signals signals;
    std::shared_ptr<ClusterHook> cluster;
    const int status = run_reporting(application, arguments, cluster);
    // A signal comes before the failures that go with it, such as that of writing to a terminal that has closed.
    const bool reports = !cluster || cluster->leads();
    return reports && Signals::received() != 0 ? exit_signal + Signals::received() : status;
}

}  // namespace
}  // namespace detail

int run_program(int argc, const char* const* argv, const Program& program) {
    return run_program({argv + std::min(argc, 1), argv + argc}, program, {});
}

int run_program(const std::vector<std::string>& arguments, const Program& program, const FrontEnd& front_end) {
    return detail::run(arguments, {program, true, front_end});
}

int run_within(const Host& host, const std::vector<std::string>& arguments, const Program& program) {
    const detail::Application application{
        .program = program, .names_problem = true, .front_end = {.shards = host.shards}, .host = &host};
    detail::Invocation invocation = parse_command_line(application, arguments);
    if (host.input) {
        invocation.input = detail::HeldInput{"", *host.input};
    }
    return detail::execute(application, invocation, nullptr);
}

int run(int argc, const char* const* argv, const Command& command) {
    const Program program{command.name, "(backtrack " BACKTRACK_VERSION ")", command.summary, {command}};
    return detail::run({argv + std::min(argc, 1), argv + argc}, {program, false});
}

}  // namespace backtrack::cli
