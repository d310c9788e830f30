#include "platform/overwrite.hpp"

#include <sys/stat.h>
#include <unistd.h>

namespace ivory {
namespace {

using Status = struct stat;

bool is_output(const Status& file) {
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        Status output{};
        if (fstat(stream, &output) != 0 || !S_ISREG(output.st_mode)) continue;
        if (output.st_dev == file.st_dev && output.st_ino == file.st_ino) return true;
    }
    return false;
}

}  // namespace

bool receives_output(const std::filesystem::path& file) {
    Status status{};
    return stat(file.c_str(), &status) == 0 && is_output(status);
}

bool input_is_output() {
    Status status{};
    return fstat(STDIN_FILENO, &status) == 0 && is_output(status);
}

}  // namespace ivory
