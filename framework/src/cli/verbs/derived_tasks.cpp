#include "derived_tasks.hpp"

#include "backtrack/detail/goals/sample.hpp"
#include "cost_of.hpp"

namespace backtrack::cli::detail {

namespace {

/// For the second of two searches that share a node limit. The time limit is a deadline already.
Request after_spending(Request request, const Statistics& spent) {
    if (request.node_limit) {
        *request.node_limit -= std::min(*request.node_limit, spent.nodes);
    }
    return request;
}

Answer with_earlier_work(Answer answer, Statistics spent) {
    spent += answer.statistics;
    answer.statistics = std::move(spent);
    return answer;
}

/// Lists once to count, and again to keep the solutions at the drawn places.
Answer sample_by_listing(const Task& listing, const Request& request, const SolutionChoice& choice, const Emit& emit) {
    Answer counted = listing.runner(request).run({});
    const backtrack::detail::Draws draws(counted.status == Status::complete ? counted.count : 0, choice.samples,
                                         choice.seed);
    if (draws.places.empty()) {
        counted.count = 0;
        return counted;
    }
    std::vector<Printed> kept;
    BigCount place;
    const Request rest = after_spending(request, counted.statistics);
    Answer answer = listing.runner(rest).run([&](const Printed& solution) {
        if (kept.size() < draws.places.size() && place == draws.places[kept.size()]) {
            kept.push_back(solution);
        }
        place += 1;
        return kept.size() < draws.places.size();
    });
    answer.count = 0;
    if (kept.size() == draws.places.size()) {
        answer.status = Status::complete;
        answer.count = choice.samples;
        for (const std::size_t index : draws.order) {
            if (!emit(kept[index])) {
                break;
            }
        }
    }
    return with_earlier_work(std::move(answer), counted.statistics);
}

Task sampling(const Job& job, const SolutionChoice& choice) {
    const bool has_table = !job.count.methods.empty();
    const Task& source = job.count.samples && (has_table || !job.list.runner) ? job.count : job.list;
    if (!source.runner) {
        return source;
    }
    return running(source, [=](const Request& request, const Emit& emit) {
        return source.samples ? source.runner(request).sample(choice.samples, choice.seed, emit)
                              : sample_by_listing(source, request, choice, emit);
    });
}

Task of_all_solutions(Verb verb, const Job& job, const SolutionChoice& choice) {
    switch (verb) {
        case Verb::solve:
            return job.solve;
        case Verb::count:
            return job.count;
        case Verb::list:
            return job.list;
        case Verb::sample:
            return sampling(job, choice);
        default:
            return job.explain;
    }
}

/// Solves, and then does the verb for the solutions with that cost.
Task of_optimal_solutions(Verb verb, const Job& job, const SolutionChoice& choice) {
    if (!job.optimal) {
        return {.refusal = "with --optimal, which needs a cost, and pruners that keep every best solution"};
    }
    const auto with_cost = [=](const std::vector<long double>& cost) {
        return of_all_solutions(verb, job.optimal(cost), choice);
    };
    Task task = with_cost({0});
    if (!task.runner) {
        return task;
    }
    task.last_resort |= job.solve.last_resort;
    task.vet = job.solve.vet;
    return running(task, [=, solve = job.solve](const Request& request, const Emit& emit) {
        Request first = request;
        first.solution_limit.reset();
        first.method.reset();
        const Answer best = solve.runner(first).run({});
        const auto cost = best.status == Status::complete && best.solution ? cost_of(best.score->cost) : std::nullopt;
        if (!cost) {
            return Answer{.status = best.status, .statistics = best.statistics, .left_out = best.left_out};
        }
        const Request rest = after_spending(request, best.statistics);
        Answer answer = with_cost(cost->list()).runner(rest).run(emit);
        answer.score = best.score;
        return with_earlier_work(std::move(answer), best.statistics);
    });
}

}  // namespace

Task task_for(Verb verb, const Job& job, const SolutionChoice& choice) {
    if (choice.only_optimal) {
        return of_optimal_solutions(verb, job, choice);
    }
    Task task = of_all_solutions(verb, job, choice);
    if (!task.runner && task.refusal.empty() && job.optimal && verb != Verb::explain) {
        task.refusal = "all solutions; for the best ones, add --optimal";
    }
    return task;
}

}  // namespace backtrack::cli::detail
