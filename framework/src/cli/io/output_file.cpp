#include "output_file.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <system_error>

#include "backtrack/cli/errors.hpp"
#include "checkpoint/checkpoint_hook.hpp"
#include "common/fingerprint.hpp"

namespace backtrack::cli::detail {
namespace {

namespace fs = std::filesystem;

bool is_plain_file(int descriptor) {
    struct stat file{};
    return ::fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode);
}

/// A name such as /dev/stdout may lead to a plain file, which the shell has opened and which must not be replaced.
bool holds_result(const fs::path& path) {
    std::error_code ignored;
    const std::string name = fs::absolute(path, ignored).lexically_normal();
    const bool names_stream =
        name.starts_with("/dev/std") || name.starts_with("/dev/fd/") || name.starts_with("/proc/");
    return !names_stream && fs::is_regular_file(path, ignored) && fs::file_size(path, ignored) != 0;
}

fs::path followed(const fs::path& path) {
    std::error_code error;
    return fs::is_symlink(path, error) && holds_result(path) ? fs::canonical(path) : path;
}

/// Nothing if the file is shorter.
std::optional<std::uint64_t> hash_before(int descriptor, std::uint64_t end) {
    std::string last(std::min<std::uint64_t>(end, 4096), '\0');
    if (::pread(descriptor, last.data(), last.size(), static_cast<off_t>(end - last.size())) != std::ssize(last)) {
        return std::nullopt;
    }
    backtrack::detail::Digest digest;
    digest.add(last);
    return digest.value();
}

}  // namespace

void refuse_checkpoint_as_output(const std::string& path) {
    if (backtrack::detail::is_checkpoint(path)) {
        throw UsageError("--output would overwrite the checkpoint '" + path + "'");
    }
}

OutputFile::OutputFile(const std::string& path, bool may_go_on) : target_(followed(path)), written_(target_) {
    refuse_checkpoint_as_output(path);
    std::error_code ignored;
    const int access =
        may_go_on && (fs::is_regular_file(path, ignored) || !fs::exists(path, ignored)) ? O_RDWR : O_WRONLY;
    if (!holds_result(path)) {
        file_ = {written_, access | O_CREAT | O_TRUNC};
        check(file_.is_open());
        return;
    }
    check(::access(target_.c_str(), W_OK) == 0);
    for (int number = 1; !file_.is_open(); ++number) {
        written_ = target_.string() + ".part" + (number == 1 ? "" : std::to_string(number));
        refuse_checkpoint_as_output(may_go_on ? written_.string() : "");
        file_ = {written_, access | O_CREAT | (may_go_on ? O_TRUNC : O_EXCL)};
        check(file_.is_open() || errno == EEXIST);
    }
    fs::permissions(written_, fs::status(target_, ignored).permissions(), ignored);
}

OutputFile::OutputFile(const std::string& path, const FilePosition& position) : target_(followed(path)) {
    for (const fs::path& each : {fs::path(target_.string() + ".part"), target_}) {
        written_ = each;
        file_ = {each, O_RDWR};
        if (file_.is_open() && hash_before(file_.get(), position.bytes) == position.last_bytes) {
            const auto end = static_cast<off_t>(position.bytes);
            check(::ftruncate(file_.get(), end) == 0 && ::lseek(file_.get(), end, SEEK_SET) == end);
            return;
        }
    }
    throw UsageError("the checkpoint has listed " + std::to_string(position.bytes) + " bytes, which '" + path +
                     "' does not hold; give --output the file that they went to");
}

FilePosition OutputFile::position() const {
    if (!is_plain_file(file_.get())) {
        return {};
    }
    check(::fsync(file_.get()) == 0);
    const auto bytes = static_cast<std::uint64_t>(::lseek(file_.get(), 0, SEEK_CUR));
    return {bytes, hash_before(file_.get(), bytes).value_or(0)};
}

void OutputFile::finish() {
    if (written_ != target_) {
        refuse_checkpoint_as_output(target_);
        check(::fsync(file_.get()) == 0 && ::rename(written_.c_str(), target_.c_str()) == 0);
        written_ = target_;
    }
}

std::string OutputFile::leave_unfinished() {
    const fs::path part = std::exchange(written_, target_);
    std::error_code ignored;
    if (part != target_ && fs::is_empty(part, ignored)) {
        fs::remove(part, ignored);
    } else if (part != target_) {
        return "'" + target_.string() + "' is as it was, and what this run wrote is in '" + part.string() + "'";
    }
    return {};
}

void OutputFile::check(bool succeeded) const {
    if (!succeeded) {
        throw std::system_error(errno, std::generic_category(), "cannot write to '" + written_.string() + "'");
    }
}

}  // namespace backtrack::cli::detail
