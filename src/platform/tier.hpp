#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace ivory {

/// An instruction set that the search and the evaluation are compiled for.
enum class Tier : std::uint8_t { baseline, avx2, avx512, neon };

/// From slowest to fastest, among those that one CPU can run.
inline constexpr std::array all_tiers{Tier::baseline, Tier::avx2, Tier::avx512, Tier::neon};

std::string_view name_of(Tier tier);
bool cpu_runs(Tier tier);
Tier best_tier();

/// Throws Error if no tier has this name or the CPU lacks it.
Tier tier_named(std::string_view name);

}  // namespace ivory

/// Declares a function that a *.tier.cpp file defines in each tier's namespace.
#define IVORY_IN_EACH_TIER(declaration) \
    namespace baseline {                \
    declaration;                        \
    }                                   \
    namespace avx2 {                    \
    declaration;                        \
    }                                   \
    namespace avx512 {                  \
    declaration;                        \
    }                                   \
    namespace neon {                    \
    declaration;                        \
    }

/// The copy of such a function that belongs to `tier`.
#if defined(__x86_64__)
#define IVORY_FOR_TIER(tier, function)                  \
    ((tier) == ::ivory::Tier::avx512 ? avx512::function \
     : (tier) == ::ivory::Tier::avx2 ? avx2::function   \
                                     : baseline::function)
#elif defined(__aarch64__)
#define IVORY_FOR_TIER(tier, function) ((tier) == ::ivory::Tier::neon ? neon::function : baseline::function)
#else
#define IVORY_FOR_TIER(tier, function) (static_cast<void>(tier), baseline::function)
#endif
