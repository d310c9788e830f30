#include "train/fit/checkpoint.hpp"

#include <doctest/doctest.h>

#include "command_runner.hpp"
#include "platform/checked_file.hpp"
#include "support/networks.hpp"

namespace ivory::train {
namespace {

using testing::append_number;

/// What the released trainer saved for `--width 128 --zones 2 --batch 64 --positions 256`.
constexpr std::uint64_t released_recipe = 10918981090220704752U;
constexpr Architecture two_zones{128, 2};

/// Each number tells its place: array, row of its slice, and neuron.
float marker(int array, int row, int neuron) {
    return static_cast<float>(2048 * array + (7 * row + neuron) % 1024) / 8192;
}

/// Two steps into that run, in the layout of version 1.
std::string version_1_checkpoint() {
    constexpr int rows_per_slice = 768 + 1 + 18 + 2 * 768;
    std::string bytes = "IVORYFIT";
    append_number<std::uint32_t>(bytes, 1);
    append_number<std::uint16_t>(bytes, 128);
    append_number<std::uint16_t>(bytes, 1);
    for (const std::uint64_t number :
         {released_recipe, std::uint64_t{2}, std::uint64_t{0}, std::uint64_t{150}})
        append_number(bytes, number);
    for (int array = 0; array < 3; ++array) {
        for (int row = 0; row < 2 * rows_per_slice; ++row) {
            for (int lane = 0; lane < 64; ++lane)
                append_number(bytes, marker(array, row % rows_per_slice, row / rows_per_slice * 64 + lane));
        }
        for (int lane = 0; lane < 64; ++lane) append_number(bytes, marker(array, 5, lane));
    }
    append_number(bytes, checksum_of(bytes));
    return bytes;
}

TEST_CASE_FIXTURE(CommandRunner, "a version 1 checkpoint opens whole") {
    testing::write_file(folder / "old", version_1_checkpoint());
    Checkpoint checkpoint = load_checkpoint(folder / "old");
    CHECK(checkpoint.run.step == 2);
    CHECK(checkpoint.run.place.draw == 150);
    auto& [weights, momentum, variance] = checkpoint.parameters;
    REQUIRE(weights.architecture() == two_zones);
    CHECK(weights.weight(Tensor::piece_weights, 800, 70) == marker(0, 787 + 800, 70));
    CHECK(*weights.shared_part(Tensor::piece_weights, 800, 70) == marker(0, 32, 70));
    CHECK(weights.weight(Tensor::accumulator_biases, 0, 70) == marker(0, 768, 70));
    CHECK(weights.weight(Tensor::output_weights, 3, 128 + 70) ==
          marker(0, 769 + 7, 70) + marker(0, 769 + 17, 70));
    CHECK(weights.weight(Tensor::output_biases, 3, 0) == marker(0, 5, 3));
    CHECK(momentum.own_part(Tensor::piece_weights, 800, 70) == marker(1, 787 + 800, 70));
    CHECK(*variance.shared_part(Tensor::output_weights, 3, 70) == marker(2, 769 + 16, 70));

    save_checkpoint(folder / "new", checkpoint);
    CHECK(std::filesystem::file_size(folder / "new") == checkpoint_bytes(two_zones));
    CHECK((load_checkpoint(folder / "new").parameters.variance == variance));
}

TEST_CASE_FIXTURE(CommandRunner,
                  "a released command line goes on from a version 1 checkpoint, or starts from either file") {
    write_material_shard();
    const std::string command = "fit @data.bin --width 128 --zones 2 --batch 64 --positions 256 --output ";
    testing::write_file(folder / "old", version_1_checkpoint());
    std::filesystem::copy(folder / "old", folder / "net.checkpoint");
    CHECK(output_of(command + "@net").c_str() == doctest::Contains("resuming at 128 of 256"));

    output_of(command + "@copy --rate 0 --start-from @old");
    const eval::LoadedNetwork copy{folder / "copy"};
    CHECK(copy.network().at(Tensor::piece_weights, 800, 70) == std::lround(255 * marker(0, 787 + 800, 70)));

    testing::write_file(folder / "old.nnue", testing::version_1_file_of(copy.network()));
    output_of(command + "@again --rate 0 --start-from @old.nnue");
    CHECK((testing::read_file(folder / "again") == testing::read_file(folder / "copy")));
}

}  // namespace
}  // namespace ivory::train
