#pragma once

#include <memory>
#include <string>
#include <vector>

#include "backtrack/cli/command.hpp"
#include "backtrack/problems/graphs/graph.hpp"
#include "backtrack/problems/graphs/graph_file.hpp"

namespace backtrack::app {

/// A graph with its vertices as its file names them.
class NamedGraph {
public:
    NamedGraph() = default;
    explicit NamedGraph(graphs::GraphFile file);

    const graphs::Graph& graph() const { return graph_; }

    /// Without its edges.
    const graphs::GraphFile& file() const { return *file_; }

    /// For JSON: numbers if all names are, and otherwise strings.
    cli::Value names(const std::vector<int>& vertices) const;

    /// For JSON: the key `labels`, if the file has any.
    cli::Fields labels(const std::vector<int>& vertices) const;

    /// For text: its label, and its name too if another has that label. In quotes if it has white space or a quote, and
    /// with control characters escaped.
    std::string name(int vertex) const;

    /// The names on one line.
    std::string line(const std::vector<int>& vertices) const;

private:
    graphs::Graph graph_;
    std::shared_ptr<const graphs::GraphFile> file_ = std::make_shared<graphs::GraphFile>();
    std::shared_ptr<const std::vector<std::string>> shown_;  ///< the labels, made distinct; null if there are none
    bool numeric_ = true;
};

/// `command` with a FILE from which it reads a NamedGraph. Directions are kept only for a command with the flag
/// `--undirected`, which drops them.
cli::Command reading_a_graph(cli::Command command);

/// What the parameters of such a command say of the file.
graphs::GraphFileOptions file_options_of(const cli::Instance& parameters);

}  // namespace backtrack::app
