// The HTML pages in headless Chromium. These tests are registered only where a browser is found.

#include <unistd.h>

#include <sstream>

#include "support/catch.hpp"
#include "support/program.hpp"

using nlohmann::json;
using namespace test;

namespace {

/// Loads the page that `arguments` print, runs `script` in it, and returns what that returns, with any script errors.
json inspect(const std::string& arguments, const std::string& script) {
    const Ran page = backtrack(arguments + " --format html");
    REQUIRE(page.status == 0);
    write_file("page.html",
               "<!DOCTYPE html><script>const errors = []; onerror = error => errors.push(error);</script>" + page.out +
                   R"(<script>
        const one = selector => document.querySelector(selector);
        const all = selector => [...document.querySelectorAll(selector)];
        const result = (() => {)" +
                   script + R"(})();
        result.errors = errors;
        result.fetched = all("[src], [href], link").length;
        result.overflows = document.documentElement.scrollWidth > innerWidth;
        document.body.textContent = "RESULT" + [...new TextEncoder().encode(JSON.stringify(result))].join(" ") + " END";
        </script>)");
    const Ran ran = shell(
        std::string("'" BACKTRACK_BROWSER "' --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
                    "--disable-background-networking --disable-component-update --user-data-dir=profile "
                    "--window-size=1200,900 --dump-dom \"file://$PWD/page.html\"") +
        (geteuid() == 0 ? " --no-sandbox" : ""));
    const std::size_t start = ran.out.find("<body>RESULT");
    REQUIRE(start != std::string::npos);
    std::istringstream bytes(ran.out.substr(start + 12));
    std::string text;
    for (int byte = 0; bytes >> byte;) {
        text += static_cast<char>(byte);
    }
    json result = json::parse(text);
    CHECK(result["errors"] == json::array());
    CHECK(result["fetched"] == 0);
    CHECK(result["overflows"] == false);
    return result;
}

}  // namespace

TEST_CASE("the tree page folds, and shows a node's board", "[browser]") {
    const json result = inspect("tree queens 4", R"(
        const visible = () => all(".row").filter(row => row.checkVisibility()).length;
        const result = {first: one("#state").textContent};
        one("#none").click();
        result.folded = visible();
        all("summary")[1].click();
        result.unfolded = visible();
        result.clicked = [one("#path").textContent, one("#state").textContent];
        one("#all").click();
        result.all = visible();
        result.colors = new Set(all("#tree .cut i").map(cut => getComputedStyle(cut).color)).size;
        return result;)");
    CHECK(result["first"] == ".Q..\n...Q\nQ...\n..Q.");
    CHECK(result["folded"] == 5);
    CHECK(result["unfolded"] == 9);
    CHECK(result["clicked"] == json{"root › 1", "Q...\n....\n....\n...."});
    CHECK(result["all"] == 17 + 44);
    CHECK(result["colors"] == 2);
}

TEST_CASE("a vertex's name stays text in the tree page", "[browser]") {
    const std::string name = "</script><img/src=x/onerror=alert(1)>";
    write_file("names.csv", "source,target\n" + name + ",b\nb,c\nc," + name + "\n");
    const json result =
        inspect("tree hamilton names.csv", R"(return {state: one("#state").textContent, images: all("img").length};)");
    CHECK_THAT(result["state"].get<std::string>(), containing(name));
    CHECK(result["images"] == 0);
}

TEST_CASE("the comparison page draws growth and depths within its charts", "[browser]") {
    const json result = inspect("compare queens --sizes 4..6 --strategy arrays --repeats 1 --time-limit 1h", R"(
        const inside = (box, frame) => box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
        return {captions: all("figcaption").map(caption => caption.textContent),
                curves: all("figure").map(figure => figure.querySelectorAll("polyline").length),
                rows: all("tbody tr").length,
                clipped: all("figure text, figure polyline").filter(
                    mark => !inside(mark.getBoundingClientRect(), mark.closest("svg").getBoundingClientRect())).length};)");
    CHECK(result["captions"] == json{"Time", "Nodes", "Nodes per depth", "Nodes per depth", "Nodes per depth"});
    CHECK(result["curves"] == json{6, 6, 6, 6, 6});
    CHECK(result["rows"] == 24);
    CHECK(result["clipped"] == 0);
}
