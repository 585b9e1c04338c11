#pragma once

// Each goal that a long run serves, asked of a random tree. The model is compiled once for all these tests.

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "backtrack/checkpoint/checkpoint.hpp"
#include "support/oracle.hpp"

namespace test {

enum class Question { count, first, minimize, maximize, shortest, restarts, discrepancies };

inline constexpr int questions = 7;

/// What must not depend on how a run was divided.
struct Reply {
    backtrack::Status status;
    std::string value;  ///< the count or the moves, and the statistics where they cannot vary

    bool operator==(const Reply&) const = default;
    friend std::ostream& operator<<(std::ostream& out, const Reply& reply) {
        return out << to_string(reply.status) << ": " << reply.value;
    }
};

struct Setup {
    std::optional<backtrack::Checkpoint> checkpoint{};
    std::shared_ptr<backtrack::detail::RunHook> link{};
    std::function<bool()> stop{};
};

Reply ask(const Trial& trial, Question question, const Setup& setup = {});

/// A trial with no node or solution limit.
Trial open_ended(std::uint64_t seed);

/// An empty folder that is removed afterwards.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

}  // namespace test
