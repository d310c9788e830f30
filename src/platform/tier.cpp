#include "platform/tier.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "platform/error.hpp"

namespace ivory {

std::string_view name_of(Tier tier) {
    constexpr std::array<std::string_view, all_tiers.size()> names{"baseline", "avx2", "avx512", "neon"};
    return names[static_cast<std::size_t>(tier)];
}

bool cpu_runs(Tier tier) {
#if defined(__x86_64__)
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                          __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
                          __builtin_cpu_supports("popcnt");
    if (tier == Tier::avx2) return has_avx2;
    if (tier == Tier::avx512) {
        return has_avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
               __builtin_cpu_supports("avx512bitalg") && __builtin_cpu_supports("avx512vnni");
    }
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
