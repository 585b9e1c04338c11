#include <nlohmann/json.hpp>

#include "analysis/models.hpp"
#include "support/catch.hpp"

using namespace backtrack;
using namespace backtrack::analysis;
using namespace std::chrono_literals;
using namespace test;

namespace {

const CompareOptions patient{.time_limit = 1h, .repeats = 2, .record_depths = true};

template <class Member>
auto column(const Comparison& comparison, Member Measurement::* member) {
    const auto cells = comparison.rows | std::views::transform(member);
    return std::vector<Member>(cells.begin(), cells.end());
}

using Strings = std::vector<std::string>;

/// Numbers of equal length and sum have the same endings, so the one with the least squares is as good as any.
auto search_with_tables(const Digits& digits) {
    const auto key = [](const Number& s) { return (1000 * s.size()) + static_cast<std::size_t>(Digits::total(s)); };
    return backtrack::search(digits).memoize(key).dominance(
        key, [](const Number& one, const Number& other) { return squares(one) <= squares(other); });
}

Subject least_squares(const Digits& digits, Method method = Method::depth_first) {
    return {search_with_tables(digits), Minimizing{&squares, &squares, method}};
}

using RunResult = backtrack::analysis::detail::Result;

/// A row whose runs give `results` in turn, and then the last one again and again.
Contender scripted(std::vector<RunResult> results, Subject subject = least_squares({2, 2, 1})) {
    backtrack::analysis::detail::erased(subject).whole_run = [results = std::move(results),
                                                              next = std::size_t{0}](const auto& /*settings*/) mutable {
        return results[std::min(next++, results.size() - 1)];
    };
    return {"scripted", "", std::move(subject)};
}

RunResult lasting(double seconds, Status status = Status::complete) {
    RunResult result{status};
    result.statistics.seconds = seconds;
    return result;
}

RunResult costing(int cost, int bound) {
    return {cost == bound ? Status::complete : Status::gap_limit, {}, 1, cost, bound};
}

nlohmann::json first_record(const Comparison& comparison) {
    const std::string lines = render(comparison, Format::json);
    return nlohmann::json::parse(lines.substr(0, lines.find('\n')));
}

}  // namespace

TEST_CASE("the usual rows leave out each pruner and try each ordering") {
    const auto search = Rules{{4, 4, 6}}.search();
    const Comparison comparison = compare(variations("digits", search), patient);
    CHECK(column(comparison, &Measurement::variant) ==
          Strings{"", "without too-high", "without too-low", "without swap", "order largest"});
    CHECK(column(comparison, &Measurement::answer) == Strings(5, "44"));
    CHECK_FALSE(comparison.has_disagreement());
    CHECK(comparison.rows[0].ratio == 1.0);
    CHECK(comparison.rows[0].repeats == 2);
    CHECK(comparison.rows[0].statistics.cuts == search.count().statistics().cuts);
    CHECK(comparison.rows[1].statistics.nodes_per_depth ==
          search.use_pruners({"too-low"}).record_depths().count().statistics().nodes_per_depth);
    CHECK_THROWS_AS(vary(search, {.ordering = "smallest"}), std::invalid_argument);
}

TEST_CASE("a first solution and an optimum are compared by what they prove") {
    const auto search = Rules{{4, 4, 6}}.search();
    CHECK(column(compare(variations("", {search, First{}}), patient), &Measurement::answer) == Strings(4, "found"));
    CHECK(column(compare(variations("", {search, Minimizing{&squares}}), patient), &Measurement::answer) ==
          Strings(6, "10"));
}

TEST_CASE("rows whose answers disagree are flagged") {
    Rules rules{{4, 4, 6}};
    rules.state = [](const Number& s, const Bounds&) { return s == Number{3, 3}; };
    const Comparison comparison = compare(variations("digits", rules.search()), patient);
    CHECK(column(comparison, &Measurement::disagrees) == std::vector{false, false, true, false, false});
    CHECK_THAT(render(comparison), containing("44 DISAGREES"));
}

TEST_CASE("a row that is too long stops at its budget and is estimated") {
    const Comparison comparison = compare({{"huge", "", Rules{{10, 16, 70}}.search()}}, {.time_limit = 20ms});
    const Measurement& row = comparison.rows[0];
    CHECK(row.status == Status::time_limit);
    CHECK(row.answer.starts_with(">="));
    CHECK(row.repeats == 1);
    CHECK(row.estimate.has_value());
    CHECK_THAT(render(comparison), containing("~ is an estimate"));
}

TEST_CASE("a sample of a short run is the quickest of several, so that a run that is held up leaves no trace") {
    const std::size_t held_up = GENERATE(0, 1, 2, 30);
    std::vector results(40, lasting(0.001));
    results[held_up] = lasting(0.05);
    const Measurement row = compare({scripted(results)}).rows[0];
    CHECK(row.repeats == 5);
    CHECK(row.runs >= 15);
    CHECK(row.least_seconds == 0.001);
    CHECK(row.greatest_seconds == 0.001);
}

TEST_CASE("short runs are repeated until their samples agree") {
    // The machine is busy for the whole of the first three samples, which have three runs each.
    std::vector results(10, lasting(0.009));
    results.push_back(lasting(0.004));
    const Measurement row = compare({scripted(results)}).rows[0];
    CHECK(row.repeats == 5);
    CHECK(row.least_seconds == 0.004);
    CHECK(row.greatest_seconds == 0.004);
}

TEST_CASE("samples that never agree keep their spread") {
    // A sample has three of these runs, so only the first has the quick one.
    const Measurement row = compare({scripted({lasting(0.009), lasting(0.004), lasting(0.009)})}).rows[0];
    CHECK(row.runs == 5 * 3 + 25);
    CHECK(row.least_seconds == 0.004);
    CHECK(row.greatest_seconds == 0.009);
}

TEST_CASE("a sample of a long run is one run") {
    const Measurement row = compare({scripted({lasting(0.3), lasting(0.1), lasting(0.2)})}, {.repeats = 3}).rows[0];
    CHECK(row.runs == 3);
    CHECK(row.least_seconds == 0.1);
    CHECK(row.seconds == 0.2);
    CHECK(row.greatest_seconds == 0.3);
}

TEST_CASE("an optimisation has a row for each other method, and records its improvements") {
    const Comparison comparison = compare(variations("digits", least_squares({4, 4, 6})), patient);
    CHECK(column(comparison, &Measurement::variant) ==
          Strings{"", "without dominance", "without bound", "by discrepancies", "by restarts", "by a-star", "by beam"});
    CHECK(column(comparison, &Measurement::answer) == Strings(7, "10"));
    CHECK(comparison.rows.back().method == Method::beam);
    for (const Measurement& row : comparison.rows) {
        CAPTURE(row.variant);
        REQUIRE_FALSE(row.improvements.empty());
        CHECK(std::ranges::is_sorted(row.improvements, {}, &Improvement::seconds));
        CHECK(row.improvements.back().seconds <= row.seconds);
        CHECK(row.improvements.back().cost == std::vector{10.0L});
    }
    const nlohmann::json record = first_record(comparison);
    CHECK(record["method"] == "depth-first");
    CHECK(record["improvements"].front()["cost"] == 18);  // 0033
    CHECK_THAT(render(comparison, Format::html), containing("Cost over time"));
}

TEST_CASE("a row without the bound that guides its method goes depth first") {
    const Subject by_beam = least_squares({4, 4, 6}, Method::beam);
    const Comparison comparison = compare(variations("digits", by_beam), patient);
    CHECK(column(comparison, &Measurement::variant) == Strings{"", "without dominance", "without bound; by depth-first",
                                                               "by depth-first", "by discrepancies", "by restarts",
                                                               "by a-star"});
    CHECK(comparison.rows[2].method == Method::depth_first);

    const Comparison unbounded = compare(variations("digits", vary(by_beam, {.pruners = Strings{}})), patient);
    CHECK(column(unbounded, &Measurement::variant) ==
          Strings{"by depth-first", "with dominance; by depth-first", "with bound", "by discrepancies", "by restarts"});
}

TEST_CASE("costs within a gap agree, and a cost beyond a proved bound does not") {
    const auto flags = [](const std::vector<RunResult>& results) {
        std::vector<Contender> rows;
        rows.reserve(results.size());
        for (const RunResult& result : results) {
            rows.push_back(scripted({result}));
        }
        return column(compare(rows), &Measurement::disagrees);
    };
    CHECK(flags({costing(100, 90), costing(105, 95), costing(97, 97)}) == std::vector{false, false, false});
    CHECK(flags({costing(100, 90), costing(105, 95), costing(120, 108)}) == std::vector{false, false, true});
    // The first allows both of the others, which contradict each other.
    CHECK(flags({costing(100, 90), costing(92, 92), costing(97, 97)}) == std::vector{false, true, true});
}

TEST_CASE("a table is switched like any pruner, and shows its hits, entries and memory") {
    const auto search = search_with_tables({4, 6, 9});
    const Comparison comparison = compare(variations("digits", search), patient);
    CHECK(column(comparison, &Measurement::variant) == Strings{"", "without memo", "by depth-first", "by layers"});
    CHECK(column(comparison, &Measurement::answer) == Strings(4, "580"));
    CHECK_FALSE(comparison.rows[1].statistics.table.has_value());

    const TableStatistics table = search.count().statistics().table.value();
    const std::string hits = std::to_string(table.hits);
    const std::string entries = std::to_string(table.entries);
    const std::string bytes = std::to_string(table.bytes);
    CHECK(table.hits > 0);
    const nlohmann::json record = first_record(comparison);
    CHECK(record["table"] == nlohmann::json{{"name", "memo"}, {"hits", hits}, {"entries", entries}, {"bytes", bytes}});
    CHECK(record["method"] == "auto");
    CHECK_THAT(render(comparison, Format::csv),
               containing("cuts: memo,method,runs,table_hits,table_entries,table_bytes\n") &&
                   containing("," + hits + "," + entries + "," + bytes + "\n"));
    CHECK_THAT(render(comparison), containing("memo " + hits + "; " + entries + " states in"));
}

TEST_CASE("a stopped row that probes cannot foresee has only lower bounds") {
    const auto [pruners, method, status] =
        GENERATE(table<Strings, Method, Status>({{{"dominance"}, Method::depth_first, Status::time_limit},
                                                 {{}, Method::restarts, Status::time_limit},
                                                 {{"bound"}, Method::beam, Status::time_limit},
                                                 {{"bound"}, Method::a_star, Status::memory_limit}}));
    const Subject subject = vary(least_squares({2, 2, 1}), {.pruners = pruners, .method = method});
    const std::vector rows{scripted({lasting(0.1)}), scripted({lasting(0.5, status)}, subject)};

    const Comparison comparison = compare(rows);
    CHECK(comparison.rows[1].is_lower_bound());
    CHECK(comparison.rows[1].runs == 1);
    CHECK_FALSE(comparison.rows[1].ratio.has_value());
    CHECK_THAT(render(comparison), containing(">=500 ms") && containing(">=5.00") && !containing("~"));

    const Comparison against_stopped = compare(rows, {.baseline = 1});
    CHECK_FALSE(against_stopped.rows[0].ratio.has_value());
    CHECK_THAT(render(against_stopped), containing("<=0.20"));
}

TEST_CASE("names stay text in every format of a comparison") {
    Rules rules{{3, 3, 3}};
    rules.state_name = hostile;
    Comparison comparison = compare(variations(hostile, rules.search()), patient);
    comparison.name = hostile;
    const std::vector<Comparison> two(2, comparison);

    const std::string json = render(two, Format::json);
    CHECK(nlohmann::json::parse(json.substr(0, json.find('\n')))["strategy"] == hostile);
    CHECK_THAT(render(two, Format::csv), containing("\n\"'=1+1 </script><b> \"\"q\"\" | a,b \\\",\"'=1+1"));
    CHECK_THAT(render(two, Format::markdown), containing(R"(| =1+1 \</script\>\<b\> "q" \| a,b \\ )"));
    CHECK_THAT(render(two, Format::html),
               !containing("1 </script>") && !containing("<b>") && containing("&#60;/script&#62;"));
    CHECK_THROWS_AS(render(two, Format::dot), std::invalid_argument);
}
