#include "platform/available_memory.hpp"

#include <windows.h>

namespace ivory {

std::optional<std::uint64_t> available_memory() {
    MEMORYSTATUSEX status{};
    status.dwLength = sizeof status;
    if (!GlobalMemoryStatusEx(&status)) return std::nullopt;
    return status.ullAvailPhys;
}

}  // namespace ivory
