#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "common/descriptor.hpp"

namespace backtrack::detail {

/// A file that one process at a time may use, and that is replaced whole or not at all. The lock is on the file
/// itself, and passes to each new version before that takes the name. Members throw CheckpointError.
class LockedFile {
public:
    /// Locks the file, if it is there.
    explicit LockedFile(const std::filesystem::path& path);

    bool exists() const { return held_.is_open(); }

    /// The one to read the file through. On SMB a lock is mandatory, and shuts out even its owner's other descriptors.
    const Descriptor& descriptor() const { return held_; }

    /// Returns once the contents are on the disk.
    void replace(std::span<const std::string_view> contents);

    void remove();

private:
    /// Not open if there is no such file.
    Descriptor open_locked(const std::filesystem::path& path, int flags) const;
    void write(const Descriptor& file, std::span<const std::string_view> contents) const;
    void check(bool succeeded) const;

    std::string name_;
    std::filesystem::path path_;
    Descriptor held_;
};

}  // namespace backtrack::detail
