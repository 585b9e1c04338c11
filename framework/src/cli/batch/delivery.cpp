#include "delivery.hpp"

#include "cli/io/signals.hpp"
#include "cli/io/streams.hpp"

namespace backtrack::cli::detail {

Delivery::Delivery(const std::string& program, const Invocation& invocation, Handler& handler)
    : program_(program), invocation_(invocation), handler_(handler), request_(invocation.request) {
    request_.stop_when = [this] {
        if (output_) {
            output_->flush_if_stale();
        }
        return is_stopped();
    };
}

bool Delivery::deliver(const BatchItem& item, const std::string& name) {
    const auto open_output = [this]() -> Output& { return output(); };
    const int status = item.pending
                           ? print(item)
                           : handler_.handle({*item.instance, item.number, name, open_output},
                                             is_search(invocation_.verb) ? item.starting_now(request_) : request_);
    exit_status_ = graver(exit_status_, status);
    if (output_) {
        output_->flush_if_stale();
    }
    return item.pending ? !(output_ && output_->failed()) : !is_stopped();
}

bool Delivery::is_interrupted() const {
    return invocation_.host != nullptr ? invocation_.host->stop_when() : Signals::received() != 0;
}

bool Delivery::is_stopped() const { return is_interrupted() || (output_ && output_->failed()); }

void Delivery::flush() {
    if (output_) {
        output_->flush();
    }
}

int Delivery::finish() {
    if (output_) {
        handler_.finish(*output_);
        output_->close(!is_interrupted() && !handler_.has_more_to_list());
    }
    return exit_status_;
}

Output& Delivery::output() {
    if (!output_) {
        output_.emplace(invocation_.host, invocation_.output, program_,
                        invocation_.verb == Verb::list && invocation_.checkpoint);
        if (invocation_.front_end->summary) {
            output_->keep_layout();
        }
        for (; answers_owed_ != 0; --answers_owed_) {
            output_->paragraph(no_answer);
        }
    }
    return *output_;
}

int Delivery::print(const BatchItem& item) {
    if (!item.instance && !output_ && item.pending->exit_status != exit_stopped) {
        answers_owed_ += item.pending->results.size();
        print_remark(invocation_.host, item.pending->remarks);
        return item.pending->exit_status;
    }
    for (const std::string& result : item.pending->results) {
        output().paragraph(result);
    }
    output().remark(item.pending->remarks);
    return item.pending->exit_status;
}

}  // namespace backtrack::cli::detail
