#include <fmt/format.h>

#include "analysis/render/page.hpp"
#include "analysis/render/wording.hpp"
#include "tree_wording.hpp"

namespace backtrack::analysis::detail {

namespace {

constexpr std::string_view tree_style = R"(
main { display: flex; flex-wrap: wrap-reverse; gap: 24px; align-items: flex-end; margin-top: 12px; }
#tree { flex: 1 1 420px; min-width: 0; overflow-x: auto; font-size: 14px; }
#tree details > :not(summary) { margin-left: 9px; padding-left: 12px; border-left: 1px solid var(--line); }
.row { display: block; padding: 1px 6px 1px 2px; border-radius: 4px; white-space: nowrap; cursor: pointer; }
.row::before { content: ""; display: inline-block; width: 18px; color: var(--faint); }
summary::-webkit-details-marker { display: none; }
summary.row::before { content: "\25B8"; }
details[open] > summary.row::before { content: "\25BE"; }
.row:hover, .row.chosen { background: var(--shade); }
.row.chosen { box-shadow: inset 0 0 0 1px var(--faint); }
.row b { margin-right: 10px; }
.row i, .more { font-style: normal; color: var(--tint, var(--faint)); }
.dot::before, .row b::before { content: ""; display: inline-block; width: 9px; height: 9px; margin-right: 7px; border-radius: 50%;
                               box-sizing: border-box; border: 2px solid var(--tint, var(--faint)); }
.solution, .fruitful { --tint: var(--good); }
.solution.dot::before, .solution b::before, .dead-end.dot::before, .dead-end b::before { background: var(--tint, var(--faint)); }
.cut.dot::before, .cut b::before { border-radius: 1px; background: var(--tint, var(--faint)); }
.cut b { font-weight: 400; }
button { font: inherit; font-size: 14px; color: inherit; background: var(--shade); border: 1px solid var(--line); border-radius: 6px;
         padding: 3px 12px; cursor: pointer; }
aside { position: sticky; top: 16px; flex: 0 1 340px; min-width: 0; padding: 14px 16px; background: var(--shade); border-radius: 8px;
        max-height: 85vh; overflow: auto; }
#path { font-weight: 600; overflow-wrap: anywhere; }
#state { margin: 10px 0 0; font: 15px/1.3 ui-monospace, monospace; }
#state.grid { font-size: 18px; letter-spacing: 0.6em; }
)";

// Captions reach the page only as attributes and text nodes, never inside this script.
constexpr std::string_view script = R"(<script>
const tree = document.getElementById("tree");
function show(row) {
  tree.querySelector(".chosen")?.classList.remove("chosen");
  row.classList.add("chosen");
  const moves = row.tagName === "SUMMARY" ? [] : [row];
  for (let fold = row.closest("details"); fold; fold = fold.parentElement.closest("details")) moves.unshift(fold.firstElementChild);
  document.getElementById("path").textContent = moves.map(each => each.querySelector("b").textContent).join(" \u203a ");
  document.getElementById("remark").textContent = row.querySelector("i").textContent;
  const state = document.getElementById("state");
  state.textContent = row.dataset.state;
  const lines = row.dataset.state.split("\n");
  state.classList.toggle("grid", lines.length > 1 && lines.every(line => line.length === lines.length && !line.includes(" ")));
}
for (const type of ["click", "focusin"]) {
  tree.addEventListener(type, event => { const row = event.target.closest(".row"); if (row) show(row); });
}
function unfold(test) { for (const fold of tree.querySelectorAll("details")) fold.open = test(fold); }
document.getElementById("all").onclick = () => unfold(() => true);
document.getElementById("none").onclick = () => unfold(fold => fold.parentElement === tree);
document.getElementById("solutions").onclick = () => unfold(fold => fold.parentElement === tree || fold.querySelector(".solution, .fruitful"));
show(tree.querySelector(".solution") ?? tree.querySelector(".row"));
</script>
)";

std::string tint(std::size_t pruner) { return fmt::format(R"( style="--tint: {}")", color_of(pruner)); }

class PageWriter {
public:
    explicit PageWriter(const Tree& tree) : tree_(tree) {}

    std::string write() {
        std::string legend =
            R"(<span class="dot solution">solution</span><span class="dot fruitful">leads to one</span>)"
            R"(<span class="dot dead-end">dead end</span>)";
        for (std::size_t pruner = 0; pruner < tree_.pruners.size(); ++pruner) {
            legend += fmt::format(R"(<span class="dot cut"{}>cut by {}</span>)", tint(pruner),
                                  for_html(tree_.pruners[pruner]));
        }
        add(tree_.root);
        return page(
            tree_.name.empty() ? "Search tree" : tree_.name, tree_style,
            fmt::format("<p class=\"note\">{}</p>\n<div class=\"legend\">{}</div>\n"
                        "<button id=\"all\">Unfold all</button> <button id=\"solutions\">Show solutions</button> "
                        "<button id=\"none\">Fold all</button>\n<main>\n<div id=\"tree\">\n{}</div>\n"
                        "<aside aria-live=\"polite\"><div id=\"path\"></div><div id=\"remark\" class=\"note\"></div>"
                        "<pre id=\"state\"></pre></aside>\n</main>\n{}",
                        for_html(summary_of(tree_)), legend, html_, script));
    }

private:
    /// The page opens unfolded along the way to the first solution.
    void add(const TreeNode& node) {
        const Look look = look_of(node);
        const bool is_root = &node == &tree_.root;
        const char* const kind = look == Look::solution                        ? "solution"
                                 : look == Look::cut || look == Look::too_deep ? "cut"
                                 : look == Look::dead_end                      ? "dead-end"
                                 : node.totals.solutions != 0                  ? "fruitful"
                                                                               : "";
        const std::string row = fmt::format(R"(class="row {}"{} data-state="{}"><b>{}</b><i>{}</i>)", kind,
                                            look == Look::cut ? tint(pruner_of(tree_, node)) : "", for_html(node.state),
                                            for_html(label_of(node, is_root)), for_html(remark_on(node)));
        const bool unfolded = is_root || (!met_solution_ && node.totals.solutions != 0);
        met_solution_ =
            met_solution_ || look == Look::solution || (node.children.empty() && node.totals.solutions != 0);
        if (node.children.empty()) {
            html_ += "<div><div tabindex=\"0\" " + row + "</div></div>\n";
            return;
        }
        html_ += fmt::format("<details{}><summary {}</summary>\n", unfolded ? " open" : "", row);
        for (const TreeNode& child : node.children) {
            add(child);
        }
        if (has_more(node)) {
            html_ += "<div class=\"more\">and " + describe(node.hidden) + "</div>\n";
        }
        html_ += "</details>\n";
    }

    const Tree& tree_;
    std::string html_;
    bool met_solution_ = false;
};

}  // namespace

std::string to_html(const Tree& tree) { return PageWriter(tree).write(); }

}  // namespace backtrack::analysis::detail
