#include "platform/file_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "platform/error.hpp"

namespace ivory {
namespace {

struct LockedFile {
    int descriptor = -1;

    ~LockedFile() {
        if (descriptor >= 0) close(descriptor);
    }
};

}  // namespace

std::shared_ptr<void> FileLock::acquire(const std::filesystem::path& file, bool waits) {
    const auto locked = std::make_shared<LockedFile>();
    locked->descriptor = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (locked->descriptor < 0 && errno == EISDIR)
        locked->descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
    while (locked->descriptor >= 0) {
        if (flock(locked->descriptor, waits ? LOCK_EX : LOCK_EX | LOCK_NB) == 0) return locked;
        if (errno == EWOULDBLOCK) return nullptr;
        if (errno != EINTR) break;
    }
    throw Error(fmt::format("cannot lock {}: {}", file.string(), std::generic_category().message(errno)));
}

}  // namespace ivory
