#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace backtrack::detail {

/// A file that one process at a time may use, and that is replaced whole or not at all. The lock is on the file
/// itself, and passes to each new version before that takes the name. Members throw CheckpointError.
class GuardedFile {
public:
    /// Locks the file, if it is there.
    explicit GuardedFile(const std::filesystem::path& path);

    bool exists() const { return held_.is_open(); }

    /// Returns once the contents are on the disk.
    void replace(std::initializer_list<std::string_view> contents);

    void remove();

private:
    class Descriptor {
    public:
        explicit Descriptor(int number = -1) : number_(number) {}
        Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
        Descriptor& operator=(Descriptor&& other) noexcept {
            std::swap(number_, other.number_);
            return *this;
        }
        ~Descriptor();

        bool is_open() const { return number_ >= 0; }
        int get() const { return number_; }

    private:
        int number_;
    };

    /// Not open if there is no such file.
    Descriptor open_locked(const std::filesystem::path& path, int flags) const;
    void write(const Descriptor& file, std::initializer_list<std::string_view> contents) const;
    void check(bool succeeded) const;

    std::string name_;
    std::filesystem::path path_;
    Descriptor held_;
};

}  // namespace backtrack::detail
