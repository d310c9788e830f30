#pragma once

// EPD: a position on each line, as four or six FEN fields, and then operations such as `bm Nf3; id "x";`.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chess/position.hpp"

namespace ivory::formats {

struct EpdOperation {
    std::string opcode;
    std::vector<std::string> operands;  ///< Without their quotes.
};

struct PerftCount {
    int depth = 0;
    std::uint64_t leaves = 0;
};

struct MovePoints {
    Move move;
    int points = 0;
};

struct EpdRecord {
    Position position;
    std::vector<EpdOperation> operations;  ///< All of them, in order. The fields below are read from these.
    std::int64_t line_number = 0;

    std::string id;                       ///< `id`, or empty. It is file text: see terminal_safe.
    std::vector<Move> best_moves;         ///< `bm`
    std::vector<Move> avoid_moves;        ///< `am`
    std::optional<int> mate;              ///< `dm N` or `bm #N`, in moves; negative if the mover is mated.
    std::vector<PerftCount> perft;        ///< `D1 20; D2 400`, in the line's order.
    std::vector<MovePoints> move_points;  ///< The Strategic Test Suite's moves in `c9` and points in `c8`.

    /// The first operand of an operation, if the line has it.
    std::optional<std::string_view> operand(std::string_view opcode) const;
};

/// Whether the first word has the eight ranks of a FEN.
bool starts_with_board(std::string_view line);

/// Throws Error if the position cannot be played, or an operation named above is wrong.
EpdRecord parse_epd(std::string_view written);

/// Told of a bad line, as `FILE:LINE: cause`.
using TakeFault = std::function<void(const std::string&)>;

/// Whether the line is blank, or starts with `#`, `%` or `//`.
bool is_epd_comment(std::string_view line);

/// Throws Error, which reads `FILE:LINE: cause`, for a file of more than `most_mebibytes`. So it does for a
/// bad line, unless there is a `take_fault`; then the line is skipped. A record that `wants_next` declines is
/// not parsed, which is most of the work.
void for_each_epd(const std::filesystem::path& file, std::uint64_t most_mebibytes,
                  const std::function<void(EpdRecord)>& take, const std::function<bool()>& wants_next = {},
                  const TakeFault& take_fault = {});

/// All the records of a suite, which may have up to 64 MiB.
std::vector<EpdRecord> read_epd(const std::filesystem::path& file, const TakeFault& take_fault = {});

}  // namespace ivory::formats
