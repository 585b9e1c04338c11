#include "backtrack/problems/exact_cover/covering.hpp"
#include "backtrack/problems/exact_cover/matrix_file.hpp"
#include "fuzz.hpp"

namespace {

using namespace backtrack::exact_cover;

/// The moves of each node, on the path that always takes the last.
std::vector<int> last_path(const Covering& problem) {
    std::vector<int> moves;
    Covering::State state = problem.root();
    for (std::size_t seen = 0;; seen = moves.size()) {
        problem.for_each_move(state, [&](int option) { moves.push_back(option); });
        if (moves.size() == seen) {
            return moves;
        }
        problem.apply(state, moves.back());
    }
}

}  // namespace

void fuzz::read(std::istream& input) {
    const Matrix matrix = read_matrix(input).matrix;
    expect(last_path(Covering(matrix)) == last_path(Covering(matrix, Storage::sparse_sets)), "the storages agree");
}
