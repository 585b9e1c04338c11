#pragma once

#include <new>

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/goals/undivided.hpp"
#include "backtrack/detail/owners.hpp"

namespace backtrack::detail {

class UndividedSearch::OnlyWorker final : public Worker {
public:
    explicit OnlyWorker(UndividedSearch& search) : search_(search), nodes_left_(search.node_limit_) {
        const Round& round = search.round_;
        // A round that saves no state starts again when it is resumed, so its earlier nodes must not use up the limit.
        if (!round.start.state.empty()) {
            nodes_left_ = Budget{nodes_left_}.after(round.start.counters).nodes;
        }
    }

private:
    PauseRequest& pause_request() override { return pause_request_; }
    void begin(const Task& /*task*/, Slice& /*slice*/) override {}

    bool advance(std::uint64_t /*steps*/, const Budget& /*room*/, Slice& slice) override {
        if (nodes_left_ == 0) {
            slice.stop = Status::node_limit;
            return false;
        }
        try {
            const std::uint64_t before = slice.counters.nodes;
            search_.is_between_steps_ = false;
            search_.is_over_ = !search_.advance(nodes_left_, slice.counters) && !search_.stop_;
            search_.is_between_steps_ = true;
            nodes_left_ = Budget{nodes_left_}.after(slice.counters.nodes - before, 0).nodes;
            slice.stop = search_.stop_;
        } catch (const std::bad_alloc&) {
            slice.stop = Status::memory_limit;
        }
        return !search_.is_over_ && !slice.stop;
    }

    void end(Slice& slice) override {
        search_.flush_counters(slice.counters);
        slice.rest = search_.is_over_ ? std::nullopt : std::optional(Interval{});
    }

    UndividedSearch& search_;
    std::uint64_t nodes_left_;
    PauseRequest pause_request_;
};

BACKTRACK_DEFINITION UndividedSearch::UndividedSearch(GoalKind kind, const Settings& settings,
                                                      const std::vector<Label>& labels)
    : kind_(kind),
      node_limit_(settings.node_limit),
      settings_(settings),
      round_{.goal = *this, .settings = settings_, .labels = labels, .remembers_states = true, .stays_here = true} {
    settings_.node_limit = unlimited;
    settings_.threads = 1;
}

BACKTRACK_DEFINITION std::unique_ptr<Worker> UndividedSearch::make_worker() {
    return make_unique_as<Worker, OnlyWorker>(*this);
}

BACKTRACK_DEFINITION ResumableSearch::ResumableSearch(GoalKind kind, const Settings& settings,
                                                      const std::vector<Label>& labels)
    : UndividedSearch(kind, settings, labels) {
    round().state = this;
}

BACKTRACK_DEFINITION std::string ResumableSearch::save() {
    // A round that was over before this run has nothing new.
    if (is_between_steps() && !round().start.open.empty()) {
        NumberPacker out;
        save_to(out);
        saved_ = std::move(out.bytes);
    }
    return saved_;
}

BACKTRACK_DEFINITION void ResumableSearch::restore(std::string_view bytes) {
    saved_ = bytes;
    NumberUnpacker in(bytes);
    restore_from(in);
    require_sound(in.is_done());
}

}  // namespace backtrack::detail
