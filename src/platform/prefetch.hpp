#pragma once

namespace ivory {

/// Starts to load the cache line. To GCC a prefetch is no side effect, so it would drop the calls of a
/// function that does nothing else. The empty assembly is one.
inline void prefetch(const void* address) {
    __builtin_prefetch(address);
    asm volatile("");
}

}  // namespace ivory
