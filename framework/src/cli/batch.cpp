#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <system_error>

#include "backtrack/cli/errors.hpp"
#include "exit_status.hpp"
#include "handler.hpp"
#include "signals.hpp"

namespace backtrack::cli::detail {

namespace {

/// The FILE among `values`, if there is one.
const std::string* input_path(const Command& command, const Instance::Values& values) {
    for (const Parameter& parameter : command.parameters) {
        if (parameter.kind == Parameter::Kind::file && values.contains(parameter.name)) {
            return &values.at(parameter.name);
        }
    }
    return nullptr;
}

std::ifstream open_input(const std::string& path, const std::optional<std::string>& output) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
        throw UsageError("cannot read '" + path + "': it is a folder");
    }
    if (output && std::filesystem::equivalent(path, *output, ignored)) {
        throw UsageError("--output would overwrite the input file '" + path + "'");
    }
    std::ifstream file(path, std::ios::binary);
    if (!file.is_open()) {
        throw std::system_error(errno, std::generic_category(), "cannot read '" + path + "'");
    }
    return file;
}

class Batch final : public Source {
public:
    Batch(const std::string& program, const Invocation& invocation, Handler& handler)
        : program_(program), invocation_(invocation), handler_(handler) {}

    int run() {
        // A wrong name among several files is reported before any is searched. A pipe can be opened only once.
        for (const Instance::Values& values : invocation_.inputs) {
            const std::string* path = input_path(*invocation_.command, values);
            if (std::error_code ignored;
                path != nullptr && *path != "-" && !std::filesystem::is_other(*path, ignored)) {
                open_input(*path, invocation_.output);
            }
        }
        for (const Instance::Values& values : invocation_.inputs) {
            if (!stopped()) {
                read(values);
            }
        }
        if (output_) {
            handler_.finish(*output_);
            output_->flush();
        }
        return Signals::received() != 0 ? exit_signal + Signals::received() : exit_status_;
    }

    std::istream& stream() override { return file_.is_open() ? file_ : std::cin; }
    const Instance& parameters() const override { return *parameters_; }

    bool add(std::any data) override {
        Request request = invocation_.request;
        request.cancelled = [this] {
            if (output_) {
                output_->flush_if_stale();
            }
            return stopped();
        };
        const auto output = [this]() -> Output& { return output_ ? *output_ : output_.emplace(invocation_.output); };
        const Instance instance(*values_, std::move(data));
        const Signals::Searching searching;
        exit_status_ = graver(exit_status_, handler_.handle({instance, instances_, name(), output}, request));
        output().flush();
        ++instances_;
        return !stopped();
    }

    void reject(const InputError& error) override {
        note(error.what());
        exit_status_ = graver(exit_status_, exit_error);
        ++instances_;
    }

    void note(const std::string& message) override {
        std::cerr << program_ << ": " << input_name_ << (input_name_.empty() ? "" : ": ") << message << '\n';
    }

private:
    bool stopped() const { return Signals::received() != 0 || (output_ && output_->failed()); }

    void read(const Instance::Values& values) {
        values_ = &values;
        parameters_.emplace(values);
        first_of_input_ = instances_;
        const std::string* path = input_path(*invocation_.command, values);
        if (path == nullptr) {
            add({});
            return;
        }
        input_name_ = *path == "-" ? "standard input" : *path;
        file_ = *path == "-" ? std::ifstream() : open_input(*path, invocation_.output);
        try {
            invocation_.command->read(*this);
        } catch (const InputError& error) {
            reject(error);
        }
    }

    std::string name() const {
        std::string words = invocation_.command->name;
        for (const Parameter& parameter : invocation_.command->parameters) {
            if (!is_option(parameter.name)) {
                const std::string& value = values_->at(parameter.name);
                words += ' ';
                words +=
                    parameter.kind == Parameter::Kind::file ? std::filesystem::path(value).filename().string() : value;
            }
        }
        return instances_ == first_of_input_ ? words : words + " #" + std::to_string(instances_ - first_of_input_ + 1);
    }

    const std::string& program_;
    const Invocation& invocation_;
    Handler& handler_;
    const Instance::Values* values_ = nullptr;
    std::optional<Instance> parameters_;
    std::ifstream file_;
    std::string input_name_;
    std::optional<Output> output_;
    std::size_t instances_ = 0;
    std::size_t first_of_input_ = 0;
    int exit_status_ = exit_done;
};

}  // namespace

int run_batch(const std::string& program, const Invocation& invocation, Handler& handler) {
    return Batch(program, invocation, handler).run();
}

}  // namespace backtrack::cli::detail
