#include "platform/muted_stderr.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace ivory {

MutedStderr::MutedStderr() : saved_(dup(STDERR_FILENO)) {
    if (saved_ < 0) return;
#if defined(_WIN32)
    const int null_device = open("NUL", O_WRONLY);
#else
    const int null_device = open("/dev/null", O_WRONLY);
#endif
    if (null_device < 0) return;
    dup2(null_device, STDERR_FILENO);
    close(null_device);
}

MutedStderr::~MutedStderr() {
    if (saved_ < 0) return;
    dup2(saved_, STDERR_FILENO);
    close(saved_);
}

}  // namespace ivory
