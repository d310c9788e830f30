#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace ivory::search {

struct Tunable {
    std::string_view name;
    int initial = 0;
    int min = 0;
    int max = 0;
    std::vector<int*> copies;  ///< The hot core has one for each tier.
};

/// Empty, except in a build with IVORY_TUNING.
std::span<const Tunable> tunables();

/// Every tier calls this at start-up, whatever the CPU, so the call must need no vector instruction: it takes
/// only scalars.
bool register_tunable(const char* name, int& variable, int min, int max);

}  // namespace ivory::search

/// Declares a number that a heuristic depends on, with the range in which it makes sense to tune it: a
/// constant, or in a tuning build a UCI option.
#if defined(IVORY_TUNING)
#define IVORY_TUNABLE(name, value, min, max)                                                    \
    inline int name = (value); /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables) */ \
    inline const bool name##_is_registered = ::ivory::search::register_tunable(#name, name, min, max)
#else
#define IVORY_TUNABLE(name, value, min, max) \
    inline constexpr int name = (value);     \
    static_assert((min) <= (value) && (value) <= (max))
#endif
