// The times during which a task runs wherever it starts add up to a profile, and no task may overload that.

#include <algorithm>
#include <optional>

#include "cp/store/sorting.hpp"
#include "propagators.hpp"
#include "task.hpp"

namespace backtrack::cp::detail {

namespace {

class Cumulative final : public Propagator {
public:
    using Task = CumulativeTask;

    Cumulative(std::vector<Task> tasks, View capacity, bool narrows_shapes)
        : tasks_(std::move(tasks)), capacity_(capacity), narrows_shapes_(narrows_shapes) {}

    Result run(Store& store) const override {
        const std::span<Step> steps = store.scratch.array<Step>(0, 2 * tasks_.size());
        const std::span<Shape> shapes = store.scratch.array<Shape>(1, tasks_.size());
        const Domain capacity(store, capacity_);
        std::size_t count = 0;
        Value most_use = 0;
        for (std::size_t at = 0; at < tasks_.size(); ++at) {
            const Task& task = tasks_[at];
            const Shape shape = shapes[at] = {Domain(store, task.start).bounds(), Domain(store, task.duration).min(),
                                              Domain(store, task.use).min()};
            if (shape.duration > 0 && shape.use > 0) {
                most_use = std::max(most_use, shape.use);
                steps[count] = {shape.start.max, shape.use};
                steps[count + 1] = {shape.start.min + shape.duration, -shape.use};
                count += shape.start.max < shape.start.min + shape.duration ? 2 : 0;
            }
        }
        std::ranges::sort(steps.first(count), [](Step one, Step other) {
            return one.time < other.time || (one.time == other.time && one.change < other.change);
        });

        // Only the stretches that some task could overload.
        const std::span<Stretch> profile = store.scratch.array<Stretch>(2, count);
        std::size_t stretches = 0;
        Value height = 0;
        Value peak = most_use;
        for (std::size_t at = 0; narrows_shapes_ && at < tasks_.size(); ++at) {
            most_use = std::max(most_use, Domain(store, tasks_[at].use).max());
        }
        for (std::size_t at = 0; at + 1 < count && peak <= capacity.max(); ++at) {
            height += steps[at].change;
            peak = std::max(peak, height);
            profile[stretches] = {steps[at].time, steps[at + 1].time, capacity.max() - height};
            stretches += steps[at].time != steps[at + 1].time && height + most_use > capacity.max() ? 1 : 0;
        }
        if (!capacity.set_min(peak)) {
            return Result::failed;
        }
        bool has_grown = false;
        for (std::size_t at = 0; at < tasks_.size() && stretches != 0; ++at) {
            const Shape& shape = shapes[at];
            if (shape.start.min != shape.start.max && shape.duration > 0) {
                const Domain start(store, tasks_[at].start);
                if (!start.keep(starts_that_fit(shape, profile.first(stretches)))) {
                    return Result::failed;
                }
                has_grown = has_grown || (start.bounds() != shape.start && start.max() < start.min() + shape.duration);
            }
        }
        const std::uint32_t changes = store.changes();
        for (std::size_t at = 0; narrows_shapes_ && at < tasks_.size(); ++at) {
            if (!narrow_shape(store, tasks_[at], shapes[at], profile.first(stretches), capacity.max())) {
                return Result::failed;
            }
        }
        return has_grown || store.changes() != changes ? Result::partial : Result::settled;
    }

    /// Cites times at which too much is in use: one, or for a supposed start enough that each of its values covers one.
    bool explain(Past& past) const override {
        const std::span<Shape> shapes = past.scratch().array<Shape>(1, tasks_.size());
        for (std::size_t at = 0; at < tasks_.size(); ++at) {
            shapes[at] = {past.bounds(tasks_[at].start), past.min(tasks_[at].duration), past.min(tasks_[at].use)};
        }
        const Value capacity = past.max(capacity_);
        const std::size_t start = past.mark();
        past.cite_max(capacity_, capacity);
        for (std::size_t at = 0; at < tasks_.size(); ++at) {
            const auto& [own_start, duration, use] = tasks_[at];
            if (shapes[at].duration > 0 && shapes[at].use > capacity) {
                past.cite_min(duration, 1);
                past.cite_min(use, capacity + 1);
                return true;
            }
            if ((past.is_supposed(own_start) || past.is_supposed(duration) || past.is_supposed(use)) &&
                explain_no_start(past, shapes, at, capacity)) {
                return true;
            }
        }
        const std::span<const Stretch> full = overloads(past, shapes, tasks_.size(), capacity);
        if (full.empty()) {
            return past.give_up(start);
        }
        cite_load(past, shapes, tasks_.size(), full[0].begin + (full[0].end - 1 - full[0].begin) / 2, -full[0].room);
        return true;
    }

private:
    /// With its least duration and use.
    struct Shape {
        Range start;
        Value duration;
        Value use;
    };

    struct Step {
        Value time;
        Value change;
    };

    struct Stretch {
        Value begin;
        Value end;
        Value room;
    };

    /// Where the tasks other than `skipped` certainly use more than `limit`. Each `room` is below 0.
    static std::span<const Stretch> overloads(const Past& past, std::span<const Shape> shapes, std::size_t skipped,
                                              Value limit) {
        const std::span<Step> steps = past.scratch().array<Step>(0, 2 * shapes.size());
        const Range window = skipped < shapes.size() ? Range{shapes[skipped].start.min,
                                                             shapes[skipped].start.max + shapes[skipped].duration}
                                                     : Range{-2 * value_limit, 2 * value_limit};
        std::size_t count = 0;
        for (std::size_t at = 0; at < shapes.size(); ++at) {
            const Shape& shape = shapes[at];
            const Range certain{std::max(shape.start.max, window.min),
                                std::min(shape.start.min + shape.duration, window.max)};
            if (at != skipped && shape.use > 0 && certain.min < certain.max) {
                steps[count++] = {certain.min, shape.use};
                steps[count++] = {certain.max, -shape.use};
            }
        }
        std::ranges::sort(steps.first(count), {}, [](Step step) { return std::pair(step.time, step.change); });
        const std::span<Stretch> found = past.scratch().array<Stretch>(2, count);
        std::size_t stretches = 0;
        Wide height = 0;
        for (std::size_t at = 0; at + 1 < count; ++at) {
            height += steps[at].change;
            found[stretches] = {steps[at].time, steps[at + 1].time, clamped(limit - height)};
            stretches += steps[at].time != steps[at + 1].time && height > limit ? 1 : 0;
        }
        return found.first(stretches);
    }

    static void cite_running(Past& past, const Shape& shape, const Task& task, Range times) {
        past.cite_min(task.start, times.min - shape.duration + 1);
        past.cite_max(task.start, times.max);
        past.cite_min(task.duration, shape.duration);
        past.cite_min(task.use, shape.use);
    }

    /// Cites tasks that run at `time`, where they use `excess` too much, and leaves out what that allows.
    void cite_load(Past& past, std::span<const Shape> shapes, std::size_t skipped, Value time, Value excess) const {
        for (std::size_t at = 0; at < shapes.size(); ++at) {
            const Shape& shape = shapes[at];
            if (at == skipped || shape.use <= 0 || shape.start.max > time || shape.start.min + shape.duration <= time) {
                continue;
            }
            if (shape.use < excess) {
                excess -= shape.use;
            } else {
                cite_running(past, shape, tasks_[at], {time, time});
            }
        }
    }

    bool explain_no_start(Past& past, std::span<const Shape> shapes, std::size_t own, Value capacity) const {
        const Shape& shape = shapes[own];
        if (shape.duration <= 0 || shape.use <= 0) {
            return false;
        }
        const std::span<const Stretch> full = overloads(past, shapes, own, capacity - shape.use);
        const std::size_t start = past.mark();
        std::optional<Range> times;
        for (Value first = shape.start.min; first <= shape.start.max; first = times->max + 1) {
            // The latest time that a start at `first` covers rules out the most later starts.
            const auto later = std::ranges::lower_bound(full, first + shape.duration, {}, &Stretch::begin);
            if (later == full.begin() || (later - 1)->end <= first) {
                return past.give_up(start);
            }
            const Stretch& stretch = *(later - 1);
            const Value time =
                std::min({stretch.end, first + shape.duration, std::max(shape.start.max, stretch.begin) + 1}) - 1;
            cite_load(past, shapes, own, time, -stretch.room);
            times = {times ? times->min : time, time};
        }
        cite_running(past, shape, tasks_[own], *times);
        return true;
    }

    static Range starts_that_fit(const Shape& shape, std::span<const Stretch> profile) {
        const auto blocks = [&](const Stretch& stretch) {
            const bool is_own = stretch.begin >= shape.start.max && stretch.end <= shape.start.min + shape.duration;
            return stretch.room < shape.use && !is_own;
        };
        Range start = shape.start;
        for (auto at = profile.begin(); at != profile.end() && at->begin < start.min + shape.duration; ++at) {
            start.min = at->end > start.min && blocks(*at) ? at->end : start.min;
        }
        for (auto at = profile.rbegin(); at != profile.rend() && at->end > start.max; ++at) {
            start.max = at->begin < start.max + shape.duration && blocks(*at) ? at->begin - shape.duration : start.max;
        }
        return start;
    }

    /// Whether the task of `shape` could start somewhere if it had a greater duration or use.
    static bool fits_somewhere(const Shape& shape, Value duration, Value use, std::span<const Stretch> profile) {
        Value start = shape.start.min;
        for (auto at = profile.begin(); at != profile.end() && at->begin < start + duration && start <= shape.start.max;
             ++at) {
            const bool is_own = at->begin >= shape.start.max && at->end <= shape.start.min + shape.duration;
            start = at->end > start && at->room + (is_own ? shape.use : 0) < use ? at->end : start;
        }
        return start <= shape.start.max;
    }

    /// Takes from a task the durations and the uses with which it would fit nowhere.
    static bool narrow_shape(Store& store, const Task& task, const Shape& shape, std::span<const Stretch> profile,
                             Value capacity) {
        const auto keep_while = [&](const Domain& x, Value least, const auto& fits) {
            return x.is_fixed() || fits(x.max()) || x.set_max(least + last_within(x.max() - least, [&](Value more) {
                                                                  return more == 0 || fits(least + more);
                                                              }));
        };
        const auto fits = [&](Value duration, Value use) {
            return duration <= 0 || use <= 0 || (use <= capacity && fits_somewhere(shape, duration, use, profile));
        };
        return keep_while({store, task.use}, shape.use, [&](Value use) { return fits(shape.duration, use); }) &&
               keep_while({store, task.duration}, shape.duration,
                          [&](Value duration) { return fits(duration, shape.use); });
    }

    std::vector<Task> tasks_;
    View capacity_;
    bool narrows_shapes_;
};

}  // namespace

void post_cumulative(Builder& builder, const Views& starts, const Views& durations, const Views& uses, View capacity) {
    const Ranges from_zero{{0, value_limit}};
    post_member(builder, capacity, from_zero);
    std::vector<Cumulative::Task> tasks;
    Watches watches{{capacity.variable, Event::max}};
    for (std::size_t at = 0; at < starts.size(); ++at) {
        post_member(builder, durations[at], from_zero);
        post_member(builder, uses[at], from_zero);
        if (builder[durations[at]].max() > 0 && builder[uses[at]].max() > 0) {
            tasks.push_back({starts[at], durations[at], uses[at]});
            watches.insert(watches.end(), {{starts[at].variable, Event::bounds},
                                           {durations[at].variable, Event::min},
                                           {uses[at].variable, Event::min}});
        }
    }

    // The most tasks of which no two fit together.
    const auto least_use = [&](const Cumulative::Task& task) { return builder[task.use].min(); };
    sort_by(tasks, [&](const Cumulative::Task& task) { return -least_use(task); });
    Views large_starts;
    Views large_durations;
    for (std::size_t at = 0; at < tasks.size(); ++at) {
        if (at != 0 && least_use(tasks[at - 1]) + least_use(tasks[at]) <= builder[capacity].max()) {
            break;
        }
        large_starts.push_back(tasks[at].start);
        large_durations.push_back(tasks[at].duration);
    }
    if (large_starts.size() > 1) {
        post_disjunctive(builder, large_starts, large_durations);
    }
    const auto always_fits = [&](const auto& task) { return builder[task.use].max() <= builder[capacity].min(); };
    if (large_starts.size() != tasks.size() || !std::ranges::all_of(tasks, always_fits)) {
        const bool has_open_shape = std::ranges::any_of(tasks, [&](const auto& task) {
            return !builder[task.duration].is_fixed() || !builder[task.use].is_fixed();
        });
        builder.add(Cumulative(tasks, capacity, builder.tree_version > 1 && has_open_shape), Cost::high, watches);
        if (builder.tree_version > 1) {
            post_energy(builder, tasks, capacity, watches);
        }
    }
}

}  // namespace backtrack::cp::detail
