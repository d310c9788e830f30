#include "platform/exec.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#if defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <vector>

#include "platform/environment.hpp"
#include "platform/error.hpp"
#include "platform/posix/argv.hpp"

namespace ivory {
namespace {

/// The running executable, with symbolic links resolved.
std::filesystem::path executable_path() {
#if defined(__APPLE__)
    std::uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::vector<char> buffer(size);
    _NSGetExecutablePath(buffer.data(), &size);
    std::error_code error;
    std::filesystem::path path = std::filesystem::canonical(buffer.data(), error);
#else
    std::error_code error;
    std::filesystem::path path = std::filesystem::read_symlink("/proc/self/exe", error);
#endif
    if (error) throw Error{"this program cannot tell which folder it is in"};
    return path;
}

}  // namespace

bool has_display() {
#if defined(__APPLE__)
    return true;
#else
    return !environment_value("DISPLAY").empty() || !environment_value("WAYLAND_DISPLAY").empty() ||
           !environment_value("QT_QPA_PLATFORM").empty();
#endif
}

void exec_sibling(std::string_view name, std::span<const std::string> arguments) {
    std::vector<std::string> words{executable_path().replace_filename(name).string()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    static_cast<void>(std::fflush(nullptr));
    execv(words.front().c_str(), make_argv(words).data());
    const int cause = errno;
    if (cause == ENOENT) throw Error{fmt::format("{} is not built", words.front())};
    throw Error{fmt::format("{} does not start: {}", words.front(), std::generic_category().message(cause))};
}

std::string exec_window(std::span<const std::string> options) {
    if (!has_display()) return "there is no display";
    try {
        exec_sibling("engine-window", options);
    } catch (const Error& error) {
        return error.what();
    }
}

bool has_standard_input() {
    struct stat input {};
    if (fstat(STDIN_FILENO, &input) != 0) return false;
    if (isatty(STDIN_FILENO) == 0) return !S_ISCHR(input.st_mode);
    // A background job that read its terminal would be stopped.
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground <= 0 || foreground == getpgrp();
}

}  // namespace ivory
