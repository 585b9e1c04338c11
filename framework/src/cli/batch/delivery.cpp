#include "delivery.hpp"

#include "cli/io/signals.hpp"
#include "cli/io/streams.hpp"

namespace backtrack::cli::detail {

Delivery::Delivery(const Invocation& invocation, Handler& handler)
    : invocation_(invocation), handler_(handler), request_(invocation.request) {
    request_.stop_when = [this] {
        if (output_) {
            output_->flush_if_stale();
        }
        return is_stopped();
    };
}

bool Delivery::deliver(const BatchItem& item, const std::string& name) {
    restart_clock();
    const auto open_output = [this]() -> Output& { return output(); };
    const int status =
        item.pending ? print(item) : handler_.handle({*item.instance, item.number, name, open_output}, request_);
    exit_status_ = graver(exit_status_, status);
    if (output_) {
        output_->flush_if_stale();
    }
    return item.pending ? !(output_ && output_->failed()) : !is_stopped();
}

bool Delivery::is_stopped() const { return Signals::received() != 0 || (output_ && output_->failed()); }

void Delivery::flush() {
    if (output_) {
        output_->flush();
    }
}

int Delivery::finish() {
    if (output_) {
        handler_.finish(*output_);
        output_->close();
    }
    return exit_status_;
}

Output& Delivery::output() {
    if (!output_) {
        output_.emplace(invocation_.output);
        restart_clock();
        for (; answers_owed_ != 0; --answers_owed_) {
            output_->paragraph(no_answer);
        }
    }
    return *output_;
}

/// A listing's time limit also ends the wait for its reader.
void Delivery::restart_clock() {
    if (output_ && request_.time_limit && invocation_.verb == Verb::list) {
        output_->limit_waiting(*request_.time_limit);
    }
}

int Delivery::print(const BatchItem& item) {
    if (!item.instance && !output_) {
        answers_owed_ += item.pending->results.size();
        print_error(item.pending->remarks);
        return item.pending->exit_status;
    }
    for (const std::string& result : item.pending->results) {
        output().paragraph(result);
    }
    output().remark(item.pending->remarks);
    return item.pending->exit_status;
}

}  // namespace backtrack::cli::detail
