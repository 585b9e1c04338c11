#include <deque>
#include <stdexcept>
#include <string>

#include "backtrack/detail/parallel/run.hpp"
#include "common/fingerprint.hpp"
#include "link.hpp"

namespace backtrack::detail {

namespace {

class Leader final : public HookSession {
public:
    Leader(Link& link, const Round& round, std::uint64_t number)
        : link_(link), round_(round), number_(number), fingerprint_(fingerprint(round)), followers_(link.size()) {}
    Leader(const Leader&) = delete;
    Leader& operator=(const Leader&) = delete;

    ~Leader() override {
        try {
            if (!finished_) {
                link_.send_to_followers(
                    {.kind = Message::Kind::over, .round = number_, .error = "the search failed on rank 0"});
            }
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): another exception is on its way
        }
    }

    double poll(Run& run) override {
        while (auto received = link_.receive()) {
            hear(received->first, std::move(received->second), run);
            feed(run);
        }
        feed(run);
        return seconds_between_looks;
    }

    Status finish(Run& run, Status status) override {
        Snapshot end = snapshot_with_best(run, round_, round_.stays_here);
        Message over{
            .kind = Message::Kind::over, .round = number_, .counters = std::move(end.counters), .status = status};
        if (!end.solutions.empty()) {
            over.solution = std::move(end.solutions.back());
        }
        if (round_.goal.kind() == GoalKind::minimize || round_.goal.kind() == GoalKind::maximize) {
            over.open = std::move(end.open);
        }
        if (round_.stays_here) {
            over.texts = {std::move(end.state)};
        }
        link_.send_to_followers(over);
        finished_ = true;
        return status;
    }

private:
    static constexpr double seconds_between_looks = 1e-3;

    struct IdleWorker {
        int rank;
        bool takes_batches;
    };

    struct Follower {
        std::size_t tasks = 0;  ///< that it has not handed back
        std::optional<Path> knows_best;
    };

    void hear(int rank, Message message, Run& run) {
        const std::string who = "rank " + std::to_string(rank);
        Follower& follower = followers_[rank];
        if (message.kind == Message::Kind::goodbye && follower.tasks != 0) {
            throw std::runtime_error(who + " left with its work undone");
        }
        if (message.kind != Message::Kind::ask || message.round != number_) {
            return;
        }
        if (message.fingerprint != fingerprint_) {
            throw std::runtime_error(who + " is making another search than rank 0");
        }
        if (message.discredits) {
            throw Discrediting<std::runtime_error>(who + ": " + message.error.value());
        }
        if (message.error && message.task.is_for_batch) {
            throw DeviceError(who + ": " + *message.error);
        }
        idle_workers_.push_back({rank, message.task.is_for_batch});
        if (message.task.ticket == 0) {
            return;
        }
        --follower.tasks;
        Slice slice{.counters = std::move(message.counters), .rest = std::move(message.rest)};
        slice.texts = std::move(message.texts.at(0));
        slice.bulk += slice.texts.size() / 1024;
        if (message.error) {
            slice.error = std::make_exception_ptr(std::runtime_error(who + ": " + *message.error));
        }
        if (round_.goal.kind() == GoalKind::first) {
            slice.found = std::move(message.solution);
        } else if (message.solution) {
            // Before the slice, so that no checkpoint has the work without what it found.
            round_.solutions->adopt(*message.solution);
        }
        run.take_back(message.task.ticket, std::move(slice));
    }

    void feed(Run& run) {
        for (; !idle_workers_.empty() && !round_.stays_here; idle_workers_.pop_front()) {
            const auto [rank, takes_batches] = idle_workers_.front();
            if (link_.has_left(rank)) {
                continue;
            }
            std::optional<Task> task = run.lend(takes_batches);
            if (!task) {
                return;
            }
            Message message{.kind = Message::Kind::task,
                            .round = number_,
                            .task = *task,
                            .seconds = slice_seconds(*task, round_.settings.threads, round_.remote_workers)};
            Follower& follower = followers_[rank];
            if (std::optional<Path> best = round_.solutions->best_path(); best != follower.knows_best) {
                message.solution = follower.knows_best = std::move(best);
            }
            ++follower.tasks;
            link_.send(rank, message);
        }
    }

    Link& link_;
    const Round& round_;
    std::uint64_t number_;
    std::uint64_t fingerprint_;
    std::vector<Follower> followers_;
    std::deque<IdleWorker> idle_workers_;
    bool finished_ = false;
};

}  // namespace

std::unique_ptr<HookSession> lead(Link& link, Round& round, std::uint64_t number) {
    // A guess, which only sets how finely the work is divided.
    round.remote_workers = round.stays_here ? 0 : std::size_t{round.settings.threads} * (link.size() - 1);
    return std::make_unique<Leader>(link, round, number);
}

}  // namespace backtrack::detail
