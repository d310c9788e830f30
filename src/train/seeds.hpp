#pragma once

#include <cstdint>
#include <string_view>

#include "platform/random.hpp"

namespace ivory::train {

/// A seed for one numbered part of a job, unrelated to the seeds of other parts and other jobs.
constexpr std::uint64_t seed_for(std::uint64_t job_seed, std::uint64_t part) {
    return Random{Random{job_seed}.next() + part}.next();
}

constexpr std::uint64_t hash_of(std::string_view text) {
    std::uint64_t hash = 0;
    for (const char letter : text) hash = seed_for(hash, static_cast<signed char>(letter));
    return hash;
}

}  // namespace ivory::train
