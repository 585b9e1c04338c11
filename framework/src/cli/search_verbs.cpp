#include "search_verbs.hpp"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <system_error>

#include "backtrack/cli/errors.hpp"
#include "exit_status.hpp"
#include "output.hpp"
#include "reporter.hpp"
#include "selection.hpp"
#include "signals.hpp"

namespace backtrack::cli::detail {

namespace {

int exit_status_of(Verb verb, const Answer& answer) {
    if (answer.status == Status::complete) {
        return verb == Verb::solve && !answer.solution ? exit_no_solution : exit_done;
    }
    return answer.status == Status::solution_limit ? exit_done : exit_stopped;
}

/// Runs each instance as it is read.
class Batch final : public Source {
public:
    Batch(const std::string& program, const Invocation& invocation)
        : program_(program), invocation_(invocation), parameters_(invocation.values) {}

    int run() {
        if (const std::string* path = input_path()) {
            open(*path);
            try {
                invocation_.command->read(*this);
            } catch (const InputError& error) {
                reject(error);
            }
        } else {
            add({});
        }
        return Signals::received() != 0 ? exit_signal + Signals::received() : exit_status_;
    }

    std::istream& stream() override { return file_.is_open() ? file_ : std::cin; }
    const Instance& parameters() const override { return parameters_; }

    bool add(std::any data) override {
        const Selection selection = select_task(invocation_, Instance(invocation_.values, std::move(data)));
        // The output is opened last, so that a mistake in the command or the input leaves an old file alone.
        if (!output_) {
            reporter_.emplace(program_, invocation_, output_.emplace(invocation_.output));
        }
        const auto stopped = [this] { return Signals::received() != 0 || output_->failed(); };
        Request request = invocation_.request;
        request.cancelled = [&] {
            output_->flush_if_stale();
            return stopped();
        };

        const Signals::Searching searching;
        const Answer answer = selection.task.run(request, [&](const Printed& printed) {
            reporter_->solution(instance_, printed);
            return !stopped();
        });
        reporter_->summary(instance_++, selection.strategy, answer);
        exit_status_ = graver(exit_status_, exit_status_of(invocation_.verb, answer));
        return !stopped();
    }

    void reject(const InputError& error) override {
        note(error.what());
        exit_status_ = graver(exit_status_, exit_error);
        ++instance_;
    }

    void note(const std::string& message) override {
        std::cerr << program_ << ": " << input_name_ << (input_name_.empty() ? "" : ": ") << message << '\n';
    }

private:
    const std::string* input_path() const {
        for (const Parameter& parameter : invocation_.command->parameters) {
            if (parameter.kind == Parameter::Kind::file && parameters_.has(parameter.name)) {
                return &parameters_.text(parameter.name);
            }
        }
        return nullptr;
    }

    void open(const std::string& path) {
        input_name_ = path == "-" ? "standard input" : path;
        if (path == "-") {
            return;
        }
        std::error_code ignored;
        if (std::filesystem::is_directory(path, ignored)) {
            throw UsageError("cannot read '" + path + "': it is a folder");
        }
        if (invocation_.output && std::filesystem::equivalent(path, *invocation_.output, ignored)) {
            throw UsageError("--output would overwrite the input file '" + path + "'");
        }
        file_.open(path, std::ios::binary);
        if (!file_.is_open()) {
            throw std::system_error(errno, std::generic_category(), "cannot read '" + path + "'");
        }
    }

    const std::string& program_;
    const Invocation& invocation_;
    Instance parameters_;
    std::ifstream file_;
    std::string input_name_;
    std::optional<Output> output_;
    std::optional<Reporter> reporter_;
    std::size_t instance_ = 0;
    int exit_status_ = exit_done;
};

}  // namespace

int run_searches(const std::string& program, const Invocation& invocation) { return Batch(program, invocation).run(); }

}  // namespace backtrack::cli::detail
