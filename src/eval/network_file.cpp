#include "eval/network_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <fstream>

#include "platform/error.hpp"

namespace ivory::eval {
namespace {

constexpr std::string_view network_magic = "IVORYNET";
constexpr std::uint32_t file_version = 1;

struct FileHeader {
    std::array<char, 8> magic{};
    std::uint32_t version = file_version;
    std::uint32_t width = 0;
    std::uint64_t checksum = 0;  ///< Of all that follows it.
    std::uint64_t last_zone = 0;
    std::array<std::int32_t, bucket_count> output_biases{};
};

static_assert(sizeof(FileHeader) == 64 && std::endian::native == std::endian::little);

constexpr std::size_t checked_from = offsetof(FileHeader, last_zone);

constexpr std::size_t file_size_for(std::size_t width, std::size_t zones) {
    return sizeof(FileHeader) +
           (zones * inputs_per_zone + 1 + std::size_t{2} * bucket_count) * width * sizeof(std::int16_t);
}

FileHeader checked_header(std::string_view bytes) {
    if (bytes.empty()) throw Error("it is empty");
    if (!network_magic.starts_with(bytes.substr(0, network_magic.size())))
        throw Error("it is not an Ivory network");
    if (bytes.size() < sizeof(FileHeader)) throw Error("it is cut short within its header");
    FileHeader header;
    std::memcpy(&header, bytes.data(), sizeof header);
    if (header.version != file_version) {
        throw Error(fmt::format("its format is version {}, and this program reads version {}", header.version,
                                file_version));
    }
    if (!is_valid_width(header.width)) {
        throw Error(fmt::format("its width is {}, not a multiple of {} up to {}", header.width, width_unit,
                                largest_width));
    }
    if (header.last_zone >= most_zones)
        throw Error(fmt::format("it has more than {} king zones", most_zones));
    const std::size_t size = file_size_for(header.width, header.last_zone + 1);
    if (bytes.size() < size)
        throw Error(fmt::format("it is cut short, at {} of {} bytes", bytes.size(), size));
    if (bytes.size() > size) throw Error(fmt::format("it is longer than the {} bytes of its shape", size));
    if (checksum_of(bytes.substr(checked_from)) != header.checksum) {
        throw Error("it is damaged: the checksum does not match");
    }
    return header;
}

}  // namespace

std::uint64_t checksum_of(std::string_view bytes) {
    std::uint64_t sum = bytes.size();
    for (std::size_t place = 0; place + sizeof sum <= bytes.size(); place += sizeof sum) {
        std::uint64_t word = 0;
        std::memcpy(&word, &bytes[place], sizeof word);
        sum = std::rotl((sum ^ word) * 0x9E3779B97F4A7C15, 29);
    }
    return sum;
}

bool looks_like_network(const std::filesystem::path& file) {
    if (!std::filesystem::is_regular_file(file)) return false;
    std::string start(network_magic.size(), ' ');
    std::ifstream{file, std::ios::binary}.read(start.data(), std::ssize(start));
    return start == network_magic;
}

std::string to_bytes(const Network& network) {
    FileHeader header{.width = static_cast<std::uint32_t>(network.width),
                      .last_zone = static_cast<std::uint64_t>(network.zones - 1),
                      .output_biases = network.output_biases};
    network_magic.copy(header.magic.data(), header.magic.size());
    std::string bytes(reinterpret_cast<const char*>(&header), sizeof header);
    for (const auto numbers : {network.input_weights, network.hidden_biases, network.output_weights}) {
        bytes.append(reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes());
    }
    const std::uint64_t checksum = checksum_of(std::string_view{bytes}.substr(checked_from));
    std::memcpy(&bytes[offsetof(FileHeader, checksum)], &checksum, sizeof checksum);
    return bytes;
}

Network view_network(std::string_view bytes) {
    const FileHeader header = checked_header(bytes);
    const std::size_t width = header.width;
    const std::size_t input_count = (header.last_zone + 1) * inputs_per_zone;
    bytes.remove_prefix(sizeof header);
    const std::span numbers{reinterpret_cast<const std::int16_t*>(bytes.data()),
                            bytes.size() / sizeof(std::int16_t)};
    const Network network{.width = static_cast<int>(width),
                          .zones = static_cast<int>(header.last_zone + 1),
                          .input_weights = numbers.first(input_count * width),
                          .hidden_biases = numbers.subspan(input_count * width, width),
                          .output_weights = numbers.subspan((input_count + 1) * width),
                          .output_biases = header.output_biases};
    const auto is_too_large = [](int weight) { return std::abs(weight) > largest_output_weight; };
    if (std::any_of(network.output_weights.begin(), network.output_weights.end(), is_too_large)) {
        throw Error(fmt::format("it has an output weight beyond {}", largest_output_weight));
    }
    return network;
}

LoadedNetwork::LoadedNetwork(std::span<const char> bytes)
    : bytes_(bytes.begin(), bytes.end()), network_(view_network({bytes_.data(), bytes_.size()})) {}

LoadedNetwork::LoadedNetwork(const std::filesystem::path& file) try {
    std::error_code failure;
    // Asking for the size also refuses folders, and pipes that might never end.
    const std::uintmax_t size = std::filesystem::file_size(file, failure);
    if (failure)
        throw Error(std::filesystem::exists(file, failure) ? "it is not a file" : "there is no such file");
    // One byte past the largest network is enough to refuse a longer file.
    const std::size_t wanted = std::min<std::uintmax_t>(size, file_size_for(largest_width, most_zones) + 1);
    bytes_.resize(wanted);
    if (!std::ifstream{file, std::ios::binary}.read(bytes_.data(), static_cast<std::streamsize>(wanted))) {
        throw Error("it cannot be read");
    }
    network_ = view_network({bytes_.data(), wanted});
} catch (const Error& error) {
    throw Error(fmt::format("cannot use the network {}: {}", file.string(), error.what()));
}

}  // namespace ivory::eval
