#include <iterator>
#include <sstream>

#include "checkpoint/checkpoint_file.hpp"
#include "fuzz.hpp"

// The input is tried as a whole file, and as a record under a right checksum, which no fuzzer would find.
void fuzz::read(std::istream& input) {
    using namespace backtrack::detail;
    const std::string bytes(std::istreambuf_iterator<char>(input), {});
    for (const std::string& file : {bytes, header_for(bytes, "") + bytes}) {
        std::istringstream stream(file);
        std::string record;
        try {
            record = record_of(read_checkpoint(stream, "file"));
        } catch (const backtrack::CheckpointError&) {
            continue;
        }
        std::istringstream again(header_for(record, "") + record);
        expect(record_of(read_checkpoint(again, "file")) == record, "what was read is saved and read alike");
    }
}
