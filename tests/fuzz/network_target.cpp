#include <cstring>
#include <string>

#include "eval/network_file.hpp"
#include "fuzz/checks.hpp"
#include "fuzz/completed_file.hpp"
#include "fuzz/targets.hpp"
#include "notation/fen.hpp"
#include "search/search_core.hpp"

namespace ivory::fuzz {
namespace {

// From the layout in docs/training-formats.md.
constexpr std::size_t network_header_bytes = 64;
constexpr std::size_t version_place = 8;
constexpr std::size_t last_zone_place = 24;
constexpr std::size_t threats_place = 32;
constexpr std::size_t head_place = 36;

template <typename Number>
Number number_at(std::string_view bytes, std::size_t place) {
    Number number = 0;
    std::memcpy(&number, &bytes[place], sizeof number);
    return number;
}

/// Completes the input to the shape that its header names, at the least width.
std::string completed_network(std::string_view input) {
    const bool is_old = number_at<std::uint32_t>(input, version_place) == 1;
    const eval::Architecture architecture{
        eval::width_unit,
        1 + static_cast<int>(number_at<std::uint64_t>(input, last_zone_place) % eval::max_king_buckets),
        !is_old && number_at<std::uint32_t>(input, threats_place) == 1,
        !is_old && number_at<std::uint32_t>(input, head_place) == 1 ? eval::Head::pairwise
                                                                    : eval::Head::screlu};
    // Version 2 has the output biases after the header, and version 1 within it.
    std::size_t size = is_old ? 0 : network_header_bytes;
    for (const eval::Tensor tensor : eval::all_tensors) {
        const eval::TensorShape shape = shape_of(tensor, architecture);
        size += (shape.size() * shape.bytes + 63) / 64 * 64;
    }
    return completed_file(input, network_header_bytes, size);
}

void use_network(std::string_view bytes) {
    struct alignas(64) Block {
        std::array<char, 64> bytes;
    };
    std::vector<Block> blocks(bytes.size() / sizeof(Block) + 1);
    char* const aligned = reinterpret_cast<char*>(blocks.data());
    bytes.copy(aligned, bytes.size());
    const auto network = accepted([&] { return eval::view_network({aligned, bytes.size()}); });
    if (!network) return;

    static const std::array subjects{Position{}, notation::parse_fen("QQQQ1QQQ/QQQ2QQQ/8/2K5/8/8/5ppp/6bk b"),
                                     notation::parse_fen("8/5K2/8/8/3p4/8/1k2P3/8 w")};
    for (const Position& position : subjects) {
        using namespace search;
        const Value score = baseline::evaluate(position, *network);
        require(!score.is_decisive(), "an evaluation is no mate, whatever the weights");
        for (const Tier tier : all_tiers) {
            if (cpu_runs(tier))
                require(IVORY_FOR_TIER(tier, evaluate)(position, *network) == score,
                        "the tiers agree, whatever the weights");
        }
    }
}

}  // namespace

void try_network(std::string_view input) {
    use_network(input);
    if (input.size() > network_header_bytes) use_network(completed_network(input));
}

}  // namespace ivory::fuzz
