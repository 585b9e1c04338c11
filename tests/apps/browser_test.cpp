// The HTML pages in headless Chromium. These tests are registered only where a browser is found.

#include <unistd.h>

#include <sstream>

#include "support/catch.hpp"
#include "support/program.hpp"

using nlohmann::json;
using namespace test;

namespace {

/// Loads the page that `arguments` print, runs `script` in it, and returns what that returns, with any script errors.
json inspect(const std::string& arguments, const std::string& script, int width = 1200) {
    const Ran page = backtrack(arguments + " --format html");
    REQUIRE(page.status == 0);
    write_file("page.html",
               "<!DOCTYPE html><script>const errors = []; onerror = error => errors.push(error);</script>" + page.out +
                   R"(<script>
        const one = selector => document.querySelector(selector);
        const all = selector => [...document.querySelectorAll(selector)];
        document.documentElement.style.width = ")" +
                   std::to_string(width) + R"(px";
        const result = (() => {)" +
                   script + R"(})();
        result.errors = errors;
        result.fetched = all("[src], [href], link").length;
        result.overflows = document.body.scrollWidth > document.documentElement.offsetWidth;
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
        const result = {first: one(".state").textContent};
        one("#none").click();
        result.folded = visible();
        all("summary")[1].click();
        result.unfolded = visible();
        result.clicked = [one(".path").textContent, one(".state").textContent];
        one("#all").click();
        result.all = visible();
        result.colors = new Set(all(".tree .cut i").map(cut => getComputedStyle(cut).color)).size;
        return result;)");
    CHECK(result["first"] == "....\n....\n....\n....");
    CHECK(result["folded"] == 5);
    CHECK(result["unfolded"] == 9);
    CHECK(result["clicked"] == json{"root › 1", "Q...\n....\n....\n...."});
    CHECK(result["all"] == 17 + 44);
    CHECK(result["colors"] == 2);
}

TEST_CASE("the player steps, plays and jumps, by buttons and keys, on a phone", "[browser]") {
    const json result = inspect("tree queens 4", R"(
        const cells = () => all(".board div");
        const board = () => cells().map(cell => cell.classList.contains("tried") ? "?" : cell.classList.contains("conflict") ? "!" : cell.textContent ? "Q" : ".").join("");
        const press = key => document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
        const result = {};
        one("#step").click();
        result.entered = board();
        press("ArrowRight");
        result.cut = [board(), one(".remark").textContent];
        one("#back").click();
        result.back = board();
        one("#next").click();
        result.first = [board(), one(".remark").textContent];
        press("n");
        result.second = board();
        press("Home");
        press("+");
        one("#play").click();
        result.playing = [one("#play").textContent, one("#speed").value, board()];
        press(" ");
        result.paused = one("#play").textContent;
        return result;)",
                                360);
    CHECK(result["entered"] == "Q...............");
    CHECK(result["cut"] == json{"!...?...........", "1: cut by columns"});
    CHECK(result["back"] == result["entered"]);
    CHECK(result["first"] == json{".Q.....QQ.....Q.", "3: solution"});
    CHECK(result["second"] == "..Q.Q......Q.Q..");
    CHECK(result["playing"] == json{"Pause", "3", "Q..............."});
    CHECK(result["paused"] == "Play");
}

TEST_CASE("two rows play on one clock of nodes", "[browser]") {
    const json result = inspect("tree queens 6 --row arrays --row arrays:columns,diagonals,lookahead", R"(
        one("#next").click();
        return {totals: all(".totals").map(totals => totals.textContent.split(", "))};)");
    const json& totals = result["totals"];
    CHECK(totals[0][0] == totals[1][0]);
    CHECK(totals[0][2] == "0 solutions");
    CHECK(totals[1][2] == "1 solution");
}

TEST_CASE("Sudoku and tiles have boards in the player", "[browser]") {
    write_file("tiles.txt", "4 1 3\n7 2 6\n0 5 8\n");
    write_file("sudoku.txt", "1...\n..1.\n.4..\n...3\n");
    const std::string last_board =
        R"(one("#next").click(); return {board: all(".board div").map(cell => cell.textContent).join("")};)";
    CHECK(inspect("tree tiles tiles.txt", last_board)["board"] == "12345678");
    CHECK(inspect("tree sudoku sudoku.txt", last_board)["board"] == "1234431234212143");
}

TEST_CASE("a vertex's name stays text in the tree page", "[browser]") {
    const std::string name = "</script><img/src=x/onerror=alert(1)>";
    write_file("names.csv", "source,target\n" + name + ",b\nb,c\nc," + name + "\n");
    const json result =
        inspect("tree hamilton names.csv",
                R"(one("#next").click(); return {state: one(".state").textContent, images: all("img").length};)");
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

TEST_CASE("the comparison page picks lines out by pointer, click and keyboard", "[browser]") {
    const json result = inspect("compare queens 5 --repeats 1 --time-limit 1h", R"(
        const buttons = all(".lines button");
        const clear = () => all("figure g").filter(line => getComputedStyle(line).opacity == 1).map(line => +line.dataset.line);
        const hover = element => element.dispatchEvent(new MouseEvent("mouseover", {bubbles: true}));
        const press = key => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
        const result = {lines: all("figure g").length, at_first: clear().length};
        hover(buttons[2]);
        result.hovered = clear();
        hover(one("figure g[data-line='4'] path"));
        result.named = all(".lines .lit").map(button => button.textContent == all("tbody td:first-child")[4].textContent);
        buttons[1].click();
        all("tbody tr")[3].click();
        hover(one("h1"));
        result.clicked = clear();
        result.pressed = all("[aria-pressed=true]").length;
        buttons[1].click();
        result.dropped = clear();
        buttons[4].focus();
        press("ArrowDown");
        result.focused = buttons.indexOf(document.activeElement);
        press("Escape");
        result.escaped = clear().length;
        buttons[0].click();
        one(".all").click();
        result.shown = clear().length;
        return result;)");
    CHECK(result["lines"] > 10);
    CHECK(result["at_first"] == result["lines"]);
    CHECK(result["hovered"] == json{2});
    CHECK(result["named"] == json{true});
    CHECK(result["clicked"] == json{1, 3});
    CHECK(result["pressed"] == 2);
    CHECK(result["dropped"] == json{3});
    CHECK(result["focused"] == 5);
    CHECK(result["escaped"] == result["lines"]);
    CHECK(result["shown"] == result["lines"]);
}

TEST_CASE("the comparison page draws each row's cost over time", "[browser]") {
    write_file("kite.txt", "1 2\n2 3\n3 4\n4 2\n4 5\n5 2\n5 3\n");
    const json result = inspect("compare clique kite.txt --repeats 1 --time-limit 1h", R"(
        const chart = one("figure"), frame = chart.querySelector("svg").viewBox.baseVal;
        const lines = [...chart.querySelectorAll("polyline")].map(line => [...line.points]);
        const rises = points => points.every((point, at) => at == 0 || (point.x >= points[at - 1].x && point.y <= points[at - 1].y));
        return {caption: chart.querySelector("figcaption").textContent, lines: lines.length, rows: all("tbody tr").length,
                rising: lines.every(rises), ends: new Set(lines.map(points => points.at(-1).y)).size,
                inside: lines.flat().every(({x, y}) => x > 0 && x < frame.width && y > 0 && y < frame.height)};)");
    CHECK(result["caption"] == "Cost over time");
    CHECK(result["lines"] == result["rows"]);
    CHECK(result["rising"] == true);
    CHECK(result["ends"] == 1);
    CHECK(result["inside"] == true);
}
