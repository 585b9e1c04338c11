#include "graph_input.hpp"
#include "names.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <sstream>

#include "backtrack/problems/text/fields.hpp"
#include "backtrack/problems/text/numbers.hpp"
#include "migrations/migrations.hpp"
#include "text_input.hpp"

namespace backtrack::app {

namespace {

std::vector<std::string> distinct_labels(const graphs::GraphFile& file) {
    std::map<std::string_view, int> uses;
    for (const std::string& label : file.labels) {
        ++uses[label];
    }
    std::vector<std::string> labels = file.labels;
    for (std::size_t vertex = 0; vertex < labels.size(); ++vertex) {
        labels[vertex] += uses[file.labels[vertex]] > 1 ? " (" + file.name(vertex) + ")" : "";
    }
    return labels;
}

InputFormats<graphs::GraphFormat> graph_formats() {
    using enum graphs::GraphFormat;
    return {{{"auto", automatic},
             {"edge-list", edge_list},
             {"adjacency-list", adjacency_list},
             {"adjacency-matrix", adjacency_matrix},
             {"dimacs", dimacs},
             {"dot", dot},
             {"graph6", graph6},
             {"sparse6", graph6},
             {"graphml", graphml},
             {"matrix-market", matrix_market},
             {"tsplib", tsplib}}};
}

void read_graphs(cli::Source& source, bool keeps_directions) {
    graphs::GraphFileOptions options = file_options_of(source.parameters());
    options.keeps_directions = keeps_directions;
    graphs::GraphReader reader(source.stream(), options);
    for (bool is_first = true;; is_first = false) {
        std::optional<graphs::GraphFile> file;
        try {
            file = reader.next();
        } catch (const InputError& error) {
            if (is_first) {
                throw;
            }
            source.reject(error);
            continue;
        }
        if (!file) {
            return;
        }
        for (const std::string& note : file->notes) {
            source.note(note);
        }
        if (file->arcs) {
            source.note("followed the directions of the edges; say --undirected if they mean nothing");
        }
        if (!source.add(NamedGraph(std::move(*file)))) {
            return;
        }
    }
}

}  // namespace

graphs::GraphFileOptions file_options_of(const cli::Instance& parameters) {
    graphs::GraphFileOptions options{.format = graph_formats().of(parameters),
                                     .encoding = encoding_of(parameters),
                                     .extension = std::filesystem::path(parameters.text("FILE")).extension().string()};
    options.columns = columns_of(parameters);
    return options;
}

NamedGraph::NamedGraph(graphs::GraphFile file)
    : graph_(file.vertex_count, std::exchange(file.edges, {})),
      numeric_(std::ranges::all_of(file.names, is_plain_number)) {
    if (!file.labels.empty()) {
        shown_ = std::make_shared<const std::vector<std::string>>(distinct_labels(file));
    }
    file_ = std::make_shared<const graphs::GraphFile>(std::move(file));
}

cli::Value NamedGraph::names(const std::vector<int>& vertices) const {
    if (!numeric_) {
        cli::Value::List list;
        list.reserve(vertices.size());
        for (const int vertex : vertices) {
            list.emplace_back(file_->name(vertex));
        }
        return list;
    }
    std::vector<std::int64_t> numbers;
    numbers.reserve(vertices.size());
    for (const int vertex : vertices) {
        numbers.push_back(std::stoll(file_->name(vertex)));
    }
    return numbers;
}

cli::Fields NamedGraph::labels(const std::vector<int>& vertices) const {
    if (file_->labels.empty()) {
        return {};
    }
    cli::Value::List list;
    for (const int vertex : vertices) {
        list.emplace_back(file_->labels[vertex]);
    }
    return {{"labels", list}};
}

std::string NamedGraph::name(int vertex) const {
    if (file_->names.empty()) {
        return file_->name(vertex);
    }
    return as_word(shown_ ? (*shown_)[vertex] : file_->names[vertex]);
}

std::string NamedGraph::line(const std::vector<int>& vertices) const {
    std::string text;
    for (const int vertex : vertices) {
        text += text.empty() ? "" : " ";
        text += name(vertex);
    }
    return text;
}

cli::Command reading_a_graph(cli::Command command) {
    command.parameters.insert(command.parameters.begin(),
                              cli::file("FILE", "a graph, or several in graph6 or sparse6"));
    command.parameters.insert(
        command.parameters.end(),
        {graph_formats().option(),
         cli::text("--columns", "A,B", "an edge list's columns of vertices: headings, or numbers from 1"),
         encoding_option()});
    command.sample = NamedGraph();
    const bool follows_directions = std::ranges::count(command.parameters, "--undirected", &cli::Parameter::name) != 0;
    command.read = [follows_directions](cli::Source& source) {
        read_graphs(source, follows_directions && !source.parameters().has("--undirected"));
    };
    command.migrate = follows_directions ? migrations::migrate_hamilton : migrations::migrate_graph;
    return command;
}

}  // namespace backtrack::app
