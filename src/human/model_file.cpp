#include "human/model_file.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <fstream>

#include "eval/network_file.hpp"
#include "platform/error.hpp"

namespace ivory::human {
namespace {

constexpr std::uint32_t file_version = 1;

struct FileHeader {
    std::array<char, 8> magic{};
    std::uint32_t version = file_version;
    std::uint32_t weights = weight_count;
    std::uint64_t checksum = 0;  ///< Of all that follows it.
};

/// A weight is stored as a bfloat16: the upper half of a float.
using Stored = std::uint16_t;

constexpr std::size_t file_size = sizeof(FileHeader) + weight_count * sizeof(Stored);
static_assert(file_size % sizeof(std::uint64_t) == 0 && file_size <= 4'000'000);

}  // namespace

std::string to_bytes(const Weights& weights) {
    std::string bytes(file_size, '\0');
    for (std::size_t place = 0; place < weights.size(); ++place) {
        const auto rounded =
            static_cast<Stored>((std::bit_cast<std::uint32_t>(weights[place]) + 0x8000) >> 16);
        std::memcpy(&bytes[sizeof(FileHeader) + place * sizeof rounded], &rounded, sizeof rounded);
    }
    FileHeader header{.checksum = eval::checksum_of(std::string_view{bytes}.substr(sizeof(FileHeader)))};
    model_magic.copy(header.magic.data(), header.magic.size());
    std::memcpy(bytes.data(), &header, sizeof header);
    return bytes;
}

Weights from_bytes(std::string_view bytes) {
    if (bytes.empty()) throw Error("it is empty");
    if (!model_magic.starts_with(bytes.substr(0, model_magic.size())))
        throw Error("it is not an Ivory human model");
    if (bytes.size() < sizeof(FileHeader)) throw Error("it is cut short within its header");
    FileHeader header;
    std::memcpy(&header, bytes.data(), sizeof header);
    if (header.version != file_version)
        throw Error(fmt::format("its format is version {}, and this program reads version {}", header.version,
                                file_version));
    if (bytes.size() < file_size)
        throw Error(fmt::format("it is cut short, at {} of {} bytes", bytes.size(), file_size));
    if (bytes.size() > file_size) throw Error(fmt::format("it is longer than a model's {} bytes", file_size));
    bytes.remove_prefix(sizeof header);
    if (header.weights != weight_count || header.checksum != eval::checksum_of(bytes))
        throw Error("it is damaged: the checksum does not match");

    Weights weights(weight_count);
    for (std::size_t place = 0; place < weights.size(); ++place) {
        Stored stored = 0;
        std::memcpy(&stored, &bytes[place * sizeof stored], sizeof stored);
        weights[place] = std::bit_cast<float>(std::uint32_t{stored} << 16);
        if (!std::isfinite(weights[place])) throw Error("it has a weight that is not a number");
    }
    return weights;
}

Weights load_model(const std::filesystem::path& file) try {
    std::error_code failure;
    if (!std::filesystem::is_regular_file(file, failure))
        throw Error(std::filesystem::exists(file, failure) ? "it is not a file" : "there is no such file");
    std::ifstream in{file, std::ios::binary};
    if (!in) throw Error("it cannot be read");
    // One byte more is enough to refuse a longer file.
    std::string bytes(file_size + 1, '\0');
    bytes.resize(in.read(bytes.data(), std::ssize(bytes)).gcount());
    return from_bytes(bytes);
} catch (const Error& error) {
    throw Error(fmt::format("cannot use the human model {}: {}", file.string(), error.what()));
}

}  // namespace ivory::human
