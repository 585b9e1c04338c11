#include "locked_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

#include "backtrack/checkpoint/checkpoint.hpp"

namespace backtrack::detail {

namespace {

// A process that was just killed may hold its lock a little longer.
constexpr int lock_attempts = 25;
constexpr std::chrono::milliseconds lock_pause(20);

CheckpointError in_use(const std::string& name) { return CheckpointError{"'" + name + "' is in use by another run"}; }

/// A link stays a link, and its target is replaced.
std::filesystem::path target_of(const std::filesystem::path& path) {
    std::error_code error;
    std::filesystem::path target = path;
    for (int hops = 0; hops < 16 && std::filesystem::is_symlink(target, error); ++hops) {
        target = target.parent_path() / std::filesystem::read_symlink(target, error);
    }
    return std::filesystem::absolute(target, error);
}

}  // namespace

LockedFile::LockedFile(const std::filesystem::path& path) : name_(path.string()), path_(target_of(path)) {
    std::error_code ignored;
    if (std::filesystem::exists(path_, ignored) ? !std::filesystem::is_regular_file(path_, ignored)
                                                : !path_.has_filename()) {
        throw CheckpointError("'" + name_ + "' is not a plain file, as a checkpoint must be");
    }
    held_ = open_locked(path_, 0);
}

void LockedFile::replace(std::span<const std::string_view> contents) {
    const std::filesystem::path draft = path_.parent_path() / ("." + path_.filename().string() + ".backtrack-draft");
    // Until the file is there, the draft's lock keeps two runs apart.
    Descriptor next = open_locked(draft, O_CREAT | O_NOFOLLOW);
    try {
        if (std::error_code ignored; !exists() && std::filesystem::exists(path_, ignored)) {
            throw in_use(name_);
        }
        if (struct stat old{}; exists() && ::fstat(held_.get(), &old) == 0) {
            ::fchmod(next.get(), old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
        }
        write(next, contents);
        check(::rename(draft.c_str(), path_.c_str()) == 0);
    } catch (const CheckpointError&) {
        ::unlink(draft.c_str());
        throw;
    }
    held_ = std::move(next);
    // Some file systems cannot sync a folder.
    const Descriptor folder(path_.parent_path(), O_RDONLY | O_DIRECTORY);
    check(!folder.is_open() || ::fsync(folder.get()) == 0 || errno == EINVAL);
}

void LockedFile::remove() {
    ::unlink(path_.c_str());
    held_ = Descriptor();
}

Descriptor LockedFile::open_locked(const std::filesystem::path& path, int flags) const {
    for (int attempt = 0; attempt < lock_attempts; ++attempt) {
        Descriptor file(path, O_RDWR | flags);
        if (!file.is_open() && errno == ENOENT && (flags & O_CREAT) == 0) {
            return file;
        }
        check(file.is_open());
        // A file system with no locks gives another error, and then nothing can be done.
        if (::flock(file.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
            struct stat opened{};
            struct stat named{};
            check(::fstat(file.get(), &opened) == 0);
            if (::stat(path.c_str(), &named) == 0 && named.st_ino == opened.st_ino) {
                return file;
            }
        }
        std::this_thread::sleep_for(lock_pause);
    }
    throw in_use(name_);
}

void LockedFile::write(const Descriptor& file, std::span<const std::string_view> contents) const {
    check(::ftruncate(file.get(), 0) == 0);
    for (std::string_view rest : contents) {
        while (!rest.empty()) {
            const ssize_t written = ::write(file.get(), rest.data(), rest.size());
            check(written >= 0 || errno == EINTR);
            rest.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
        }
    }
    while (::fsync(file.get()) != 0) {
        check(errno == EINTR);
    }
}

void LockedFile::check(bool succeeded) const {
    if (!succeeded) {
        const std::string cause = std::generic_category().message(errno);
        throw CheckpointError("cannot write the checkpoint '" + name_ + "': " + cause);
    }
}

}  // namespace backtrack::detail
