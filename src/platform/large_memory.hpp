#pragma once

#include <cstddef>
#include <vector>

namespace ivory {

/// Zeroed memory on huge pages where the system offers them, which saves most TLB misses in a big table.
/// Throws Error if the allocation fails.
void* allocate_large(std::size_t bytes);
void free_large(void* memory, std::size_t bytes) noexcept;

/// The deleter for a std::unique_ptr to such memory.
struct LargeDeleter {
    std::size_t bytes = 0;
    void operator()(void* memory) const noexcept { free_large(memory, bytes); }
};

template <typename Element>
struct LargeAllocator {
    using value_type = Element;  // NOLINT(readability-identifier-naming): the standard's name.

    LargeAllocator() = default;
    template <typename Other>
    explicit LargeAllocator(const LargeAllocator<Other>& /*other*/) {}

    Element* allocate(std::size_t count) {
        return static_cast<Element*>(allocate_large(count * sizeof(Element)));
    }
    void deallocate(Element* memory, std::size_t count) noexcept {
        free_large(memory, count * sizeof(Element));
    }
    bool operator==(const LargeAllocator&) const = default;
};

/// For large arrays with random access.
template <typename Element>
using LargeVector = std::vector<Element, LargeAllocator<Element>>;

}  // namespace ivory
