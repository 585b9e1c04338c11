#include <backtrack/problems/graphs/graph_file.hpp>

#include <istream>

#include "block_buffer.hpp"
#include "detect.hpp"
#include "formats.hpp"

namespace backtrack::graphs {

GraphFile read_graph(std::istream& input) {
    read::BlockBuffer buffer(input);
    std::istream buffered(&buffer);
    read::refuse_archive(buffer.upcoming());
    if (read::is_dimacs_binary(buffer.upcoming())) {
        return read::read_dimacs_binary(buffered);
    }
    text::LineReader lines(buffered);
    return read::choose_reader(lines)(lines);
}

}  // namespace backtrack::graphs
