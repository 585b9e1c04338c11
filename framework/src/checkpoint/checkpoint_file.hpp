#pragma once

// A checkpoint's form in a file. docs/file-formats.md describes the form.

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "checkpoint/checkpoint_hook.hpp"
#include "common/descriptor.hpp"

namespace backtrack::detail {

/// The file, in pieces that refer to `data`.
class CheckpointBytes {
public:
    explicit CheckpointBytes(const CheckpointData& data);
    CheckpointBytes(const CheckpointBytes&) = delete;
    CheckpointBytes& operator=(const CheckpointBytes&) = delete;

    const std::vector<std::string_view>& pieces() const { return pieces_; }

private:
    std::string header_;
    std::string record_;
    std::vector<std::string_view> pieces_;
};

/// The first line of a file whose other bytes are the record, the input and any states, in that order.
std::string header_for(std::span<const std::string_view> parts, std::uint64_t format);

inline constexpr std::uint64_t latest_format = 2;

/// Both throw CheckpointError.
CheckpointData read_checkpoint(std::istream& bytes, const std::string& name);
CheckpointData read_checkpoint(const Descriptor& file, const std::string& name);

}  // namespace backtrack::detail
