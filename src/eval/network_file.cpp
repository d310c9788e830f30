#include "eval/network_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "platform/checked_file.hpp"
#include "platform/error.hpp"

namespace ivory::eval {
namespace {

constexpr std::uint32_t file_version = 2;
constexpr FileKind network_kind{"network", "IVORYNET", file_version};

struct FileHeader {
    FileKind::Magic magic = network_kind.magic();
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
static_assert(sizeof(FileHeader) == alignment);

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
    network_kind.check_header(bytes, sizeof(FileHeader));
    FileHeader header;
    std::memcpy(&header, bytes.data(), sizeof header);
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

bool looks_like_network(const std::filesystem::path& file) { return network_kind.starts(file); }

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
    std::memcpy(bytes.data(), &header, sizeof header);
    const std::uint64_t checksum = checksum_of(std::string_view{bytes}.substr(checked_from));
    std::memcpy(&bytes[offsetof(FileHeader, checksum)], &checksum, sizeof checksum);
    return bytes;
}

Network view_network(std::string_view bytes) {
    const FileHeader header = read_header(bytes);
    Network network{
        checked_architecture(header.width, header.last_king_bucket + 1, header.has_threats, header.head),
        header.checksum};
    const auto [offsets, size] = layout_of(network.architecture(), header.version);
    check_file_size(bytes.size(), size);
    check_checksum(checksum_of(bytes.substr(checked_from)), header.checksum);
    for (const Tensor tensor : all_tensors) network.set_data(tensor, bytes.data() + offsets[index(tensor)]);
    if (network.architecture().head == Head::screlu) check_screlu_weights(network);
    return network;
}

LoadedNetwork::LoadedNetwork(std::span<const char> bytes)
    : bytes_(bytes.begin(), bytes.end()), network_(view_network({bytes_.data(), bytes_.size()})) {}

LoadedNetwork::LoadedNetwork(const std::filesystem::path& file) {
    load_checked(network_kind, file, [this](BinaryFile& opened) {
        const Architecture largest{max_width, max_king_buckets, true, Head::pairwise};
        bytes_ = opened.contents<LargeVector<char>>(layout_of(largest).size);
        network_ = view_network({bytes_.data(), bytes_.size()});
    });
}

}  // namespace ivory::eval
