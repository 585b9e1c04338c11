// A task's energy is its use times its duration. The energy that must lie between two times cannot be more than the
// capacity times their distance. This is time-table edge finding (Vilím, 2011; Schutt, Feydy and Stuckey, 2013). It
// takes quadratic time in the tasks whose starts are open, and relies on the profile of cumulative.cpp for the rest.

#include <algorithm>
#include <optional>

#include "task.hpp"

namespace backtrack::cp::detail {

namespace {

class Energy final : public Propagator {
public:
    Energy(Store& store, std::vector<CumulativeTask> tasks, View capacity)
        : tasks_(std::move(tasks)), capacity_(capacity), idle_(store.add_cells(1)) {}

    Result run(Store& store) const override {
        const bool learns = store.journal != nullptr;
        const Word idle = store.cell(idle_);
        const bool is_due = learns ? idle <= patience_of_learning || idle % runs_between_tries == 0
                                   : idle <= patience_of_walk || is_single(idle);
        const std::uint32_t changes = store.changes();
        const bool holds = (!is_due && store.depth() > 1) || (narrow<1>(store) && narrow<-1>(store));
        const bool has_paid = !holds || store.changes() != changes;
        if (learns) {
            const Word worth = holds ? worth_of_change : worth_of_failure;
            store.set_hint(idle_, has_paid ? std::clamp(idle, worth, patience_of_learning) - worth : idle + 1);
        } else {
            store.set_cell(idle_, has_paid ? 0 : idle + 1);
        }
        return partial_if(holds);
    }

    /// Cites the tasks of the shortest window that holds too much.
    bool explain(Past& past) const override { return explain_window<1>(past) || explain_window<-1>(past); }

private:
    // On many schedules it finds nothing, and would take most of the time. So it runs only now and then once it has
    // been idle for some runs. A walk counts those along its path alone, since its tree must not depend on history.
    static constexpr Word patience_of_walk = 4;
    static constexpr Word patience_of_learning = 256;
    static constexpr Word runs_between_tries = 32;
    static constexpr Word worth_of_change = 2;  // idle runs
    static constexpr Word worth_of_failure = 8;

    /// With its least duration and use. Time runs backwards if `Sign` is -1.
    struct Shape {
        Value release;
        Value last_start;
        Value duration;
        Value use;
        Value most_use;
        Value area_at_release = 0;  ///< the energy that certainly lies before that time
        Value new_release = release;
        Value new_most_use = most_use;
        std::size_t place = 0;

        Value deadline() const { return last_start + duration; }

        /// For how long before `time` it runs wherever it starts.
        Value certain_before(Value time) const {
            return std::max<Value>(std::min(time, release + duration) - last_start, 0);
        }

        /// For how long it runs within `window`, at least. The window does not include its `max`.
        Value overlap(Range window) const {
            return std::max<Value>(
                std::min({duration, window.max - window.min, release + duration - window.min, window.max - last_start}),
                0);
        }
    };

    template <Value Sign>
    static Shape shape_of(Range start, Value duration, Range use, std::size_t place) {
        const Value release = Sign > 0 ? start.min : -start.max - duration;
        return {.release = release,
                .last_start = release + start.max - start.min,
                .duration = duration,
                .use = std::max<Value>(use.min, 0),
                .most_use = use.max,
                .place = place};
    }

    static Value area_before(std::span<const Shape> shapes, Value time) {
        Value area = 0;
        for (const Shape& shape : shapes) {
            area += shape.use * shape.certain_before(time);
        }
        return area;
    }

    /// The first `count` of `shapes` give the windows, from a release to a deadline, and are sorted by falling release.
    /// Calls `begin()` for each deadline, and then `visit(shape, window, inside, energy)` for each that is released
    /// before it, where `inside` is for how long that one must run in the window.
    static void for_each_window(std::span<Shape> shapes, std::size_t count, const auto& begin, const auto& visit) {
        const std::span<Shape> open = shapes.first(count);
        std::ranges::sort(open, {}, [](const Shape& shape) { return std::pair(-shape.release, shape.place); });
        for (Shape& shape : open) {
            shape.area_at_release = area_before(shapes, shape.release);
        }
        for (auto last = open.begin(); last != open.end(); ++last) {
            const Value deadline = last->deadline();
            if (std::ranges::find(open.begin(), last, deadline, &Shape::deadline) != last) {
                continue;
            }
            begin();
            Value energy = area_before(shapes, deadline);
            for (Shape& shape : open) {
                if (shape.release < deadline) {
                    const Value inside = std::clamp<Value>(deadline - shape.last_start, 0, shape.duration);
                    energy += shape.use * (inside - shape.certain_before(deadline));
                    visit(shape, Range{shape.release, deadline}, inside, energy - shape.area_at_release);
                }
            }
        }
    }

    /// Of the tasks in a window, the one that could add the most energy in some way.
    struct Greediest {
        Shape* shape = nullptr;
        Value inside = 0;
        Value extra = 0;

        void offer(Shape& other, Value its_inside, Value its_extra) {
            if (its_extra > extra) {
                *this = {&other, its_inside, its_extra};
            }
        }
    };

    template <Value Sign>
    bool narrow(Store& store) const {
        const std::span<Shape> all = store.scratch.array<Shape>(0, tasks_.size());
        std::size_t count = 0;
        std::size_t open = 0;  // those come first
        for (std::size_t at = 0; at < tasks_.size(); ++at) {
            const auto& [start, duration, use] = tasks_[at];
            const Shape shape = shape_of<Sign>(Domain(store, start).bounds(), Domain(store, duration).min(),
                                               Domain(store, use).bounds(), at);
            if (shape.duration > 0 && shape.most_use > 0) {
                all[count++] = shape;
                if (shape.release != shape.last_start) {
                    std::swap(all[open++], all[count - 1]);
                }
            }
        }
        if (open < 2) {
            return true;
        }
        const Domain capacity(store, capacity_);
        const Value most = capacity.max();
        Value least = capacity.min();
        Greediest by_start;
        Greediest by_use;
        const auto visit = [&](Shape& shape, Range window, Value inside, Value energy) {
            const Value length = window.max - window.min;
            by_start.offer(shape, inside, shape.use * (std::min(shape.duration, length) - inside));
            by_use.offer(shape, inside, (shape.most_use - shape.use) * inside);
            least = energy > least * length ? divide_up(energy, length) : least;
            const Value room = most * length - energy;
            if (Shape* own = by_start.shape; room >= 0 && by_start.extra > room) {
                own->new_release = std::max(own->new_release, window.max - by_start.inside - room / own->use);
            }
            if (Shape* own = by_use.shape; room >= 0 && by_use.extra > room) {
                own->new_most_use = std::min(own->new_most_use, own->use + room / by_use.inside);
            }
        };
        for_each_window(all.first(count), open, [&] { by_start = by_use = {}; }, visit);

        // In this order no change moves the start of a window that a later one needs for its reason.
        return capacity.set_min(least) && std::ranges::all_of(all.first(open), [&](const Shape& shape) {
                   const Domain start(store, tasks_[shape.place].start);
                   return Domain(store, tasks_[shape.place].use).set_max(shape.new_most_use) &&
                          (Sign > 0 ? start.set_min(shape.new_release)
                                    : start.set_max(-shape.new_release - shape.duration));
               });
    }

    template <Value Sign>
    bool explain_window(Past& past) const {
        std::span<Shape> shapes = past.scratch().array<Shape>(0, tasks_.size());
        std::size_t count = 0;
        for (std::size_t at = 0; at < tasks_.size(); ++at) {
            const auto& [start, duration, use] = tasks_[at];
            shapes[count] = shape_of<Sign>(past.bounds(start), past.min(duration), past.bounds(use), at);
            count += shapes[count].duration > 0 && shapes[count].use > 0 ? 1 : 0;
        }
        shapes = shapes.first(count);
        const Value capacity = past.max(capacity_);
        std::optional<Range> shortest;
        for_each_window(
            shapes, count, [] {},
            [&](const Shape&, Range window, Value, Value energy) {
                const Value length = window.max - window.min;
                if (energy > capacity * length && (!shortest || length < shortest->max - shortest->min)) {
                    shortest = window;
                }
            });
        if (shortest) {
            past.cite_max(capacity_, capacity);
            cite_tasks<Sign>(past, shapes, *shortest, capacity);
        }
        return shortest.has_value();
    }

    /// Where the window holds more than just too much, the difference goes to leaving out the least tasks.
    template <Value Sign>
    void cite_tasks(Past& past, std::span<Shape> shapes, Range window, Value capacity) const {
        Value spare = -capacity * (window.max - window.min) - 1;
        for (const Shape& shape : shapes) {
            spare += shape.use * shape.overlap(window);
        }
        std::ranges::sort(
            shapes, {}, [&](const Shape& shape) { return std::pair(shape.use * shape.overlap(window), shape.place); });
        for (const Shape& shape : shapes) {
            const auto& [start, duration, use] = tasks_[shape.place];
            const Value needless = past.is_supposed(start) ? 0 : std::min(shape.overlap(window), spare / shape.use);
            const Value inside = shape.overlap(window) - needless;
            spare -= needless * shape.use;
            if (inside > 0) {
                const Range starts{window.min + inside - shape.duration, window.max - inside};
                past.cite_min(start, Sign > 0 ? starts.min : -starts.max - shape.duration);
                past.cite_max(start, Sign > 0 ? starts.max : -starts.min - shape.duration);
                past.cite_min(duration, shape.duration);
                past.cite_min(use, shape.use);
            }
        }
    }

    std::vector<CumulativeTask> tasks_;
    View capacity_;
    Index idle_;  ///< the cell that counts idle runs
};

}  // namespace

void post_energy(Builder& builder, const std::vector<CumulativeTask>& tasks, View capacity, const Watches& watches) {
    constexpr std::size_t most_tasks = 128;  // with more, a run takes longer than it is likely to save
    const auto farthest = [&](View view) { return std::max(-builder[view].min(), builder[view].max()); };
    Wide time = 0;
    Wide height = farthest(capacity);
    for (const auto& [start, duration, use] : tasks) {
        time = std::max(time, Wide{farthest(start)} + farthest(duration));
        height += farthest(use);
    }
    if (tasks.size() > 2 && tasks.size() <= most_tasks && height <= value_limit && 2 * time * height <= value_limit) {
        builder.add(Energy(builder.store(), tasks, capacity), Cost::high, watches);
    }
}

}  // namespace backtrack::cp::detail
