#include "legend.hpp"

#include <fmt/format.h>

#include "analysis/render/wording.hpp"
#include "figure.hpp"
#include "tables.hpp"

namespace backtrack::analysis::detail {

std::string legend(const std::vector<std::string>& shown, const std::vector<std::string>& names) {
    std::string html = R"(<div class="lines" role="group" aria-label="Lines to pick out">)";
    for (const std::string& name : shown) {
        const std::size_t number = place_among(names, name);
        html += fmt::format("\n<button data-line=\"{}\" aria-pressed=\"false\">{}{}</button>", number, swatch(number),
                            for_html(name));
    }
    return html + "\n<button class=\"all\">Show all</button></div>\n";
}

std::string_view legend_style() {
    return R"(
.lines { flex: 1 1 420px; display: grid; grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)); gap: 2px 6px;
         align-content: center; margin: 8px 0; }
.lines button { font: inherit; font-size: 14px; color: inherit; background: none; border: 1px solid transparent;
                border-radius: 5px; padding: 2px 8px; text-align: left; cursor: pointer; overflow-wrap: anywhere; }
.lines button[aria-pressed=true] { border-color: var(--faint); }
.lines button.lit, tr.lit { background: var(--shade); }
.lines button.all { color: var(--faint); text-decoration: underline; }
.picking .lines [data-line]:not(.lit) { color: var(--faint); }
[data-line] { cursor: pointer; }
.picking g[data-line]:not(.lit) { opacity: 0.12; }
g.lit polyline { stroke-width: 3; }
)";
}

std::string_view legend_script() {
    return R"(<script>
(() => {
  const picked = new Set();
  let pointed;  // the line under the pointer, or the one whose button the keyboard has reached
  const lineOf = element => element.closest("[data-line]")?.dataset.line;
  const show = () => {
    document.documentElement.classList.toggle("picking", picked.size > 0 || pointed !== undefined);
    for (const element of document.querySelectorAll("[data-line]")) {
      const line = element.dataset.line;
      element.classList.toggle("lit", picked.has(line) || line === pointed);
      if (element.matches("button")) element.setAttribute("aria-pressed", picked.has(line));
    }
  };
  const point = line => { if (line !== pointed) { pointed = line; show(); } };
  const showAll = () => { picked.clear(); pointed = undefined; show(); };

  document.addEventListener("mouseover", event => point(lineOf(event.target)));
  document.addEventListener("mouseout", event => { if (!event.relatedTarget) point(undefined); });
  document.addEventListener("focusin", event => point(lineOf(event.target)));
  document.addEventListener("focusout", () => point(undefined));
  document.addEventListener("click", event => {
    const line = lineOf(event.target);
    if (event.target.matches(".all")) return showAll();
    if (line === undefined) return;
    if (!picked.delete(line)) picked.add(line);
    pointed = undefined;  // or a line that was just dropped would stay lit
    show();
  });
  document.addEventListener("keydown", event => {
    if (event.key === "Escape") return showAll();
    if (!event.target.matches(".lines button") || event.altKey || event.ctrlKey || event.metaKey) return;
    const before = event.target.previousElementSibling, after = event.target.nextElementSibling;
    const next = {ArrowLeft: before, ArrowUp: before, ArrowRight: after, ArrowDown: after}[event.key];
    if (next) { next.focus(); event.preventDefault(); }
  });
})();
</script>
)";
}

}  // namespace backtrack::analysis::detail
