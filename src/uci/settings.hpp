#pragma once

#include <optional>

#include "formats/polyglot/book.hpp"
#include "notation/uci_move.hpp"
#include "search/limits.hpp"

namespace ivory::uci {

/// The options that the protocol itself acts on. Each search keeps those in force when it was asked for.
struct Settings {
    search::Milliseconds move_overhead{10};
    int lines = 1;
    notation::CastlingStyle castling = notation::CastlingStyle::king_two_squares;
    bool shows_chances = false;
};

/// The player's options that are a switch and a value, which a client may send in either order.
struct Sparring {
    static constexpr int default_elo = 1500;

    bool limits_strength = false;
    int elo = default_elo;
    bool uses_book = false;
    std::optional<formats::Book> book;
};

}  // namespace ivory::uci
