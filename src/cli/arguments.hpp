#pragma once

#include <cstdint>

#include "flags/flags.hpp"
#include "platform/tier.hpp"

namespace ivory::cli {

/// What the command line gave to a subcommand.
struct Arguments : flags::Parsed {
    Tier tier = Tier::baseline;
    std::uint64_t seed = 0;  ///< Zero picks a random seed.
};

}  // namespace ivory::cli
