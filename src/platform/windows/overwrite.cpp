#include "platform/overwrite.hpp"

#include <windows.h>

#include <optional>
#include <system_error>
#include <tuple>

namespace ivory {
namespace {

std::optional<std::tuple<DWORD, DWORD, DWORD>> identity_of(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION facts{};
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts)) return std::nullopt;
    return std::tuple{facts.dwVolumeSerialNumber, facts.nFileIndexHigh, facts.nFileIndexLow};
}

bool is_output(HANDLE file) {
    const auto identity = identity_of(file);
    return identity && (identity == identity_of(GetStdHandle(STD_OUTPUT_HANDLE)) ||
                        identity == identity_of(GetStdHandle(STD_ERROR_HANDLE)));
}

}  // namespace

bool receives_output(const std::filesystem::path& file) {
    // Opening a pipe would use up its one connection.
    std::error_code absent;
    if (file.native().starts_with(LR"(\\.\)") || !std::filesystem::is_regular_file(file, absent))
        return false;
    HANDLE opened = CreateFileW(file.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                nullptr, OPEN_EXISTING, 0, nullptr);
    if (opened == INVALID_HANDLE_VALUE) return false;
    const bool found = is_output(opened);
    CloseHandle(opened);
    return found;
}

bool input_is_output() { return is_output(GetStdHandle(STD_INPUT_HANDLE)); }

}  // namespace ivory
