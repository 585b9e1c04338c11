#pragma once

// The file of --output. An earlier result there stays until the new one is whole, so the new one goes to FILE.part
// meanwhile. A checkpoint is never overwritten.

#include <cstdint>
#include <filesystem>
#include <string>

#include "common/descriptor.hpp"

namespace backtrack::cli::detail {

/// How far a listing has got in its file, for a checkpoint.
struct FilePosition {
    std::uint64_t bytes = 0;
    std::uint64_t last_bytes = 0;  ///< a hash of the last few thousand
};

/// Throws UsageError if `path` is a checkpoint.
void refuse_checkpoint_as_output(const std::string& path);

/// Members throw UsageError or std::system_error.
class OutputFile {
public:
    /// Starts a new result. One that a checkpoint `may_go_on` with has the same FILE.part in every run.
    OutputFile(const std::string& path, bool may_go_on);

    /// Goes on from `position`, in whichever of FILE.part and FILE holds the bytes up to there.
    OutputFile(const std::string& path, const FilePosition& position);

    int descriptor() const { return file_.get(); }

    /// Returns once all that was written is on the disk.
    FilePosition position() const;

    /// Puts the result in the place of the earlier one, if there is one.
    void finish();

    /// For a result that is not whole: where it is, if an earlier one is still at the path. An empty one is removed.
    std::string leave_unfinished();

private:
    void check(bool succeeded) const;

    std::filesystem::path target_;  ///< with its links followed
    std::filesystem::path written_;
    backtrack::detail::Descriptor file_;
};

}  // namespace backtrack::cli::detail
