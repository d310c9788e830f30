#include "platform/large_memory.hpp"

#include <fmt/format.h>
#include <windows.h>

#include "platform/error.hpp"

namespace ivory {

// These are ordinary pages: large ones take a privilege that no account has by default.
void* allocate_large(std::size_t bytes) {
    void* const memory = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    if (memory == nullptr) throw Error(fmt::format("{} MB of memory cannot be had", bytes >> 20));
    return memory;
}

void free_large(void* memory, std::size_t /*bytes*/) noexcept { VirtualFree(memory, 0, MEM_RELEASE); }

}  // namespace ivory
