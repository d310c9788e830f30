#include "eval/architecture.hpp"

#include <fmt/format.h>

#include "platform/error.hpp"

namespace ivory::eval {

Architecture checked_architecture(std::uint64_t width, std::uint64_t king_buckets, std::uint64_t has_threats,
                                  std::uint64_t head) {
    if (width == 0 || width > max_width || width % width_unit != 0)
        throw Error(
            fmt::format("its width is {}, not a multiple of {} up to {}", width, width_unit, max_width));
    if (king_buckets == 0 || king_buckets > max_king_buckets)
        throw Error(fmt::format("it has {} king zones, not 1 to {}", king_buckets, max_king_buckets));
    if (has_threats > 1) throw Error("it has inputs of an unknown kind");
    if (head > static_cast<std::uint64_t>(Head::pairwise)) throw Error("it has layers of an unknown kind");
    return {static_cast<int>(width), static_cast<int>(king_buckets), has_threats != 0,
            static_cast<Head>(head)};
}

}  // namespace ivory::eval
