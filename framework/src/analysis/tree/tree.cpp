#include "backtrack/analysis/tree.hpp"

#include <algorithm>

#include "analysis/compare/variations.hpp"

namespace backtrack::analysis {

namespace detail {
namespace {

/// Renderers recurse, and no picture is readable beyond this.
constexpr std::size_t max_levels = 100;

/// In characters and cells, so that a page stays small.
constexpr std::size_t most_size_of_steps = 2'000'000;

void add(Totals& sum, const Totals& more) {
    sum.nodes += more.nodes;
    sum.solutions += more.solutions;
    sum.cuts += more.cuts;
}

/// Builds the tree as the search goes. When it has too many entries it drops its deepest level, so memory stays small.
class Recorder {
public:
    explicit Recorder(std::size_t entries) : entries_(std::max<std::size_t>(entries, 2)) {}

    void see(const ErasedEvent& event, std::size_t step) {
        const bool entered = event.kind == EventKind::node || event.kind == EventKind::solution;
        const Totals own{entered ? 1U : 0U, event.kind == EventKind::solution ? 1U : 0U, entered ? 0U : 1U};
        if (event.depth == 0) {
            return see_root(event, own, entered, step);
        }
        close_down_to(event.depth);
        // Even the first level may be too wide.
        if (event.depth > levels_ || event.depth > open_.size() || (event.depth == 1 && kept_[1] + 1 >= entries_)) {
            add(open_.back().hidden, own);
            return;
        }
        open_.push_back({event.kind, event.move(), entered ? event.node() : "", std::string(event.pruner), own});
        open_.back().step = step;
        ++kept_[event.depth];
        for (++total_kept_; total_kept_ > entries_ && levels_ > 1;) {
            drop_level();
        }
    }

    TreeNode finish(bool stopped) {
        for (TreeNode& node : open_) {
            node.unfinished = stopped && node.totals.nodes != 0;
        }
        close_down_to(1);
        if (open_.empty()) {
            return {.unfinished = stopped};
        }
        add(open_.front().totals, open_.front().hidden);
        return std::move(open_.front());
    }

private:
    void see_root(const ErasedEvent& event, const Totals& own, bool entered, std::size_t step) {
        if (entered) {
            *this = Recorder(entries_);
            open_.push_back({event.kind, "", event.node(), "", own});
            open_.back().step = step;
        } else if (!open_.empty()) {
            open_.front().pruner = event.pruner;
            add(open_.front().totals, own);
        }
    }

    // A node's totals take in its hidden part when it closes.
    void close_down_to(std::size_t size) {
        while (open_.size() > size) {
            TreeNode node = std::move(open_.back());
            open_.pop_back();
            add(node.totals, node.hidden);
            add(open_.back().totals, node.totals);
            open_.back().children.push_back(std::move(node));
        }
    }

    void drop_level() {
        close_down_to(levels_);
        total_kept_ -= kept_[levels_--];
        for (std::size_t depth = 0; depth < open_.size(); ++depth) {
            fold(open_[depth], depth, true);
        }
    }

    void fold(TreeNode& node, std::size_t depth, bool is_open) const {
        for (TreeNode& child : node.children) {
            if (depth < levels_) {
                fold(child, depth + 1, false);
            } else {
                add(node.hidden, child.totals);
            }
        }
        if (depth == levels_) {
            node.children = {};
            if (is_open) {
                node.totals = {node.totals.nodes != 0 ? 1U : 0U, node.kind == EventKind::solution ? 1U : 0U,
                               node.totals.nodes != 0 ? 0U : 1U};
            }
        }
    }

    std::size_t entries_;
    std::size_t levels_ = max_levels;
    std::vector<TreeNode> open_;  ///< the path from the root, as far as it is kept
    std::vector<std::size_t> kept_ = std::vector<std::size_t>(max_levels + 1);  ///< entries at each depth
    std::size_t total_kept_ = 1;
};

}  // namespace
}  // namespace detail

Tree tree(const Subject& subject, const TreeOptions& options) {
    const detail::Erased& inside = detail::erased(subject);
    detail::Settings settings = inside.settings;
    settings.threads = 1;
    const bool has_no_picture = inside.uses_frontier() || inside.method() == Method::layers;
    if (has_no_picture) {
        settings.costs.method = Method::depth_first;
    }
    settings.node_limit = settings.node_limit != detail::unlimited ? settings.node_limit : options.node_limit;
    detail::Recorder recorder(options.entries);
    Tree made{.name = options.name, .pruners = pruners_in_use(inside), .root = {}};
    std::size_t steps = 0;
    std::size_t size_of_steps = 0;
    const detail::Result result = inside.observe(settings, [&](const detail::ErasedEvent& event) {
        recorder.see(event, steps);
        made.has_all_steps = steps++ < options.steps && size_of_steps < detail::most_size_of_steps;
        if (made.has_all_steps) {
            const bool entered = event.kind == EventKind::node || event.kind == EventKind::solution;
            const TreeStep& step = made.steps.emplace_back(
                TreeStep{event.kind, event.depth, event.depth > 0 ? event.move() : "", entered ? event.node() : "",
                         std::string(event.pruner), event.picture()});
            size_of_steps += step.state.size() + step.picture.cells.size() + step.depth;
        }
    });
    made.status = result.status;
    made.root = recorder.finish(!ran_out(result));
    made.note = has_no_picture ? "This is the tree of a depth-first search, since a frontier has no picture." : "";
    made.rounds = result.statistics.answers;
    return made;
}

}  // namespace backtrack::analysis
