#include "player.hpp"

namespace backtrack::analysis::detail {

std::string_view player_controls() {
    return R"html(<nav aria-label="Player">
<button id="start" title="Home">Start</button> <button id="back" title="Left arrow">Step back</button>
<button id="play" title="Space">Play</button> <button id="step" title="Right arrow">Step</button>
<button id="next" title="N">Next solution</button>
<label title="+ and -">Speed <input id="speed" type="range" min="0" max="10" value="2"></label>
<input id="time" type="range" min="0" value="0" aria-label="Place in the search">
</nav>
<p class="note">Keys: Left and Right step, Space plays, N goes to the next solution, + and - set the speed, Home starts again.</p>
)html";
}

std::string_view player_view() {
    return R"(<aside><div class="board" role="img"></div><pre class="state"></pre><div class="remark" role="status"></div>)"
           R"(<div class="path note"></div><div class="totals note"></div></aside>)";
}

std::string_view player_style() {
    return R"(
nav { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: 6px; align-items: center; padding: 8px 0;
      background: var(--paper); font-size: 14px; }
nav input { vertical-align: middle; }
#play { min-width: 64px; }
#speed { width: 90px; }
#time { flex: 1 1 160px; min-width: 0; }
aside { flex: 0 1 340px; min-width: 0; box-sizing: border-box; padding: 14px 16px; background: var(--shade); border-radius: 8px; }
.row.later { opacity: 0.35; }
.remark { margin-top: 10px; font-weight: 600; color: var(--tint, inherit); overflow-wrap: anywhere; }
.path { overflow-wrap: anywhere; max-height: 4.5em; overflow: auto; }
.state { margin: 0; font: 15px/1.3 ui-monospace, monospace; max-height: 50vh; overflow: auto; }
.board { display: grid; grid-template-columns: repeat(var(--width), minmax(0, 1fr)); container-type: inline-size;
         border: 2px solid var(--ink); }
.board[hidden] { display: none; }
.board div { aspect-ratio: 1; display: grid; place-items: center; overflow: hidden; box-sizing: border-box; line-height: 1;
             font-size: calc(60cqw / var(--width)); background: var(--paper); border: 0.5px solid var(--line); }
.board .right { border-right: 2px solid var(--ink); }
.board .bottom { border-bottom: 2px solid var(--ink); }
.board .given { font-weight: 700; }
.checkered div { border: 0; background: #f0e6d2; color: #1c2330; }
.checkered .dark { background: #c9ad85; }
.tiles div:empty { background: var(--line); }
.board .new { box-shadow: inset 0 0 0 3px var(--good); }
.board .tried { box-shadow: inset 0 0 0 3px var(--tint, var(--bad)); color: var(--tint, var(--bad)); }
.board .conflict { background: #f4a9a3; color: #1c2330; }
@media (max-width: 480px) { body { padding: 12px; } aside { flex-grow: 1; } }
)";
}

// Captions reach the page only as attributes and text nodes, never inside this script.
std::string_view player_script() {
    return R"js(<script>
(() => {
  const [SOLUTION, CUT, TOO_DEEP] = [1, 2, 3];
  const control = id => document.getElementById(id);
  const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

  /** One search: its steps, and the section that shows them. */
  class Run {
    constructor(section) {
      Object.assign(this, JSON.parse(section.dataset.steps));
      this.part = name => section.querySelector("." + name);
      this.rows = [...section.querySelectorAll(".row")];
      this.colors = new Map(this.colors);
      const path = [], totals = {nodes: 0, cuts: 0, solutions: 0, rounds: 0};
      this.steps = this.steps.map(([kind, depth, move, pruner, text, changes, tried, conflicts], at) => {
        const isCut = kind >= CUT;
        totals[isCut ? "cuts" : "nodes"]++;
        totals.solutions += kind === SOLUTION;
        totals.rounds += depth === 0 && !isCut;
        const above = depth > 0 ? path[depth - 1] : isCut ? path[0] : undefined;
        return path[depth] = {kind, depth, move, pruner, text, changes, tried, conflicts, at, isCut, above, ...totals};
      });
      this.drawBoard();
    }

    drawBoard() {
      const board = this.part("board"), [high, wide] = this.box;
      board.style.setProperty("--width", this.width);
      board.classList.add(["plain", "checkered", "tiles"][this.style]);
      this.cells = Array.from({length: this.width > 0 ? this.size : 0}, (_, at) => {
        const cell = board.appendChild(document.createElement("div"));
        const row = Math.floor(at / this.width), column = at % this.width;
        cell.classList.toggle("dark", (row + column) % 2 === 1);
        cell.classList.toggle("right", (column + 1) % wide === 0 && column + 1 < this.width);
        cell.classList.toggle("bottom", (row + 1) % high === 0 && at + this.width < this.size);
        return cell;
      });
      if (high > 0) for (const [at] of this.steps[0].changes) this.cells[at].classList.add("given");
    }

    showText(text, hasBoard) {
      this.part("state").textContent = text;
      this.part("state").hidden = hasBoard;
      this.part("board").hidden = !hasBoard;
      this.part("board").setAttribute("aria-label", text);
    }

    show(at) {
      const step = this.steps[at], path = [], marks = [];
      if (!step) return;
      for (let each = step; each; each = each.above) path.unshift(each);
      for (const each of path) for (const [cell, mark] of each.changes) marks[cell] = mark;
      const changed = new Set(step.isCut || step.depth === 0 ? [] : step.changes.map(([cell]) => cell));
      this.cells.forEach((cell, place) => {
        cell.textContent = marks[place] ?? "";
        cell.classList.toggle("new", changed.has(place) && !!marks[place]);
        cell.classList.toggle("tried", place === step.tried);
        cell.classList.toggle("conflict", step.conflicts.includes(place));
      });
      this.showText(step.isCut ? step.above.text : step.text, this.cells.length > 0);
      const wentBack = at > 0 && step.depth > 0 && this.steps[at - 1].above !== step.above && this.steps[at - 1] !== step.above;
      const what = step.kind === CUT ? `cut by ${step.pruner}` : step.kind === TOO_DEEP ? "too deep"
                 : step.kind === SOLUTION ? "solution" : "entered";
      const end = at + 1 < this.steps.length ? "" : this.isWhole ? ". The search ends here." : ". The recording ends here.";
      this.part("remark").textContent =
          `${wentBack ? `Back to depth ${step.depth - 1}, then ` : ""}${step.depth > 0 ? step.move || "move" : "root"}: ${what}${end}`;
      const tint = step.kind === SOLUTION ? "var(--good)" : this.colors.get(step.pruner) ?? "";
      this.part("remark").parentElement.style.setProperty("--tint", tint);
      this.part("path").textContent = path.map(each => each.depth > 0 ? each.move : "root").join(" \u203a ");
      this.part("totals").textContent = (this.steps.at(-1).rounds > 1 ? `round ${step.rounds}: ` : "") +
          [counted(step.nodes, "node"), counted(step.cuts, "cut"), counted(step.solutions, "solution")].join(", ");
      this.mark(new Set(path.map(each => each.at)), at);
    }

    /** Unfolds the tree along a path of steps, and dims what is still to come. */
    mark(onPath, at) {
      let chosen;
      for (const row of this.rows) {
        const own = +row.dataset.step;
        row.classList.toggle("later", own > at);
        if (onPath.has(own)) chosen = row;
      }
      const foldAround = element => element?.parentElement.closest("details");
      for (let fold = foldAround(chosen?.parentElement); fold; fold = foldAround(fold)) fold.open = true;
      this.choose(chosen);
    }

    choose(row) {
      const tree = this.part("tree");
      tree.querySelector(".chosen")?.classList.remove("chosen");
      row?.classList.add("chosen");
      if (row && (row.offsetTop < tree.scrollTop || row.offsetTop > tree.scrollTop + tree.clientHeight - 30))
        tree.scrollTop = row.offsetTop - tree.clientHeight / 2;
    }
  }

  // A moment has a step of each run. They all enter their nth node at the same moment, after the cuts before it.
  const runs = [...document.querySelectorAll(".run")].map(section => new Run(section));
  const moments = [runs.map(() => 0)];
  for (;;) {
    const last = moments.at(-1), ahead = runs.map((run, which) => run.steps[last[which] + 1]);
    if (ahead.every(step => !step)) break;
    const onlyCuts = ahead.some(step => step?.isCut);
    moments.push(last.map((at, which) => at + (ahead[which] && (ahead[which].isCut || !onlyCuts) ? 1 : 0)));
  }

  let now = 0, timer;
  const pause = () => {
    clearTimeout(timer);
    timer = undefined;
    control("play").textContent = "Play";
  };
  const goTo = moment => {
    control("time").value = now = Math.max(0, Math.min(moment, moments.length - 1));
    runs.forEach((run, which) => run.show(moments[now][which]));
  };
  const jump = moment => {
    pause();
    goTo(moment);
  };
  const play = () => {
    const stepsInSecond = 2 ** control("speed").value, atOnce = Math.ceil(stepsInSecond / 32);
    goTo(now + 1 < moments.length ? now + atOnce : 0);
    control("play").textContent = "Pause";
    now + 1 < moments.length ? timer = setTimeout(play, 1000 * atOnce / stepsInSecond) : pause();
  };
  const findsSolution = (steps, moment) =>
      moment > now && steps.some((at, which) => at !== moments[moment - 1][which] && runs[which].steps[at].kind === SOLUTION);
  const actions = {
    start: () => jump(0),
    back: () => jump(now - 1),
    step: () => jump(now + 1),
    play: () => timer === undefined ? play() : pause(),
    next: () => {
      const found = moments.findIndex(findsSolution);
      jump(found >= 0 ? found : moments.length);
    },
  };
  for (const [id, action] of Object.entries(actions)) control(id).onclick = action;
  control("time").max = moments.length - 1;
  control("time").oninput = () => jump(+control("time").value);
  const keys = {
    ArrowRight: actions.step, ArrowLeft: actions.back, " ": actions.play, n: actions.next, N: actions.next, Home: actions.start,
    "+": () => control("speed").stepUp(), "-": () => control("speed").stepDown(),
  };
  document.addEventListener("keydown", event => {
    const isTaken = event.target.matches?.(event.key === " " ? "button, summary" : "input");
    if (!keys[event.key] || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  });

  runs.forEach((run, which) => {
    const pick = event => {
      const row = event.target.closest(".row");
      if (!row) return;
      const moment = moments.findIndex(steps => steps[which] === +row.dataset.step);
      if (moment >= 0) return jump(moment);
      pause();
      run.choose(row);
      run.showText(row.dataset.state, false);
      run.part("remark").textContent = `${row.querySelector("b").textContent}: ${row.querySelector("i").textContent}`;
      run.part("path").textContent = run.part("totals").textContent = "";
    };
    for (const type of ["click", "focusin"]) run.part("tree").addEventListener(type, pick);
  });
  const unfold = test => {
    for (const fold of document.querySelectorAll(".tree details")) fold.open = fold.parentElement.matches(".tree") || test(fold);
  };
  control("all").onclick = () => unfold(() => true);
  control("none").onclick = () => unfold(() => false);
  control("solutions").onclick = () => unfold(fold => fold.querySelector(".solution, .fruitful"));
  goTo(0);
})();
</script>
)js";
}

}  // namespace backtrack::analysis::detail
