// Counting exact covers on one thread, beside hand-written dancing links that search the same tree.

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "backtrack/problems/exact_cover/covering.hpp"
#include "backtrack/problems/exact_cover/matrix_file.hpp"
#include "backtrack/search.hpp"
#include "dancing_links.hpp"
#include "harness.hpp"

namespace backtrack::bench {

namespace {

Comparison compare_on(const exact_cover::Matrix& matrix, int repeats) {
    Danced danced;
    const auto by_hand = [&] {
        danced = dance(matrix);
        return danced.solutions;
    };
    const auto framework = [&] {
        const Outcome<Count> outcome = search(exact_cover::Covering(matrix)).count();
        if (outcome.statistics().nodes != danced.nodes) {
            throw std::runtime_error(
                fmt::format("the trees differ: {} and {} nodes", danced.nodes, outcome.statistics().nodes));
        }
        return static_cast<std::uint64_t>(outcome.value());
    };
    return compare(by_hand, framework, repeats);
}

}  // namespace

void exact_covers(const Options& options) {
    std::vector<std::filesystem::path> files(options.files.begin(), options.files.end());
    std::erase_if(files, [](const std::filesystem::path& file) { return file.extension() != ".dlx"; });
    if (files.empty()) {
        fmt::print("\nExact cover: skipped; it needs --files NAME.dlx...\n");
        return;
    }
    print_heading("Exact cover", "by hand", "backtrack");
    for (const std::filesystem::path& file : files) {
        std::ifstream input(file, std::ios::binary);
        print_row(file.filename().string(), compare_on(exact_cover::read_matrix(input).matrix, options.repeats));
    }
}

}  // namespace backtrack::bench
