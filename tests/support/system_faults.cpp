// Loaded by LD_PRELOAD, it makes the system behave as the variable FAULT says:
//
//   close     closing a file that was open for writing fails, as on NFS when a quota is passed
//   smb       a file that is locked can be read only through the descriptor that holds the lock
//   threads   no thread can be started

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <string_view>

namespace {

bool wanted(std::string_view fault) {
    const char* const name = std::getenv("FAULT");  // NOLINT(concurrency-mt-unsafe)
    return name != nullptr && name == fault;
}

template <class Result, class... Arguments>
Result call_original(const char* name, Arguments... arguments) {
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

ino_t inode_of(int descriptor) {
    struct stat file{};
    return fstat(descriptor, &file) == 0 ? file.st_ino : 0;
}

std::atomic<int> locked = -1;

}  // namespace

// The system's headers declare these too, so they have other names here, and their own for the linker.
int faulty_close(int descriptor) __asm__("close");
int faulty_flock(int descriptor, int operation) __asm__("flock");
ssize_t faulty_read(int descriptor, void* buffer, size_t size) __asm__("read");
int faulty_pthread_create(void* thread, const void* attributes, void* body, void* argument) __asm__("pthread_create");

int faulty_close(int descriptor) {
    const bool fails = wanted("close") && (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_WRONLY;
    int holder = descriptor;
    locked.compare_exchange_strong(holder, -1);
    const int result = call_original<int>("close", descriptor);
    errno = fails ? EDQUOT : errno;
    return fails ? -1 : result;
}

int faulty_flock(int descriptor, int operation) {
    locked = descriptor;
    return call_original<int>("flock", descriptor, operation);
}

ssize_t faulty_read(int descriptor, void* buffer, size_t size) {
    if (wanted("smb") && locked >= 0 && descriptor != locked && inode_of(descriptor) == inode_of(locked)) {
        errno = EACCES;
        return -1;
    }
    return call_original<ssize_t>("read", descriptor, buffer, size);
}

int faulty_pthread_create(void* thread, const void* attributes, void* body, void* argument) {
    return wanted("threads") ? EAGAIN : call_original<int>("pthread_create", thread, attributes, body, argument);
}
