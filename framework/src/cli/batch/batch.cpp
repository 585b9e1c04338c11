#include <exception>
#include <filesystem>
#include <istream>
#include <optional>
#include <sstream>
#include <utility>

#include "backtrack/cli/errors.hpp"
#include "cli/io/held_input.hpp"
#include "cli/io/input.hpp"
#include "cli/io/signals.hpp"
#include "cli/verbs/exit_status.hpp"
#include "cli/verbs/handler.hpp"
#include "delivery.hpp"
#include "pipeline.hpp"
#include "reading_clock.hpp"

namespace backtrack::cli::detail {

namespace {

/// Such as "queens 8" or "tiles boards.txt".
std::string name_of(const Command& command, const Values& values) {
    std::string words = command.name;
    for (const Parameter& parameter : command.parameters) {
        if (values.contains(parameter.name) &&
            (!is_option(parameter.name) || parameter.kind == Parameter::Kind::file)) {
            const std::string& value = values.at(parameter.name);
            words += ' ';
            words += parameter.kind == Parameter::Kind::file ? std::filesystem::path(value).filename().string() : value;
        }
    }
    return words;
}

/// Reads a command's inputs. Every instance and message becomes an item, which with one thread is delivered as soon as
/// it is read, and otherwise goes through a `Pipeline`.
class Batch final : public Source {
public:
    Batch(const std::string& program, const Invocation& invocation, Handler& handler, bool has_ranks)
        : program_(program),
          invocation_(invocation),
          handler_(handler),
          delivery_(program, invocation, handler),
          clock_(is_search(invocation.verb) && !has_ranks ? invocation.request.time_limit : std::nullopt) {}

    int run() {
        // A wrong name among several files is reported before any is searched.
        for (const Values& values : invocation_.inputs) {
            const std::string* path = input_path(*invocation_.command, values);
            if (path != nullptr && *path != "-" && !invocation_.input) {
                check_input(*path, invocation_.output);
            }
        }
        for (const Values& values : invocation_.inputs) {
            if (!stopped()) {
                read(values);
            }
        }
        return delivery_.finish();
    }

    std::istream& stream() override { return stream_; }
    const Instance& parameters() const override { return *parameters_; }

    bool add(std::any data) override {
        submit(
            {Instance(invocation_.command->parameters, *values_, std::move(data)), instances_++, {}, clock_.spent()});
        clock_.restart();
        return !stopped();
    }

    void reject(const InputError& error) override {
        PendingOutput pending = fault_of(error);
        // Answers in text are matched by position, so a faulty instance needs a placeholder.
        if (invocation_.request.format == Format::text &&
            (any_of(invocation_.verb) & any_of(Verb::solve, Verb::count, Verb::sample)) != 0) {
            pending.results.emplace_back(Delivery::no_answer);
        }
        submit({.number = instances_++, .pending = std::move(pending)});
    }

    void note(const std::string& text) override { submit({.pending = PendingOutput{.remarks = message(text)}}); }

private:
    bool stopped() const { return delivery_.is_stopped() || failure_ || is_out_of_time_; }

    PendingOutput fault_of(const InputError& error) const {
        return {.remarks = message(error.what()), .exit_status = exit_error};
    }

    std::string message(const std::string& text) const {
        return program_ + ": " + input_name_ + (input_name_.empty() ? "" : ": ") + text + '\n';
    }

    void read(const Values& values) {
        values_ = &values;
        parameters_.emplace(invocation_.command->parameters, values);
        name_ = name_of(*invocation_.command, values);
        first_of_input_ = instances_;
        clock_.restart();
        const std::string* path = input_path(*invocation_.command, values);
        if (path == nullptr) {
            add({});
        } else if (invocation_.input) {
            read_held(*invocation_.input);
        } else if (invocation_.command->translate) {
            read_translated(values);
        } else {
            read_file(*path);
        }
        release_held();
        settle();
    }

    void read_held(const HeldInput& input) {
        input_name_ = input.name;
        HeldBuffer held(HeldSource{{}, input.bytes, [this] { return may_read(false); }}, block_bytes);
        read_from(held);
    }

    void read_translated(const Values& values) {
        try {
            read_held(hold_input(invocation_, values, [this] { return !may_read(false); }));
        } catch (const GaveUp&) {
            is_out_of_time_ = false;
            submit({.number = instances_, .pending = handler_.out_of_time(instances_)});
        }
    }

    void read_file(const std::string& path) {
        input_name_ = path == "-" ? "standard input" : path;
        Input input(path, [this](bool would_wait) { return may_read(would_wait); });
        if (invocation_.request.threads > 1 && is_search(invocation_.verb)) {
            Request trial = invocation_.request;
            trial.stop_when = [this] { return delivery_.is_interrupted(); };
            pipeline_.emplace(handler_, trial, [this](const BatchItem& item) { return deliver(item); });
        }
        read_from(input.bytes());
    }

    void read_from(std::streambuf& input) {
        stream_.rdbuf(&input);
        try {
            read_instances();
        } catch (const InputError& error) {
            pipeline_.reset();
            submit({.number = instances_++, .pending = fault_of(error)});
        }
        pipeline_.reset();
        stream_.rdbuf(nullptr);
    }

    /// Whatever ends the reading, the instances before it are answered first.
    void read_instances() {
        std::exception_ptr fault;
        try {
            invocation_.command->read(*this);
        } catch (...) {
            fault = std::current_exception();
        }
        if (failure_) {
            std::rethrow_exception(std::exchange(failure_, {}));
        }
        settle();
        if (std::exchange(is_out_of_time_, false)) {
            submit({.number = instances_, .pending = handler_.out_of_time(instances_)});
        } else if (fault && !delivery_.is_interrupted()) {
            std::rethrow_exception(fault);
        }
    }

    /// Whoever feeds the input may be waiting for the answers so far.
    bool may_read(bool would_wait) {
        try {
            if (would_wait && !failure_) {
                settle();
            }
        } catch (...) {
            // It is rethrown later: an istream would swallow it, or the reader report it as a fault of the input.
            failure_ = std::current_exception();
        }
        clock_.before_read(would_wait);
        is_out_of_time_ = is_out_of_time_ || clock_.is_time_up();
        return !stopped();
    }

    /// Answers and writes all that was read. After that, a signal has nothing to save.
    void settle() {
        if (pipeline_) {
            pipeline_->drain();
        }
        delivery_.flush();
        searching_.reset();
    }

    /// Once the run has stopped, the input is cut short, and what is made of its last line means nothing.
    void submit(BatchItem item) {
        if (stopped()) {
            return;
        }
        if (invocation_.checkpoint) {
            held_.push_back(std::move(item));
            if (instances_ > 1) {
                throw UsageError("a checkpoint holds one instance, and " + input_name_ + " has several");
            }
        } else {
            pass_on(std::move(item));
        }
    }

    void release_held() {
        for (BatchItem& item : std::exchange(held_, {})) {
            pass_on(std::move(item));
        }
    }

    void pass_on(BatchItem item) {
        if (item.instance && !searching_) {
            searching_.emplace();
        }
        if (pipeline_) {
            pipeline_->push(std::move(item));
        } else {
            deliver(item);
        }
    }

    bool deliver(const BatchItem& item) {
        const std::size_t place = item.number - first_of_input_;
        const bool is_numbered = !item.pending && place != 0;
        return delivery_.deliver(item, is_numbered ? name_ + " #" + std::to_string(place + 1) : name_);
    }

    const std::string& program_;
    const Invocation& invocation_;
    Handler& handler_;
    Delivery delivery_;
    ReadingClock clock_;
    bool is_out_of_time_ = false;
    std::vector<BatchItem> held_;  ///< under a checkpoint, until it is known that the input has one instance
    const Values* values_ = nullptr;
    std::optional<Instance> parameters_;
    std::istream stream_{nullptr};
    std::string name_;
    std::string input_name_;
    std::optional<Signals::Searching> searching_;
    std::optional<Pipeline> pipeline_;
    std::exception_ptr failure_;  ///< of a search or a write, while the reader was waiting for input
    std::size_t instances_ = 0;
    std::size_t first_of_input_ = 0;
};

}  // namespace

int run_batch(const std::string& program, const Invocation& invocation, Handler& handler, bool has_ranks) {
    return Batch(program, invocation, handler, has_ranks).run();
}

}  // namespace backtrack::cli::detail
