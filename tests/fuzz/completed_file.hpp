#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "platform/checked_file.hpp"

namespace ivory::fuzz {

/// No mutation would hit on the length or the checksum of a file of weights. So the input's header is kept,
/// the rest is repeated to fill `size`, and the checksum is made to fit.
inline std::string completed_file(std::string_view input, std::size_t header_bytes, std::size_t size) {
    // Networks and human models both have the checksum here, of all that follows it.
    constexpr std::size_t checksum_place = 16;
    std::string bytes{input};
    while (bytes.size() < size) bytes += bytes.substr(header_bytes);
    bytes.resize(size);
    const std::uint64_t checksum =
        checksum_of(std::string_view{bytes}.substr(checksum_place + sizeof(std::uint64_t)));
    std::memcpy(&bytes[checksum_place], &checksum, sizeof checksum);
    return bytes;
}

}  // namespace ivory::fuzz
