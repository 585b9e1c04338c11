#include <csignal>
#include <iostream>
#include <new>

#include "backtrack/cli/command.hpp"
#include "backtrack/cli/errors.hpp"
#include "describe.hpp"
#include "exit_status.hpp"
#include "handler.hpp"
#include "invocation.hpp"
#include "launch.hpp"
#include "long_run.hpp"
#include "output.hpp"
#include "signals.hpp"

namespace backtrack::cli {

namespace detail {
namespace {

int obey(const Application& application, const Invocation& invocation, const std::shared_ptr<Link>& link) {
    const Program& program = application.program;
    if (!invocation.help && !invocation.version && invocation.verb != Verb::problems) {
        if (link && (any_of(invocation.verb) & (saving_verbs | any_of(Verb::resume))) == 0) {
            throw UsageError("only solve, count and resume run on several MPI ranks; start " +
                             std::string(info_of(invocation.verb).name) + " on its own");
        }
        if (link || invocation.checkpoint || !invocation.files.empty()) {
            return run_long(application, invocation, link);
        }
        const std::unique_ptr<Handler> handler = (any_of(invocation.verb) & search_verbs) != 0
                                                     ? search_handler(program.name, invocation)
                                                 : invocation.verb == Verb::compare ? compare_handler(invocation)
                                                                                    : analysis_handler(invocation);
        return run_batch(program.name, invocation, *handler);
    }
    Output output(invocation.output);
    if (invocation.help) {
        print_help(application, invocation.command, output);
    } else if (invocation.version) {
        output.line(program.name + " " + program.version);
    } else {
        print_problems(application, invocation, output);
    }
    output.flush();
    return exit_done;
}

int run(int argc, const char* const* argv, const Application& application) {
    const Signals signals;
    std::shared_ptr<Link> link;
    try {
        if (auto network = network_of_launcher()) {
            link = std::make_shared<Link>(std::move(network));
        }
        if (link && !link->leads()) {
            return run_as_follower(application, link);
        }
        return obey(application, parse_command_line(application, {argv + std::min(argc, 1), argv + argc}), link);
    } catch (const BrokenPipe&) {
        return exit_signal + SIGPIPE;
    } catch (const std::bad_alloc&) {
        std::cerr << application.program.name << ": out of memory\n";
    } catch (const std::exception& error) {
        std::cerr << application.program.name << ": " << error.what() << '\n';
    }
    return exit_error;
}

}  // namespace
}  // namespace detail

int run_program(int argc, const char* const* argv, const Program& program) {
    return detail::run(argc, argv, {program, true});
}

int run(int argc, const char* const* argv, const Command& command) {
    const Program program{command.name, "(backtrack " BACKTRACK_VERSION ")", command.summary, {command}};
    return detail::run(argc, argv, {program, false});
}

}  // namespace backtrack::cli
