#pragma once

#include <backtrack/problems/graphs/graph_file.hpp>
#include <backtrack/problems/text/line_reader.hpp>

#include <string_view>

namespace backtrack::graphs::read {

/// Throws `InputError` if `first_bytes` open a compressed file or a workbook.
void refuse_archive(std::string_view first_bytes);

/// Whether `first_bytes` open a binary DIMACS file.
bool is_dimacs_binary(std::string_view first_bytes);

using TextReader = GraphFile (*)(text::LineReader&);

/// The reader for the text ahead in `lines`, of which none is consumed. Throws `InputError` if there is no text, or if
/// it is in a known format that has no reader.
TextReader choose_reader(text::LineReader& lines);

}  // namespace backtrack::graphs::read
