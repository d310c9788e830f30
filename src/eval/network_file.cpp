#include "eval/network_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <fstream>

#include "platform/error.hpp"

namespace ivory::eval {
namespace {

constexpr std::string_view network_magic = "IVORYNET";
constexpr std::uint32_t file_version = 2;

struct FileHeader {
    std::array<char, 8> magic{};
    std::uint32_t version = file_version;
    std::uint32_t width = 0;
    std::uint64_t checksum = 0;  ///< Of all that follows it.
    std::uint64_t last_king_bucket = 0;
    // Version 1 has no threats and the SCReLU head, and keeps its output biases from here on.
    std::uint32_t has_threats = 0;
    std::uint32_t head = 0;
    std::array<std::uint32_t, 6> zeros{};
};

constexpr std::size_t alignment = 64;
static_assert(sizeof(FileHeader) == alignment && std::endian::native == std::endian::little);

constexpr std::size_t checked_from = offsetof(FileHeader, last_king_bucket);

struct Layout {
    std::array<std::size_t, all_tensors.size()> offsets{};
    std::size_t size = sizeof(FileHeader);
};

Layout layout_of(const Architecture& architecture, std::uint32_t version = file_version) {
    Layout layout;
    for (const Tensor tensor : all_tensors) {
        const bool is_in_header = version == 1 && tensor == Tensor::output_biases;
        layout.offsets[index(tensor)] = is_in_header ? offsetof(FileHeader, has_threats) : layout.size;
        const TensorShape shape = shape_of(tensor, architecture);
        if (!is_in_header)
            layout.size += (shape.size() * shape.bytes + alignment - 1) / alignment * alignment;
    }
    return layout;
}

FileHeader read_header(std::string_view bytes) {
    if (bytes.empty()) throw Error("it is empty");
    if (!network_magic.starts_with(bytes.substr(0, network_magic.size())))
        throw Error("it is not an Ivory network");
    if (bytes.size() < sizeof(FileHeader)) throw Error("it is cut short within its header");
    FileHeader header;
    std::memcpy(&header, bytes.data(), sizeof header);
    if (header.version == 0 || header.version > file_version) {
        throw Error(fmt::format("its format is version {}, and this program reads versions 1 to {}",
                                header.version, file_version));
    }
    if (header.version == 1) header.has_threats = header.head = 0;
    return header;
}

void check_screlu_weights(const Network& network) {
    const TensorShape shape = shape_of(Tensor::output_weights, network.architecture());
    const std::span weights{network.row<std::int16_t>(Tensor::output_weights, 0), shape.size()};
    if (std::ranges::any_of(weights, [&](int weight) { return std::abs(weight) > shape.limit; }))
        throw Error(fmt::format("it has an output weight beyond {}", shape.limit));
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

std::string to_bytes(const Architecture& architecture,
                     const std::function<int(Tensor tensor, int row, int column)>& number_at) {
    const Layout layout = layout_of(architecture);
    std::string bytes(layout.size, '\0');
    for (const Tensor tensor : all_tensors) {
        const TensorShape shape = shape_of(tensor, architecture);
        char* place = &bytes[layout.offsets[index(tensor)]];
        for (int row = 0; row < shape.rows; ++row) {
            for (int column = 0; column < shape.columns; ++column, place += shape.bytes) {
                const std::int32_t number = number_at(tensor, row, column);
                std::memcpy(place, &number, shape.bytes);
            }
        }
    }
    FileHeader header{.width = static_cast<std::uint32_t>(architecture.width),
                      .last_king_bucket = static_cast<std::uint64_t>(architecture.king_buckets - 1),
                      .has_threats = architecture.has_threats ? 1U : 0U,
                      .head = static_cast<std::uint32_t>(architecture.head)};
    network_magic.copy(header.magic.data(), header.magic.size());
    std::memcpy(bytes.data(), &header, sizeof header);
    const std::uint64_t checksum = checksum_of(std::string_view{bytes}.substr(checked_from));
    std::memcpy(&bytes[offsetof(FileHeader, checksum)], &checksum, sizeof checksum);
    return bytes;
}

Network view_network(std::string_view bytes) {
    const FileHeader header = read_header(bytes);
    Network network{
        checked_architecture(header.width, header.last_king_bucket + 1, header.has_threats, header.head)};
    const auto [offsets, size] = layout_of(network.architecture(), header.version);
    if (bytes.size() < size)
        throw Error(fmt::format("it is cut short, at {} of {} bytes", bytes.size(), size));
    if (bytes.size() > size) throw Error(fmt::format("it is longer than the {} bytes of its shape", size));
    if (checksum_of(bytes.substr(checked_from)) != header.checksum)
        throw Error("it is damaged: the checksum does not match");
    for (const Tensor tensor : all_tensors) network.set_data(tensor, bytes.data() + offsets[index(tensor)]);
    if (network.architecture().head == Head::screlu) check_screlu_weights(network);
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
    const std::size_t wanted = std::min<std::uintmax_t>(
        size, layout_of({max_width, max_king_buckets, true, Head::pairwise}).size + 1);
    bytes_.resize(wanted);
    if (!std::ifstream{file, std::ios::binary}.read(bytes_.data(), static_cast<std::streamsize>(wanted))) {
        throw Error("it cannot be read");
    }
    network_ = view_network({bytes_.data(), wanted});
} catch (const Error& error) {
    throw Error(fmt::format("cannot use the network {}: {}", file.string(), error.what()));
}

}  // namespace ivory::eval
