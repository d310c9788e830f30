#include "eval/network_file.hpp"

#include <doctest/doctest.h>

#include "platform/error.hpp"
#include "support/files.hpp"
#include "support/networks.hpp"

namespace ivory::eval {
namespace {

constexpr Architecture two_buckets{width_unit, 2};

TEST_CASE("a network comes back from its file, aligned") {
    // The numbers count up, so that a shifted array shows.
    const auto number_at = [](Tensor tensor, int row, int column) {
        return (index(tensor) + 3 * row + column) % 255 - 127;
    };
    const testing::ScratchFolder folder;
    for (const Architecture architecture : {two_buckets, Architecture{width_unit, 1, true, Head::pairwise}}) {
        testing::write_file(folder / "net", to_bytes(architecture, number_at));
        LoadedNetwork first{folder / "net"};
        const LoadedNetwork moved{std::move(first)};
        const Network& network = moved.network();
        CHECK(network.architecture() == architecture);
        for (const Tensor tensor : all_tensors) {
            const TensorShape shape = shape_of(tensor, architecture);
            if (shape.rows == 0) continue;
            CHECK(reinterpret_cast<std::uintptr_t>(network.data(tensor)) % 64 == 0);
            CHECK(network.at(tensor, 0, 0) == number_at(tensor, 0, 0));
            CHECK(network.at(tensor, shape.rows - 1, shape.columns - 1) ==
                  number_at(tensor, shape.rows - 1, shape.columns - 1));
        }
    }
}

TEST_CASE("a version 1 network opens whole") {
    const std::string current = testing::lively_network_file(two_buckets);
    const std::string old = testing::version_1_file_of(LoadedNetwork{std::span{current}}.network());
    CHECK(old.size() == 64 + 2 * 128 * (2 * 768 + 1 + 16));
    CHECK((testing::file_of(LoadedNetwork{std::span{old}}.network()) == current));
}

TEST_CASE("a bad network file is refused with its cause") {
    const std::string good = testing::lively_network_file(two_buckets);
    const testing::ScratchFolder folder;
    const auto check_refusal = [&](std::string_view bytes, const char* cause) {
        testing::write_file(folder / "net", bytes);
        CHECK_THROWS_WITH_AS(LoadedNetwork{folder / "net"}, doctest::Contains(cause), Error);
    };
    const auto with_bit_flipped = [&](std::size_t place) {
        std::string bytes = good;
        bytes[place] ^= 2;
        return bytes;
    };

    check_refusal("", "it is empty");
    check_refusal("[Event \"?\"]", "not an Ivory network");
    check_refusal(good.substr(0, 20), "cut short");
    check_refusal(good.substr(0, good.size() - 1), "cut short");
    check_refusal(good + '\n', "longer than");
    check_refusal(with_bit_flipped(8), "version 0");
    check_refusal(with_bit_flipped(9), "version 514");
    check_refusal(with_bit_flipped(12), "width is 130");
    check_refusal(with_bit_flipped(24), "cut short");
    check_refusal(with_bit_flipped(31), "king zones, not 1 to 16");
    check_refusal(with_bit_flipped(32), "inputs of an unknown kind");
    check_refusal(with_bit_flipped(36), "layers of an unknown kind");
    for (const std::size_t place : {std::size_t{16}, std::size_t{40}, good.size() / 2, good.size() - 1}) {
        check_refusal(with_bit_flipped(place), "checksum");
    }
    check_refusal(to_bytes(two_buckets, [](Tensor, int, int) { return 128; }), "output weight");

    std::filesystem::resize_file(folder / "net", std::uintmax_t{1} << 27);
    CHECK_THROWS_WITH_AS(LoadedNetwork{folder / "net"}, doctest::Contains("longer than"), Error);
    CHECK_THROWS_WITH_AS(LoadedNetwork{folder / "other"}, doctest::Contains("no such file"), Error);
    CHECK_THROWS_WITH_AS(LoadedNetwork{folder.path()}, doctest::Contains("not a file"), Error);
}

}  // namespace
}  // namespace ivory::eval
