#pragma once

#include <concepts>
#include <exception>
#include <string>

namespace backtrack::detail {

/// A base of the exceptions which show that what a run has found so far may be wrong, such as a failed recount. After
/// one, a checkpoint is put back to where the run began.
class Discredit {
public:
    /// Adds to the message what became of the saved work.
    void add_consequence(const std::string& text) { message_ += text; }

protected:
    explicit Discredit(const char* message) : message_(message) {}

    std::string message_;
};

/// An `Error` that is a `Discredit` too.
template <std::derived_from<std::exception> Error>
class Discrediting : public Error, public Discredit {
public:
    explicit Discrediting(const std::string& message) : Error(message), Discredit(message.c_str()) {}

    const char* what() const noexcept override { return message_.c_str(); }
};

}  // namespace backtrack::detail
