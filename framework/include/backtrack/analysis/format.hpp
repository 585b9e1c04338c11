#pragma once

namespace backtrack::analysis {

/// Each `render` says which of these it takes, and throws std::invalid_argument for the others. JSON is JSON Lines.
/// HTML is one page that needs no other file. Names and captions stay text in all of them.
enum class Format { text, json, csv, markdown, html, dot, svg };

}  // namespace backtrack::analysis
