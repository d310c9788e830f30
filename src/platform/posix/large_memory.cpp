#include "platform/large_memory.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <cstdint>

#include "platform/error.hpp"

namespace ivory {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

constexpr std::size_t round_up_to_huge_page(std::size_t bytes) {
    return (bytes + huge_page - 1) & ~(huge_page - 1);
}

}  // namespace

void* allocate_large(std::size_t bytes) {
    // A huge page must be aligned to its size, so map one page too many and unmap both ends.
    const std::size_t size = round_up_to_huge_page(bytes);
    void* const mapping =
        mmap(nullptr, size + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) throw Error(fmt::format("{} MB of memory cannot be had", bytes >> 20));

    const auto address = reinterpret_cast<std::uintptr_t>(mapping);
    const std::size_t lead = round_up_to_huge_page(address) - address;
    char* const memory = static_cast<char*>(mapping) + lead;
    if (lead != 0) munmap(mapping, lead);
    munmap(memory + size, huge_page - lead);
#if defined(MADV_HUGEPAGE)
    madvise(memory, size, MADV_HUGEPAGE);
#endif
    return memory;
}

void free_large(void* memory, std::size_t bytes) noexcept { munmap(memory, round_up_to_huge_page(bytes)); }

}  // namespace ivory
