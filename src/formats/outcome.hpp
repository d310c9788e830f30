#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "chess/piece.hpp"

namespace ivory::formats {

enum class Result : std::uint8_t { unfinished, white_wins, black_wins, draw };

/// How a game ended.
struct Outcome {
    enum class Cause : std::uint8_t {
        checkmate,
        stalemate,
        repetition,
        fifty_moves,
        insufficient_material,
        resignation,
        agreement,
        flag,                        ///< A draw if the other side has a bare king.
        flag_insufficient_material,  ///< A draw, since the other side's men could never mate.
        recorded,                    ///< A file's result, which does not say why.
    };

    Cause cause = Cause::recorded;
    std::optional<Colour> winner;  ///< Absent in a draw.

    bool is_on_time() const { return cause == Cause::flag || cause == Cause::flag_insufficient_material; }
    bool operator==(const Outcome&) const = default;
};

Result result_of(const std::optional<Outcome>& outcome);

/// `*`, `1-0`, `0-1` or `1/2-1/2`.
std::string_view to_text(Result result);
/// Also reads `1–0`, `1:0`, `½ - ½`, `White resigns` and the like.
std::optional<Result> parse_result(std::string_view text);

}  // namespace ivory::formats
