#pragma once

#if defined(__APPLE__)
#define IVORY_CONSTANT_SECTION ".const_data"
#define IVORY_SYMBOL(name) "_" name
#elif defined(_WIN32)
#define IVORY_CONSTANT_SECTION ".section .rdata,\"dr\""
#define IVORY_SYMBOL(name) name
#else
#define IVORY_CONSTANT_SECTION ".section .rodata"
#define IVORY_SYMBOL(name) name
#endif

/// Embeds a file in the executable with .incbin, aligned to 64 bytes, from NAME_begin up to NAME_end. The
/// labels are global, since ARM64's linker gives the local labels of one section a single address.
// clang-format off
#define IVORY_EMBED(name, path)                          \
    __asm__(IVORY_CONSTANT_SECTION "\n"                  \
            ".globl " IVORY_SYMBOL(#name "_begin") "\n"  \
            ".globl " IVORY_SYMBOL(#name "_end") "\n"    \
            ".balign 64\n"                               \
            IVORY_SYMBOL(#name "_begin") ":\n"           \
            ".incbin \"" path "\"\n"                     \
            IVORY_SYMBOL(#name "_end") ":\n"             \
            ".text\n");                                  \
    extern "C" const char name##_begin[];                \
    extern "C" const char name##_end[]
// clang-format on
