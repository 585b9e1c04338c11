#pragma once

// A checkpoint's form in a file. docs/file-formats.md describes the form.

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/checkpoint_hook.hpp"
#include "descriptor.hpp"

namespace backtrack::detail {

/// The file, in pieces.
std::string header_for(std::string_view record, std::string_view instance);
std::string record_of(const CheckpointData& data);

/// Both throw CheckpointError.
CheckpointData read_checkpoint(std::istream& bytes, const std::string& name);
CheckpointData read_checkpoint(const Descriptor& file, const std::string& name);

}  // namespace backtrack::detail
