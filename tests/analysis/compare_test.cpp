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
          Strings(4, "10"));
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
               !containing("</script>") && !containing("<b>") && containing("&#60;/script&#62;"));
    CHECK_THROWS_AS(render(two, Format::dot), std::invalid_argument);
}
