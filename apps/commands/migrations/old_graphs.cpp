// Version 0.2.0 tried its own reading of a saved input first, and then those of 0.1.0, which took more files.

#include <set>
#include <sstream>

#include "backtrack/problems/exact_cover/matrix_file.hpp"
#include "backtrack/problems/text/fields.hpp"
#include "graphs/graph_input.hpp"
#include "migrations.hpp"

namespace backtrack::app::migrations {

namespace {

cli::SavedSearch recoded(cli::SavedSearch search, ByteA0 reading,
                         const std::map<std::string, std::string>& options = {}) {
    recode(search, reading);
    if (search.input.starts_with("<?xml") &&
        std::ranges::any_of(search.input, [](char byte) { return (byte & 0x80) != 0; })) {
        search.input.insert(0, "\uFEFF");  // which overrules the encoding that it declares
    }
    for (const auto& [name, value] : options) {
        search.options[name] = value;
    }
    return search;
}

std::optional<graphs::GraphFile> graph_in(const cli::SavedSearch& search) try {
    cli::detail::Values values(search.options.begin(), search.options.end());
    values.try_emplace("--input-format", "auto");
    values["FILE"] = "saved" + search.extension;
    const cli::Command command = reading_a_graph({});
    std::istringstream input(search.input);
    return graphs::GraphReader(input, file_options_of({command.parameters, values})).next();
} catch (const std::runtime_error&) {
    return std::nullopt;
}

/// Version 0.2.0 refused names that only the byte A0 told apart.
bool has_distinct_names(const graphs::GraphFile& graph) {
    std::set<std::string> seen;
    return std::ranges::all_of(graph.names, [&](std::string name) {
        for (std::size_t at = 0; (at = name.find("\u2005")) != std::string::npos;) {
            name.replace(at, 3, " ");
        }
        return seen.emplace(text::trim(name)).second && !text::trim(name).empty();
    });
}

std::optional<exact_cover::Matrix> matrix_in(const cli::SavedSearch& search, exact_cover::MatrixFormat format) try {
    std::istringstream input(search.input);
    return exact_cover::read_matrix(input, format).matrix;
} catch (const InputError&) {
    return std::nullopt;
}

std::string without_fixed_edges(const std::string& tsplib) {
    std::istringstream lines(tsplib);
    std::string kept;
    bool is_in_section = false;
    for (std::string line; std::getline(lines, line);) {
        const std::string words = text::lower_case(text::trim(line));
        is_in_section = is_in_section || words.starts_with("fixed_edges");
        kept += is_in_section ? "" : line + '\n';
        is_in_section = is_in_section && !words.ends_with("-1");
    }
    return kept;
}

}  // namespace

void migrate_exact_cover(cli::SavedSearch& search) {
    if (!is_old(search)) {
        return;
    }
    const bool is_stated = search.options.contains("--input-format");
    cli::SavedSearch own = recoded(search, ByteA0::letter_within_names);
    // The first item could be called "//", which now starts a comment.
    if (const auto stated = matrix_in(own, exact_cover::MatrixFormat::dlx);
        stated && stated->item_count() > 0 && stated->name(0) == "//") {
        own.options.try_emplace("--input-format", "dlx");
    }
    const bool was_refused = own.input.find("\u2005") != std::string::npos && own.input.find(':') != std::string::npos;
    search = is_stated || (matrix_in(own, exact_cover::MatrixFormat::automatic) && !was_refused)
                 ? std::move(own)
                 : recoded(search, ByteA0::space, {{"--input-format", "dlx"}});
}

void migrate_graph(cli::SavedSearch& search) {
    if (!is_old(search)) {
        return;
    }
    if (const auto as_it_is = graph_in(search); as_it_is && as_it_is->format == "binary DIMACS") {
        return;
    }
    cli::SavedSearch own = recoded(search, ByteA0::letter_within_names);
    if (const auto graph = graph_in(own); graph && (own.input == search.input || has_distinct_names(*graph))) {
        search = std::move(own);
        return;
    }
    // The last is for a table with an empty margin.
    for (const std::map<std::string, std::string>& options : std::vector<std::map<std::string, std::string>>{
             {}, {{"--input-format", "edge-list"}}, {{"--columns", "1,2"}}, {{"--columns", "2,3"}}}) {
        if (cli::SavedSearch first = recoded(search, ByteA0::space, options); graph_in(first)) {
            search = std::move(first);
            return;
        }
    }
}

void migrate_hamilton(cli::SavedSearch& search) {
    if (!is_old(search)) {
        return;
    }
    migrate_graph(search);
    if (const auto graph = graph_in(search); graph && !graph->fixed_edges.empty()) {
        search.input = without_fixed_edges(search.input);
    }
    search.options["--undirected"];
}

}  // namespace backtrack::app::migrations
