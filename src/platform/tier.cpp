#include "platform/tier.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include "platform/error.hpp"

namespace ivory {
namespace {

#if defined(__x86_64__)
constexpr bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

/// This asks the CPU itself, since the __builtin_cpu_supports of GCC 12 denies every feature to one that
/// neither Intel nor AMD made.
Tier best_x86_tier() {
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    if (__get_cpuid(1, &eax, &ebx, &ecx, &edx) == 0 ||
        !has_all(ecx, bit_OSXSAVE | bit_AVX | bit_FMA | bit_POPCNT))
        return Tier::baseline;

    // The system must save the wide registers when it switches threads.
    constexpr unsigned ymm_state = 0x06;
    constexpr unsigned zmm_state = 0xE6;
    unsigned saved_state = 0;
    __asm__ volatile("xgetbv" : "=a"(saved_state), "=d"(edx) : "c"(0));
    if (!has_all(saved_state, ymm_state) || __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) == 0 ||
        !has_all(ebx, bit_AVX2 | bit_BMI | bit_BMI2))
        return Tier::baseline;

    const bool has_avx512 =
        has_all(saved_state, zmm_state) &&
        has_all(ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL) &&
        has_all(ecx, bit_AVX512VBMI | bit_AVX512VBMI2 | bit_AVX512BITALG | bit_AVX512VNNI);
    return has_avx512 ? Tier::avx512 : Tier::avx2;
}
#endif

}  // namespace

std::string_view name_of(Tier tier) {
    constexpr std::array<std::string_view, all_tiers.size()> names{"baseline", "avx2", "avx512", "neon"};
    return names[static_cast<std::size_t>(tier)];
}

bool cpu_runs(Tier tier) {
#if defined(__x86_64__)
    // In a virtual machine, each question to the CPU is slow.
    static const Tier best = best_x86_tier();
    if (tier <= best) return true;
#elif defined(__aarch64__)
    if (tier == Tier::neon) return true;
#endif
    return tier == Tier::baseline;
}

Tier best_tier() { return *std::find_if(all_tiers.rbegin(), all_tiers.rend(), cpu_runs); }

Tier tier_named(std::string_view name) {
    const auto same_letter = [](unsigned char typed, char letter) { return std::tolower(typed) == letter; };
    for (const Tier tier : all_tiers) {
        if (!std::ranges::equal(name, name_of(tier), same_letter)) continue;
        if (cpu_runs(tier)) return tier;
        throw Error(fmt::format("this CPU lacks the instructions of the {} tier; the best that it runs is {}",
                                name_of(tier), name_of(best_tier())));
    }
    throw Error(fmt::format("there is no CPU tier '{}'; choose baseline, avx2, avx512 or neon", name));
}

}  // namespace ivory
