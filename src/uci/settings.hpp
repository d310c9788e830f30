#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "formats/polyglot/book.hpp"
#include "notation/uci_move.hpp"
#include "player/strength.hpp"
#include "search/limits.hpp"

namespace ivory::uci {

/// The options that the protocol itself acts on. Each search keeps those in force when it was asked for.
struct Settings {
    static constexpr search::Milliseconds default_move_overhead{10};
    static constexpr int default_elo = 1500;

    search::Milliseconds move_overhead = default_move_overhead;
    bool ponders = false;  ///< It only gives each move more time: `go ponder` works either way.
    int multipv = 1;
    notation::CastlingStyle castling = notation::CastlingStyle::king_two_squares;
    bool shows_wdl = false;
    bool analyse_mode = false;
    Score contempt;
    int level = player::Strength::full_level;
    bool has_human_pace = false;
    std::filesystem::path hash_file;
    std::string network_refusal;  ///< Why the last EvalFile cannot be used, or empty.
    bool has_eval_file = false;

    // Switches with a value each, which a client may send in either order.
    bool limits_strength = false;
    int elo = default_elo;
    bool matches_opponent = false;
    std::optional<int> opponent_elo;
    bool uses_book = false;
    std::optional<formats::Book> book;

    player::Strength strength() const {
        if (analyse_mode) return {};
        if (matches_opponent && opponent_elo) return {level, opponent_elo};
        return {level, limits_strength ? std::optional{elo} : std::nullopt};
    }
};

}  // namespace ivory::uci
