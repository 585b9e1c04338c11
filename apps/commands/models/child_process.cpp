#include "models/child_process.hpp"

#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>
#include <utility>

namespace backtrack::app {

namespace {

/// Gives the result of a system call that has not failed.
template <class T>
T succeeded(T result, const char* what) {
    if (result < 0 && errno != EINTR) {
        throw std::system_error(errno, std::generic_category(), what);
    }
    return result;
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> arguments, const std::optional<std::string>& file) {
    // Unlike a pipe, a socket can be written to with no signal if the reader has gone.
    std::array<int, 2> ends{};
    succeeded(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
    socket_ = ends[0];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    const int memory = file ? succeeded(memfd_create("input", MFD_CLOEXEC), "memfd_create") : -1;
    if (file) {
        succeeded(pwrite(memory, file->data(), file->size(), 0), "write");
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, memory, 3);
    }
    // One that we talk to must outlive a Ctrl-C, so that the best solution can still be printed.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, file ? POSIX_SPAWN_SETPGROUP : 0);
    std::vector<char*> words(arguments.size() + 1);
    for (std::size_t word = 0; word < arguments.size(); ++word) {
        words[word] = arguments[word].data();
    }
    const int error = posix_spawnp(&process_, words[0], &actions, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    close(memory);
    if (error != 0) {
        close(socket_);
        throw std::system_error(error, std::generic_category(),
                                "cannot run " + arguments[0] + ", which must be installed and on the PATH");
    }
}

ChildProcess::~ChildProcess() {
    close(socket_);
    if (process_ != 0) {
        kill(process_, SIGKILL);
        has_succeeded();
    }
}

void ChildProcess::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        bytes.remove_prefix(
            std::max<ssize_t>(succeeded(send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL), "send"), 0));
    }
}

std::string ChildProcess::read(std::string_view end, const GivesUp& gives_up) const {
    constexpr int milliseconds_between_looks = 20;
    std::string bytes;
    std::array<char, 1 << 14> block{};
    for (ssize_t count = -1; count != 0 && (end.empty() || !bytes.ends_with(end));) {
        heed(gives_up);
        pollfd waited{socket_, POLLIN, 0};
        if (succeeded(poll(&waited, 1, milliseconds_between_looks), "poll") > 0) {
            count = succeeded(::read(socket_, block.data(), block.size()), "read");
            bytes.append(block.data(), std::max<ssize_t>(count, 0));
        }
    }
    return bytes;
}

bool ChildProcess::has_succeeded() {
    int status = 0;
    while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
    }
    process_ = 0;
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

}  // namespace backtrack::app
