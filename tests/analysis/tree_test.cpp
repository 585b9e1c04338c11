#include "analysis/models.hpp"
#include "support/catch.hpp"

using namespace backtrack;
using namespace backtrack::analysis;
using namespace test;

namespace {

/// Its entries, after checking that each one's totals are its own, its children's and its hidden ones.
std::size_t audit(const TreeNode& node) {
    const bool entered = node.kind == EventKind::node || node.kind == EventKind::solution;
    Totals sum{node.hidden.nodes + (entered ? 1 : 0),
               node.hidden.solutions + (node.kind == EventKind::solution ? 1 : 0),
               node.hidden.cuts + (entered ? 0 : 1)};
    std::size_t entries = 1;
    for (const TreeNode& child : node.children) {
        entries += audit(child);
        sum = {sum.nodes + child.totals.nodes, sum.solutions + child.totals.solutions, sum.cuts + child.totals.cuts};
    }
    REQUIRE(std::tie(sum.nodes, sum.solutions, sum.cuts) ==
            std::tie(node.totals.nodes, node.totals.solutions, node.totals.cuts));
    return entries;
}

}  // namespace

TEST_CASE("an observer sees each node and cut in order, and changes nothing") {
    const auto search = Rules{{3, 2, 1}}.search();
    std::string seen;
    const auto observed = search.observe([&](const EventOf<Digits>& event) {
        seen += std::string(event.depth, '.') + (event.move != nullptr ? std::to_string(*event.move) : "");
        seen += event.kind == EventKind::solution   ? "! "
                : event.kind == EventKind::too_deep ? "? "
                                                    : std::string(event.pruner) + " ";
    });
    CHECK(observed.count().statistics().cuts == search.count().statistics().cuts);
    CHECK(seen == " .0 ..0too-low ..1! ..2too-high .1 ..0! ..1too-high .2too-high ");
    seen.clear();
    CHECK(observed.depth_limit(1).node_limit(2).count().status() == Status::node_limit);
    CHECK(seen == " .0 ..0? ");
    CHECK_THROWS_AS(observed.threads(2).count(), std::invalid_argument);
}

TEST_CASE("a small tree is drawn whole") {
    CHECK(render(tree(Rules{{2, 2, 2}}.search(), {.name = "two"})) ==
          "two\n"
          "root  3 nodes, 1 solution, 2 cuts\n"
          "├─ 0  cut by too-low\n"
          "└─ 1  2 nodes, 1 solution, 1 cut\n"
          "   ├─ 0  cut by too-low\n"
          "   └─ 1  solution\n"
          "3 nodes, 1 solution, 2 cuts.\n");
}

TEST_CASE("a large tree is summed up without losing a node") {
    const std::size_t entries = GENERATE(2U, 4U, 7U, 30U, 200U, 5000U);
    const std::uint64_t nodes = GENERATE(1U, 50U, 1'000'000U);
    const auto search = Rules{{5, 5, 9}}.search();
    const Tree picture = tree(search, {.entries = entries, .node_limit = nodes});
    const auto truth = search.node_limit(nodes).count();
    CHECK(audit(picture.root) <= entries);
    CHECK(picture.status == truth.status());
    CHECK(picture.root.unfinished == !truth.complete());
    CHECK(picture.root.totals.nodes == truth.statistics().nodes);
    CHECK(picture.root.totals.solutions == truth.so_far());
}

TEST_CASE("names and captions stay text in every picture") {
    Rules rules{{2, 2, 2}};
    rules.state_name = hostile;
    const auto caption = [](const auto&) { return hostile + "\n\x1b"; };
    const Tree picture = tree({rules.search(), Counting{}, {caption, caption}}, {.name = hostile});
    CHECK_THAT(render(picture), !containing("\x1b"));
    CHECK_THAT(render(picture, Format::dot), containing(R"(label="=1+1 </script><b> \"q\" | a,b \\")"));
    const std::string html = render(picture, Format::html);
    CHECK(html.find("</script>") == html.rfind("</script>"));
    CHECK_THAT(html, !containing("\"q\""));
}
