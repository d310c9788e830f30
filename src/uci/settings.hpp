#pragma once

#include <optional>

#include "formats/polyglot/book.hpp"
#include "notation/uci_move.hpp"
#include "search/limits.hpp"

namespace ivory::uci {

/// The options that the protocol itself acts on. Each search keeps those in force when it was asked for.
struct Settings {
    static constexpr search::Milliseconds default_move_overhead{10};
    static constexpr int default_elo = 1500;

    search::Milliseconds move_overhead = default_move_overhead;
    int multipv = 1;
    notation::CastlingStyle castling = notation::CastlingStyle::king_two_squares;
    bool shows_wdl = false;
    bool analyse_mode = false;

    // Two switches with a value each, which a client may send in either order.
    bool limits_strength = false;
    int elo = default_elo;
    bool uses_book = false;
    std::optional<formats::Book> book;
};

}  // namespace ivory::uci
