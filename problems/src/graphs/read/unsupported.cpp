// Formats that have no reader. Several would pass for an edge list, and give another graph.

#include <array>

#include "formats.hpp"

namespace backtrack::graphs::read {
namespace {

/// Lines such as "ID LABEL", then a lone `#`, then edges between those IDs.
bool is_tgf(LineReader& lines) {
    std::set<std::string_view> ids;
    std::size_t edges = 0;
    bool in_edges = false;
    bool fits = true;
    for (std::size_t ahead = 0; fits && ahead < 100'000 && edges < 100 && lines.peek(ahead); ++ahead) {
        const Words words = words_of(*lines.peek(ahead));
        if (in_edges && !words.empty()) {
            fits = words.size() > 1 && ids.contains(words[0]) && ids.contains(words[1]);
            ++edges;
        } else if (!words.empty()) {
            in_edges = words == Words{"#"};
            fits = in_edges || ids.insert(words[0]).second;
        }
    }
    return fits && edges > 0;
}

/// Lines of "# VERTEX", each above lines of "NEIGHBOUR WEIGHT".
bool is_lgl(LineReader& lines) {
    Words heads;
    std::set<std::string_view> neighbours;
    bool has_fractions = false;
    for (std::size_t ahead = 0; ahead < 10'000 && lines.peek(ahead); ++ahead) {
        const Words words = words_of(*lines.peek(ahead));
        if (words.size() == 2 && words[0] == "#") {
            heads.push_back(words[1]);
        } else if (!words.empty()) {
            if (heads.empty() || words[0] == heads.back() || words.size() > 2 ||
                (words.size() == 2 && !is_number(words[1]))) {
                return false;
            }
            neighbours.insert(words[0]);
            has_fractions = has_fractions || (words.size() == 2 && has(words[1], ".") && !has(words[0], "."));
        }
    }
    const auto is_neighbour = [&](std::string_view head) { return neighbours.contains(head); };
    return (heads.size() > 1 || has_fractions) &&
           (std::ranges::any_of(heads, is_neighbour) ||
            std::ranges::all_of(heads, is_integer) == std::ranges::all_of(neighbours, is_integer)) &&
           std::ranges::none_of(neighbours, [](std::string_view word) { return has_any(word, ",;|"); }) &&
           !lines.peek(1)->starts_with('#');
}

struct Unsupported {
    std::string_view name;
    std::string_view extension;
    std::array<std::string_view, 3> openings{};
};

constexpr std::array<Unsupported, 12> unsupported{{
    {"GML", ".gml", {"graph [", "graph[", "creator \""}},
    {"Pajek", ".paj", {"*vertices", "*network"}},
    {"JSON", ".json", {"{", "["}},
    {"TGF", ".tgf"},
    {"LGL", ".lgl"},
    {"SIF", ".sif"},
    {"METIS", ".metis"},
    {"digraph6", ".d6", {">>digraph6<<"}},
    {"UCINET's DL", ".dl", {"dl n=", "dl n ="}},
    {"LEDA", ".gw", {"leda.graph"}},
    {"Tulip", ".tlp", {"(tlp"}},
    {"GDF", ".gdf", {"nodedef>"}},
}};

}  // namespace

std::string_view unsupported_format(LineReader& lines, std::string_view first, std::string_view extension) {
    for (const Unsupported& format : unsupported) {
        const auto opens = [&](std::string_view opening) { return !opening.empty() && first.starts_with(opening); };
        if (extension == format.extension || std::ranges::any_of(format.openings, opens)) {
            return format.name;
        }
    }
    const bool is_fact = first.ends_with(").") && first.find('(') < first.find_first_of(" \t,;|\"");
    return first == "graph" ? "GML"
           : is_fact        ? "Prolog or ASP facts"
           : is_tgf(lines)  ? "TGF"
           : is_lgl(lines)  ? "LGL"
                            : "";
}

}  // namespace backtrack::graphs::read
