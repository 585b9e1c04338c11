// Edge finding, detectable precedences and the rule "not last", each in quadratic time, which is the fastest for the
// usual few dozen tasks. See Baptiste, Le Pape and Nuijten, "Constraint-Based Scheduling" (2001), and Vilím (2004).

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>

#include "propagators.hpp"

namespace backtrack::cp::detail {

namespace {

class Disjunctive final : public Propagator {
public:
    Disjunctive(Views starts, Views durations) : starts_(std::move(starts)), durations_(std::move(durations)) {}

    Result run(Store& store) const override { return partial_if(narrow_starts<1>(store) && narrow_starts<-1>(store)); }

    bool explain(Past& past) const override {
        return Explainer<1>(*this, past).explain() || Explainer<-1>(*this, past).explain();
    }

private:
    /// With its least duration.
    struct Task {
        Value release;
        Value deadline;
        Value duration;
        Value delayed;   ///< a better `release`
        Value advanced;  ///< a better `deadline`
        Value
            completion;  ///< for edge finding: the earliest end of the tasks from here on that have a certain deadline
        View start;
    };

    static constexpr Value long_ago = -4 * value_limit;

    /// Shows that some tasks do not fit between two times. For a supposed start, it may first show that other tasks
    /// must come before that one. Time runs backwards if `Sign` is -1.
    template <Value Sign>
    class Explainer {
    public:
        Explainer(const Disjunctive& owner, Past& past)
            : owner_(owner), past_(past), tasks_(past.scratch().array<Known>(0, owner.starts_.size())) {
            std::size_t count = 0;
            for (std::size_t at = 0; at < tasks_.size(); ++at) {
                const Range start = past.bounds(owner.starts_[at]);
                const Value duration = past.min(owner.durations_[at]);
                const Value release = Sign > 0 ? start.min : -start.max - duration;
                tasks_[count] = {release, release + start.max - start.min + duration, duration, at};
                count += duration > 0 ? 1 : 0;
            }
            tasks_ = tasks_.first(count);
            std::ranges::sort(tasks_, {}, [](const Known& task) { return std::pair(-task.release, task.place); });
        }

        bool explain() {
            for (const Known& task : tasks_) {
                if (past_.is_supposed(owner_.starts_[task.place]) && (after_forced(task) || after_edge(task))) {
                    return true;
                }
            }
            return Sign < 0 && std::ranges::any_of(tasks_, [&](const Known& task) { return overload(task.deadline); });
        }

    private:
        struct Known {
            Value release;
            Value deadline;
            Value duration;
            std::size_t place;

            Value last_start() const { return deadline - duration; }
        };

        /// Those of some tasks that are released from `release` on.
        struct Crowd {
            Value release;
            Value work;
        };

        /// The fewest of the tasks that `is_in` takes which cannot all be done by `time`.
        std::optional<Crowd> crowd_past(Value time, const auto& is_in) const {
            Value work = 0;
            for (const Known& task : tasks_) {
                work += is_in(task) ? task.duration : 0;
                if (is_in(task) && task.release + work > time) {
                    return Crowd{task.release, work};
                }
            }
            return std::nullopt;
        }

        /// Cites that each task of the crowd starts so late that they pass `time`, and calls `also` with it.
        void cite(const Crowd& crowd, Value time, const auto& is_in, const auto& also) {
            Value work = 0;
            for (const Known& task : tasks_) {
                if (is_in(task) && work < crowd.work) {
                    work += task.duration;
                    cite_release(task, time + 1 - crowd.work);
                    also(task);
                }
            }
        }

        void cite_release(const Known& task, Value time) {
            const View start = owner_.starts_[task.place];
            Sign > 0 ? past_.cite_min(start, time) : past_.cite_max(start, -time - task.duration);
            past_.cite_min(owner_.durations_[task.place], task.duration);
        }

        void cite_deadline(const Known& task, Value time) {
            const View start = owner_.starts_[task.place];
            Sign > 0 ? past_.cite_max(start, time - task.duration) : past_.cite_min(start, -time);
            past_.cite_min(owner_.durations_[task.place], task.duration);
        }

        bool overload(Value deadline) {
            const auto is_due = [&](const Known& task) { return task.deadline <= deadline; };
            const std::optional<Crowd> crowd = crowd_past(deadline, is_due);
            if (crowd) {
                cite(*crowd, deadline, is_due, [&](const Known& task) { cite_deadline(task, deadline); });
            }
            return crowd.has_value();
        }

        /// The tasks that must start before `own` can end come before it.
        bool after_forced(const Known& own) {
            const Value end = own.release + own.duration;
            const auto is_forced = [&](const Known& task) { return &task != &own && task.last_start() < end; };
            const std::optional<Crowd> crowd = crowd_past(own.last_start(), is_forced);
            if (crowd) {
                cite(*crowd, own.last_start(), is_forced,
                     [&](const Known& task) { cite_deadline(task, end - 1 + task.duration); });
                cite_release(own, own.release);
                cite_deadline(own, own.deadline);
            }
            return crowd.has_value();
        }

        /// If `own` does not fit among the tasks that are due by some time, it comes after them all.
        bool after_edge(const Known& own) {
            return std::ranges::any_of(tasks_, [&](const Known& last) {
                const Value deadline = last.deadline;
                const auto is_due = [&](const Known& task) { return &task != &own && task.deadline <= deadline; };
                const auto or_own = [&](const Known& task) { return &task == &own || task.deadline <= deadline; };
                const std::optional<Crowd> before = &last != &own ? crowd_past(own.last_start(), is_due) : std::nullopt;
                const std::optional<Crowd> with_own = before ? crowd_past(deadline, or_own) : std::nullopt;
                if (with_own) {
                    const auto due = [&](const Known& task) {
                        cite_deadline(task, &task == &own ? own.deadline : deadline);
                    };
                    cite(*with_own, deadline, or_own, due);
                    cite(*before, own.last_start(), is_due, due);
                    cite_deadline(own, own.deadline);
                }
                return with_own.has_value();
            });
        }

        const Disjunctive& owner_;
        Past& past_;
        std::span<Known> tasks_;  ///< by falling release
    };

    /// Time runs backwards if `Sign` is -1.
    template <Value Sign>
    bool narrow_starts(Store& store) const {
        std::span<Task> tasks = store.scratch.array<Task>(0, starts_.size());
        std::size_t count = 0;
        for (std::size_t at = 0; at < starts_.size(); ++at) {
            const Domain start(store, starts_[at]);
            const Value duration = Domain(store, durations_[at]).min();
            const Value release = Sign > 0 ? start.min() : -start.max() - duration;
            const Value deadline = release + start.span() + duration;
            tasks[count] = {release, deadline, duration, release, deadline, 0, starts_[at]};
            count += duration > 0 ? 1 : 0;
        }
        tasks = tasks.first(count);
        std::ranges::sort(tasks, [](const Task& one, const Task& other) {
            return std::tie(one.release, one.deadline, one.start.variable) <
                   std::tie(other.release, other.deadline, other.start.variable);
        });

        // Tasks whose windows do not meet have nothing to say about each other.
        for (std::size_t first = 0, end = 0; first < count; first = end) {
            for (Value deadline = tasks[end++].deadline; end < count && tasks[end].release < deadline; ++end) {
                deadline = std::max(deadline, tasks[end].deadline);
            }
            if (end - first > 1 && !narrow_among(tasks.subspan(first, end - first))) {
                return false;
            }
        }
        return std::ranges::all_of(tasks, [&](const Task& task) {
            const Domain start(store, task.start);
            return start.keep(Sign > 0 ? Range{task.delayed, task.advanced - task.duration}
                                       : Range{-task.advanced, -task.delayed - task.duration});
        });
    }

    static bool narrow_among(std::span<Task> tasks) {
        if (!std::ranges::all_of(tasks, [&](const Task& task) { return find_edges(tasks, task.deadline); })) {
            return false;
        }
        for (Task& task : tasks) {
            Value end_of_earlier = long_ago;
            Value end_of_started = long_ago;  // of those that must start before its deadline
            Value last_start = long_ago;
            for (const Task& other : tasks) {
                const Value start = &other != &task ? other.deadline - other.duration : task.deadline;
                if (start < task.deadline) {
                    end_of_started = std::max(end_of_started, other.release) + other.duration;
                    last_start = std::max(last_start, start);
                }
                if (start < task.release + task.duration) {
                    end_of_earlier = std::max(end_of_earlier, other.release) + other.duration;
                }
            }
            task.delayed = std::max(task.delayed, end_of_earlier);
            task.advanced = end_of_started > task.deadline - task.duration ? last_start : task.deadline;
        }
        return true;
    }

    /// Delays each task that must come after a set of those that end by `deadline`. False if they cannot.
    static bool find_edges(std::span<Task> tasks, Value deadline) {
        Value work = 0;
        Value completion = long_ago;
        for (std::size_t at = tasks.size(); at-- != 0;) {
            Task& task = tasks[at];
            const bool is_due = task.deadline <= deadline;
            work += is_due ? task.duration : 0;
            completion = std::max(completion, is_due ? task.release + work : long_ago);
            task.completion = completion;
            if (completion > deadline) {
                return false;
            }
        }
        Value earlier = long_ago;
        for (Task& task : tasks) {
            if (task.deadline <= deadline) {
                earlier = std::max(earlier, task.release + work);
                work -= task.duration;
            } else if (earlier + task.duration > deadline) {
                task.delayed = std::max(task.delayed, completion);
            } else if (task.release + work + task.duration > deadline) {
                task.delayed = std::max(task.delayed, task.completion);
            }
        }
        return true;
    }

    Views starts_;
    Views durations_;
};

/// One of two tasks ends before the other starts, unless one takes no time.
void post_order(Builder& builder, View start, View duration, View other_start, View other_duration) {
    if (builder[duration].min() > 0 && builder[other_duration].min() > 0) {
        const Literal is_first = ends_before(builder, start, duration, other_start);
        return post_ends_before(builder, other_start, other_duration, start, !is_first);
    }
    const auto is_instant = [&](View length) {
        return Atom::of(builder.store(), length.variable, Atom::Kind::at_most, -length.offset);
    };
    builder.add_clause(std::array<Atom, 4>{is_instant(duration), is_instant(other_duration),
                                           ends_before(builder, start, duration, other_start),
                                           ends_before(builder, other_start, other_duration, start)});
}

}  // namespace

void post_disjunctive(Builder& builder, const Views& starts, const Views& durations) {
    for (const View duration : durations) {
        post_member(builder, duration, {{0, value_limit}});
    }
    // A search that learns does far better if it can decide, and reason about, which of two tasks comes first.
    constexpr std::size_t most_with_orders = 200;  // tasks, which give 19,900 variables
    for (std::size_t one = 0; builder.takes_clauses() && starts.size() <= most_with_orders && one < starts.size();
         ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            post_order(builder, starts[one], durations[one], starts[other], durations[other]);
        }
    }
    builder.add(Disjunctive(starts, durations), Cost::high,
                watching(starts, Event::bounds, watching(durations, Event::min)));
}

}  // namespace backtrack::cp::detail
