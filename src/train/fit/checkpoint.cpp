#include "train/fit/checkpoint.hpp"

#include <cstddef>
#include <string>
#include <vector>

#include "platform/atomic_file.hpp"
#include "platform/checked_file.hpp"

namespace ivory::train {
namespace {

constexpr FileKind checkpoint_kind{"checkpoint", "IVORYFIT", 2};

struct CheckpointHeader {
    FileKind::Magic magic = checkpoint_kind.magic();
    std::uint32_t version = checkpoint_kind.version;
    std::uint16_t width = 0;
    std::uint16_t last_king_bucket = 0;
    RunState run{};
    std::uint32_t has_threats = 0;
    std::uint32_t head = 0;
};

constexpr std::size_t version_1_header_bytes = offsetof(CheckpointHeader, run) + offsetof(RunState, origin);

/// A slice of version 1 has 768 shared rows, the biases, two rows of output weights for each output bucket
/// and two shared ones, then the rows of each king bucket if there are several. A last row has the output
/// biases.
struct Version1Layout {
    static constexpr int bias_row = eval::piece_features_per_bucket;
    static constexpr int first_output_row = bias_row + 1;
    static constexpr int common_rows = first_output_row + 2 * (eval::output_buckets + 1);

    Architecture architecture;
    int first_piece_row = architecture.king_buckets == 1 ? 0 : common_rows;
    std::size_t rows_per_slice =
        architecture.king_buckets == 1 ? common_rows : common_rows + architecture.piece_features();
    std::size_t size = architecture.width / slice_width * rows_per_slice + 1;

    /// Among the weights, though not the moments, a king bucket's rows included the shared part.
    void convert(std::span<const Row> rows, bool holds_sums, Model& model) const {
        for (int neuron = 0; neuron < architecture.width; ++neuron) {
            const auto stored = [&](int row) {
                return rows[neuron / slice_width * rows_per_slice + row].values[neuron % slice_width];
            };
            for (int row = 0; row < architecture.piece_features(); ++row) {
                float& own = model.own_part(Tensor::piece_weights, row, neuron) =
                    stored(first_piece_row + row);
                if (float* const shared = model.shared_part(Tensor::piece_weights, row, neuron)) {
                    *shared = stored(row % eval::piece_features_per_bucket);
                    if (holds_sums) own -= *shared;
                }
            }
            model.own_part(Tensor::accumulator_biases, 0, neuron) = stored(bias_row);
            for (int row = 0; row < common_rows - first_output_row; ++row) {
                model.own_part(Tensor::output_weights, row / 2, row % 2 * architecture.width + neuron) =
                    stored(first_output_row + row);
            }
        }
        for (int bucket = 0; bucket < eval::output_buckets; ++bucket)
            model.own_part(Tensor::output_biases, bucket, 0) = rows.back().values[bucket];
    }
};

Checkpoint read_checkpoint(BinaryFile& file) {
    Checksum checksum{file.size() - sizeof(std::uint64_t)};
    const auto read = [&](void* target, std::size_t size) {
        file.read(target, size);
        checksum.add({static_cast<const char*>(target), size});
    };
    checkpoint_kind.check_header(file.contents<std::string>(sizeof(CheckpointHeader)),
                                 version_1_header_bytes);
    file.seek(0);
    CheckpointHeader header;
    read(&header, version_1_header_bytes);
    if (header.version > 1) read(&header.run.origin, sizeof header - version_1_header_bytes);
    const Architecture architecture = eval::checked_architecture(header.width, header.last_king_bucket + 1,
                                                                 header.has_threats, header.head);

    Checkpoint checkpoint{header.run, {Model{architecture}}};
    auto& [weights, momentum, variance] = checkpoint.parameters;
    for (Model* model : {&weights, &momentum, &variance}) {
        if (header.version == 1) {
            const Version1Layout layout{architecture};
            std::vector<Row> rows(layout.size);
            read(rows.data(), std::span{rows}.size_bytes());
            layout.convert(rows, model == &weights, *model);
        } else {
            read(model->rows().data(), model->rows().size_bytes());
        }
    }
    std::uint64_t stored = 0;
    file.read(&stored, sizeof stored);
    check_checksum(checksum.value(), stored);
    return checkpoint;
}

}  // namespace

std::uint64_t checkpoint_bytes(const Architecture& architecture) {
    return sizeof(CheckpointHeader) + 3 * Layout{architecture}.size() * sizeof(Row) + sizeof(std::uint64_t);
}

void save_checkpoint(const std::filesystem::path& file, const Checkpoint& checkpoint) {
    const auto& [weights, momentum, variance] = checkpoint.parameters;
    const Architecture& architecture = weights.architecture();
    const CheckpointHeader header{
        .width = static_cast<std::uint16_t>(architecture.width),
        .last_king_bucket = static_cast<std::uint16_t>(architecture.king_buckets - 1),
        .run = checkpoint.run,
        .has_threats = architecture.has_threats ? 1U : 0U,
        .head = static_cast<std::uint32_t>(architecture.head)};
    std::vector<std::string_view> parts{bytes_of(std::span{&header, 1})};
    for (const Model* model : {&weights, &momentum, &variance}) parts.push_back(bytes_of(model->rows()));
    Checksum checksum{checkpoint_bytes(architecture) - sizeof(std::uint64_t)};
    for (const std::string_view part : parts) checksum.add(part);
    const std::uint64_t sum = checksum.value();
    parts.push_back(bytes_of(std::span{&sum, 1}));
    write_atomically(file, parts);
}

Checkpoint load_checkpoint(const std::filesystem::path& file) {
    return load_checked(checkpoint_kind, file, read_checkpoint);
}

}  // namespace ivory::train
