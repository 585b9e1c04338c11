#include <array>
#include <iterator>
#include <sstream>

#include "checkpoint/checkpoint_file.hpp"
#include "fuzz.hpp"

namespace {

using namespace backtrack::detail;

std::string with_header(std::span<const std::string_view> parts, std::uint64_t format) {
    return header_for(parts, format) + std::string(parts[0]);
}

std::string saved_again(const std::string& file) {
    std::istringstream stream(file);
    const CheckpointData data = read_checkpoint(stream, "file");
    const CheckpointBytes bytes(data);
    std::string saved;
    for (const std::string_view piece : bytes.pieces()) {
        saved += piece;
    }
    return saved;
}

}  // namespace

// The input is tried as a whole file, and as a record under a right checksum, which no fuzzer would find.
void fuzz::read(std::istream& input) {
    const std::string bytes(std::istreambuf_iterator<char>(input), {});
    const std::array<std::string_view, 3> parts{bytes};
    for (const std::string& file : {bytes, with_header(std::span(parts).first(2), 1), with_header(parts, 2)}) {
        std::string saved;
        try {
            saved = saved_again(file);
        } catch (const backtrack::CheckpointError&) {
            continue;
        }
        expect(saved_again(saved) == saved, "what was read is saved and read alike");
    }
}
