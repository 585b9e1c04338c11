#pragma once

#include <functional>
#include <streambuf>
#include <string>
#include <vector>

namespace backtrack::cli::detail {

/// The bytes of a file or of standard input, for a reader that has things to do before it waits for more.
class Input final : public std::streambuf {
public:
    /// Asked before each read, and told whether the read would have to wait. False ends the input there.
    using Gate = std::function<bool(bool would_wait)>;

    /// A `path` of `-` is standard input. Throws std::system_error if the file cannot be opened.
    Input(const std::string& path, Gate gate);
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;
    ~Input() override;

private:
    int_type underflow() override;
    bool is_ready(int milliseconds) const;

    Gate gate_;
    std::vector<char> buffer_;
    int descriptor_ = 0;
    bool owned_;
    bool ended_ = false;
};

}  // namespace backtrack::cli::detail
