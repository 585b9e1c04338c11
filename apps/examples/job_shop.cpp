// The shortest schedule of a small job shop, and the reason why three talks cannot be planned.

#include <array>
#include <backtrack/cp/cp.hpp>
#include <iostream>

namespace cp = backtrack::cp;

namespace {

struct Step {
    int machine;
    int hours;
};

void schedule() {
    const std::vector<std::vector<Step>> jobs{
        {{0, 3}, {1, 2}, {2, 2}}, {{0, 2}, {2, 1}, {1, 4}}, {{1, 4}, {2, 3}, {0, 1}}};
    cp::Model model;
    const cp::IntVar end = model.integer("end", 0, 100);
    std::array<cp::Expressions, 3> starts;
    std::array<cp::Expressions, 3> hours;
    for (const std::vector<Step>& job : jobs) {
        cp::Expression ready = 0;
        for (const Step& step : job) {
            const cp::IntVar start = model.integer("start", 0, 100);
            model.post("steps in order", ready <= start);
            ready = start + step.hours;
            starts[step.machine].push_back(start);
            hours[step.machine].push_back(step.hours);
        }
        model.post("done by the end", ready <= end);
    }
    for (int machine = 0; machine < 3; ++machine) {
        model.post("one job at a time", cp::disjunctive(starts[machine], hours[machine]));
    }
    model.minimize(end);
    std::cout << *cp::solve(backtrack::search(model.free_search())).value().cost << '\n';
}

void plan_talks() {
    cp::Model model;
    const auto day = model.integers("day", 3, 1, 3);
    model.post("one talk a day", cp::all_different(day));
    model.post("Ann leaves early", day[0] <= 2);
    model.post("Bob before Cat", day[1] < day[2]);
    model.post("Cat leaves early", day[2] <= 2);
    const cp::Conflict conflict = *cp::explain(backtrack::search(model.free_search())).value();
    for (const std::string& name : conflict) {
        std::cout << name << '\n';
    }
}

}  // namespace

int main() {
    schedule();
    plan_talks();
}
