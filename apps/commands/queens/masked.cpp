#include "backtrack/problems/queens/first_by_scatter.hpp"
#include "backtrack/problems/queens/masked_bitboard.hpp"
#include "output.hpp"
#include "strategies.hpp"

namespace backtrack::app {

namespace {

/// Up to this size, going row by row is quick on any board.
constexpr int small_size = 16;

}  // namespace

cli::Job masked_job(const SharedPuzzle& puzzle, const queens::Symmetries& up_to) {
    const auto search = queens::masked_bitboard(*puzzle, up_to);
    const auto columns = [search](const auto& node) { return search.problem().columns(node.state); };
    cli::Job job =
        cli::job(search, queens_printer<queens::MaskedBitboard>(puzzle, columns, place_of_bit, bit_in_next_row));
    job.solve.last_resort = puzzle->size() > small_size;
    job.count.last_resort = job.list.last_resort = puzzle->size() > small_size && puzzle->room() < queens::ample_room;
    return job;
}

}  // namespace backtrack::app
