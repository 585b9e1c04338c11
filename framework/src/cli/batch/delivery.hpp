#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "cli/verbs/exit_status.hpp"
#include "cli/verbs/handler.hpp"
#include "pipeline.hpp"

namespace backtrack::cli::detail {

/// Answers instances and prints messages, one at a time and in input order. It owns the output, which it opens only
/// when there is something to write.
class Delivery {
public:
    /// The result in text of a faulty instance.
    static constexpr std::string_view no_answer = "invalid";

    Delivery(const std::string& program, const Invocation& invocation, Handler& handler);
    Delivery(const Delivery&) = delete;
    Delivery& operator=(const Delivery&) = delete;

    /// Prints the item's pending output, or else has the handler search its instance, which is called `name`. False if
    /// no later item should be delivered. After a signal, those up to the first unfinished instance still are.
    bool deliver(const BatchItem& item, const std::string& name);

    /// By a signal, or by the host.
    bool is_interrupted() const;

    /// By one of those, or by a failed write.
    bool is_stopped() const;

    void flush();

    /// Ends the output, and returns the gravest exit status of any item.
    int finish();

private:
    Output& output();
    int print(const BatchItem& item);

    const std::string& program_;
    const Invocation& invocation_;
    Handler& handler_;
    Request request_;
    std::optional<Output> output_;
    std::size_t answers_owed_ = 0;  ///< to faulty instances before the first good one, which opens the output
    int exit_status_ = exit_done;
};

}  // namespace backtrack::cli::detail
