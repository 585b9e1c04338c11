#include <fmt/format.h>

#include "analysis/render/page.hpp"
#include "analysis/render/wording.hpp"
#include "player.hpp"
#include "tree_wording.hpp"

namespace backtrack::analysis::detail {

namespace {

constexpr std::string_view tree_style = R"(
main { display: flex; flex-wrap: wrap; gap: 12px 32px; }
.run { flex: 1 1 340px; min-width: 0; }
.run h2 { margin: 12px 0 0; }
.panes { display: flex; flex-wrap: wrap; gap: 16px 24px; align-items: flex-start; }
.tree { flex: 1 1 320px; min-width: 0; max-height: 70vh; overflow: auto; position: relative; font-size: 14px; }
.tree details > :not(summary) { margin-left: 9px; padding-left: 12px; border-left: 1px solid var(--line); }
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
)";

std::string tint(std::size_t pruner) { return fmt::format(R"( style="--tint: {}")", color_of(pruner)); }

class PageWriter {
public:
    explicit PageWriter(const Tree& tree) : tree_(tree) {}

    /// A tree that `is_alone` on its page leaves its name to the title.
    std::string write(bool is_alone) {
        std::string legend =
            R"(<span class="dot solution">solution</span><span class="dot fruitful">leads to one</span>)"
            R"(<span class="dot dead-end">dead end</span>)";
        for (std::size_t pruner = 0; pruner < tree_.pruners.size(); ++pruner) {
            legend += fmt::format(R"(<span class="dot cut"{}>cut by {}</span>)", tint(pruner),
                                  for_html(tree_.pruners[pruner]));
        }
        add(tree_.root);
        std::string rounds;
        for (const RoundAnswer& round : std::span(tree_.rounds).last(std::min<std::size_t>(tree_.rounds.size(), 30))) {
            rounds += (rounds.empty() ? "<p class=\"note\">Rounds: " : "; ") + round_text(round);
        }
        return fmt::format(
            "<section class=\"run\" data-steps=\"{}\">{}<p class=\"note\">{}</p>{}\n<div class=\"legend\">{}</div>\n"
            "<div class=\"panes\">{}<div class=\"tree\">\n{}</div></div></section>\n",
            for_html(steps_as_json(tree_)), is_alone ? "" : "<h2>" + for_html(tree_.name) + "</h2>",
            for_html(summary_of(tree_)), rounds.empty() ? "" : rounds + ".</p>", legend, player_view(), html_);
    }

private:
    void add(const TreeNode& node) {
        const Look look = look_of(node);
        const bool is_root = &node == &tree_.root;
        const char* const kind = look == Look::solution                        ? "solution"
                                 : look == Look::cut || look == Look::too_deep ? "cut"
                                 : look == Look::dead_end                      ? "dead-end"
                                 : node.totals.solutions != 0                  ? "fruitful"
                                                                               : "";
        const std::string row =
            fmt::format(R"(class="row {}"{} data-step="{}" data-state="{}"><b>{}</b><i>{}</i>)", kind,
                        look == Look::cut ? tint(pruner_of(tree_, node)) : "", node.step, for_html(node.state),
                        for_html(label_of(node, is_root)), for_html(remark_on(node)));
        if (node.children.empty()) {
            html_ += "<div><div tabindex=\"0\" " + row + "</div></div>\n";
            return;
        }
        html_ += fmt::format("<details{}><summary {}</summary>\n", is_root ? " open" : "", row);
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
};

}  // namespace

std::string to_html(std::span<const Tree> trees) {
    std::string runs;
    for (const Tree& tree : trees) {
        runs += PageWriter(tree).write(trees.size() == 1);
    }
    const std::string title = trees.size() != 1       ? "Searches side by side"
                              : trees[0].name.empty() ? "Search tree"
                                                      : trees[0].name;
    return page(title, std::string(tree_style).append(player_style()),
                fmt::format("{}<main>\n{}</main>\n<p><button id=\"all\">Unfold all</button> <button "
                            "id=\"solutions\">Show solutions</button> "
                            "<button id=\"none\">Fold all</button></p>\n{}",
                            player_controls(), runs, player_script()));
}

}  // namespace backtrack::analysis::detail
