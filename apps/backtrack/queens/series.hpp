#pragma once

#include <algorithm>
#include <chrono>
#include <utility>

#include "backtrack/cli/job.hpp"

namespace backtrack::app {

/// Tasks that run one after another as one: they share its time limit, its node limit and its statistics.
class TaskSeries {
public:
    explicit TaskSeries(cli::Request request) : request_(std::move(request)) {}

    /// The request with what is left of its limits.
    cli::Request rest() const {
        cli::Request next = request_;
        if (next.time_limit) {
            *next.time_limit -= std::min(*next.time_limit, elapsed());
        }
        if (next.node_limit) {
            *next.node_limit -= std::min(*next.node_limit, total_.nodes);
        }
        return next;
    }

    void add(const Statistics& statistics) { total_ += statistics; }

    cli::Answer run(const cli::Task& task, const cli::Request& request) {
        cli::Answer answer = task.run(request, {});
        add(answer.statistics);
        return answer;
    }

    /// `answer` with the statistics of all.
    cli::Answer conclude(cli::Answer answer) const {
        answer.statistics = total_;
        answer.statistics.seconds = elapsed().count();
        return answer;
    }

private:
    std::chrono::duration<double> elapsed() const { return std::chrono::steady_clock::now() - start_; }

    cli::Request request_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    Statistics total_;
};

}  // namespace backtrack::app
