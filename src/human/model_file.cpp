#include "human/model_file.hpp"

#include <bit>
#include <cmath>
#include <cstring>

#include "platform/checked_file.hpp"
#include "platform/error.hpp"

namespace ivory::human {
namespace {

constexpr FileKind model_kind{"human model", model_magic, 1};

struct FileHeader {
    FileKind::Magic magic = model_kind.magic();
    std::uint32_t version = model_kind.version;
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
    const FileHeader header{.checksum = checksum_of(std::string_view{bytes}.substr(sizeof(FileHeader)))};
    std::memcpy(bytes.data(), &header, sizeof header);
    return bytes;
}

Weights from_bytes(std::string_view bytes) {
    model_kind.check_header(bytes, sizeof(FileHeader));
    FileHeader header;
    std::memcpy(&header, bytes.data(), sizeof header);
    check_file_size(bytes.size(), file_size);
    bytes.remove_prefix(sizeof header);
    if (header.weights != weight_count) throw Error("it is damaged: the count of its weights is wrong");
    check_checksum(checksum_of(bytes), header.checksum);

    Weights weights(weight_count);
    for (std::size_t place = 0; place < weights.size(); ++place) {
        Stored stored = 0;
        std::memcpy(&stored, &bytes[place * sizeof stored], sizeof stored);
        weights[place] = std::bit_cast<float>(std::uint32_t{stored} << 16);
        if (!std::isfinite(weights[place])) throw Error("it has a weight that is not a number");
    }
    return weights;
}

Weights load_model(const std::filesystem::path& file) {
    return load_checked(model_kind, file, [](BinaryFile& opened) {
        return from_bytes(opened.contents<std::string>(file_size));
    });
}

}  // namespace ivory::human
