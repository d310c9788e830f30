#include "train/fit/checkpoint.hpp"

#include <fmt/core.h>

#include <cstring>
#include <fstream>

#include "eval/network_file.hpp"
#include "platform/atomic_file.hpp"
#include "platform/error.hpp"

namespace ivory::train {
namespace {

struct CheckpointHeader {
    std::array<char, 8> magic{'I', 'V', 'O', 'R', 'Y', 'F', 'I', 'T'};
    std::uint32_t version = 1;
    std::uint16_t width = 0;
    std::uint16_t last_zone = 0;
    std::uint64_t recipe = 0;
    std::int64_t step = 0;
    Shuffler::Place place{};
};

/// The file, short of the checksum that ends it.
std::string contents_of(const Checkpoint& checkpoint) {
    const auto& [weights, momentum, variance] = checkpoint.parameters;
    const CheckpointHeader header{.width = static_cast<std::uint16_t>(weights.width()),
                                  .last_zone = static_cast<std::uint16_t>(weights.shape().zones - 1),
                                  .recipe = checkpoint.recipe,
                                  .step = checkpoint.step,
                                  .place = checkpoint.place};
    std::string bytes(reinterpret_cast<const char*>(&header), sizeof header);
    for (const Model* model : {&weights, &momentum, &variance}) {
        bytes.append(reinterpret_cast<const char*>(model->rows().data()), model->rows().size_bytes());
    }
    return bytes;
}

void read_exactly(std::istream& stream, void* target, std::size_t size) {
    if (!stream.read(static_cast<char*>(target), static_cast<std::streamsize>(size)))
        throw Error("it is cut short");
}

Checkpoint read_checkpoint(std::istream& stream) {
    const CheckpointHeader expected;
    CheckpointHeader header;
    read_exactly(stream, &header, sizeof header);
    if (header.magic != expected.magic) throw Error("it is not an Ivory checkpoint");
    if (header.version != expected.version) {
        throw Error(fmt::format("it has version {}, and this program reads version {}", header.version,
                                expected.version));
    }
    if (!eval::is_valid_width(header.width))
        throw Error(fmt::format("it is damaged: its width is {}", header.width));
    if (header.last_zone >= eval::most_zones) throw Error("it is damaged: it has too many king zones");

    Checkpoint checkpoint{
        header.recipe, header.step, header.place, {Model{{header.width, header.last_zone + 1}}}};
    auto& [weights, momentum, variance] = checkpoint.parameters;
    for (Model* model : {&weights, &momentum, &variance})
        read_exactly(stream, model->rows().data(), model->rows().size_bytes());
    std::uint64_t checksum = 0;
    read_exactly(stream, &checksum, sizeof checksum);
    if (checksum != eval::checksum_of(contents_of(checkpoint)))
        throw Error("it is damaged: the checksum does not match");
    return checkpoint;
}

}  // namespace

void save_checkpoint(const std::filesystem::path& file, const Checkpoint& checkpoint) {
    std::string bytes = contents_of(checkpoint);
    const std::uint64_t checksum = eval::checksum_of(bytes);
    write_atomically(file, bytes.append(reinterpret_cast<const char*>(&checksum), sizeof checksum));
}

Checkpoint load_checkpoint(const std::filesystem::path& file) try {
    if (!std::filesystem::is_regular_file(file)) throw Error("there is no such file");
    std::ifstream stream{file, std::ios::binary};
    if (!stream) throw Error("it cannot be read");
    return read_checkpoint(stream);
} catch (const Error& error) {
    throw Error(fmt::format("cannot use the checkpoint {}: {}", file.string(), error.what()));
}

}  // namespace ivory::train
