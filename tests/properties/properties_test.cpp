#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <sstream>

#include "chess/tier_checks.hpp"
#include "eval/embedded.hpp"
#include "formats/pgn/reader.hpp"
#include "formats/pgn/writer.hpp"
#include "formats/xml/saved_game.hpp"
#include "notation/fen.hpp"
#include "notation/san.hpp"
#include "notation/typed_move.hpp"
#include "notation/uci_move.hpp"
#include "properties/games.hpp"
#include "support/games.hpp"

namespace ivory::properties {
namespace {

using testing::Probe;

bool holds_for_positions(const std::function<void(const Position&)>& property) {
    return holds_for_games([&](const Game& game) { std::ranges::for_each(game.positions(), property); });
}

std::vector<Probe> all_probes() {
    std::vector<Probe> probes;
    for (const Tier tier : testing::runnable_tiers()) probes.push_back(testing::probe_of(tier));
    return probes;
}

/// Exchanges the colours, or else the wings.
struct Mirror {
    bool exchanges_colours;

    Colour operator()(Colour colour) const { return exchanges_colours ? ~colour : colour; }
    Square operator()(Square square) const {
        return square ? Square::from_code(square.code() ^ (exchanges_colours ? 0x70 : 0x07)) : square;
    }
    Move operator()(Move move) const {
        return Move::from_bits(
            static_cast<std::uint16_t>(move.bits() ^ (exchanges_colours ? 0x7070 : 0x0707)));
    }
    Position operator()(const Position& position) const {
        const Mirror& mirror = *this;
        Setup setup = position.setup();
        for (const Square square : all_squares) {
            const Piece piece = position[square];
            setup.board[mirror(square)] = piece ? Piece{mirror(piece.colour()), piece.type()} : piece;
        }
        for (const Colour colour : both_colours) {
            for (const Wing wing : both_wings)
                setup.castling.set(mirror(colour), wing, mirror(position.castling().rook(colour, wing)));
        }
        setup.side_to_move = mirror(position.side_to_move());
        setup.en_passant = mirror(position.en_passant());
        return Position{setup};
    }
};

void require_alike(const Position& position, Mirror mirror) {
    const Position image = mirror(position);
    RC_ASSERT(in_check(image) == in_check(position));
    RC_ASSERT(Game{image}.ending() == Game{position}.ending());
    MoveList mirrored_moves;
    for (const Move move : legal_moves(position)) {
        mirrored_moves.push_back(mirror(move));
        if (!position.is_noisy(move) && !move.is_special()) continue;
        RC_ASSERT(image.after(mirror(move)).key() == mirror(position.after(move)).key());
    }
    RC_ASSERT(testing::sorted_bits(mirrored_moves) == testing::sorted_bits(legal_moves(image)));
}

TEST_CASE("every tier agrees with the classic code on moves, attackers and exchanges") {
    CHECK(holds_for_positions([probes = all_probes()](const Position& position) {
        for (const Probe& probe : probes) {
            RC_ASSERT(agrees_on_moves(probe, position));
            RC_ASSERT(agrees_on_attacks(probe, position));
            RC_ASSERT(agrees_on_exchanges(probe, position));
        }
    }));
}

TEST_CASE("the keys and counts that moves and passes keep up equal fresh ones") {
    CHECK(holds_for_positions([](const Position& position) {
        RC_ASSERT(Position{position.setup()} == position);
        if (in_check(position)) return;
        const Position passed = position.after(Move{});
        RC_ASSERT(Position{passed.setup()} == passed);
    }));
}

TEST_CASE("a position and its mirror image have the same moves, checks and endings") {
    CHECK(holds_for_positions([](const Position& position) {
        require_alike(position, {.exchanges_colours = true});
        // Castling is the one rule that tells the wings apart.
        if (!position.castling().any()) require_alike(position, {.exchanges_colours = false});
    }));
}

TEST_CASE("every tier evaluates a game and its image in the other colours alike, however often it looks") {
    CHECK(holds_for_games([probes = all_probes()](const Game& game) {
        const Mirror mirror{.exchanges_colours = true};
        Game image{mirror(game.start())};
        for (const Move move : game.moves()) image.play(mirror(move));
        const std::vector<int> all = probes.front().evaluations(game, eval::embedded_network(), 1);
        const int stride = *rc::gen::inRange(1, 6);
        std::vector<int> expected;
        for (std::size_t ply = stride; ply <= all.size(); ply += stride) expected.push_back(all[ply - 1]);
        for (const Probe& probe : probes)
            RC_ASSERT(probe.evaluations(image, eval::embedded_network(), stride) == expected);
    }));
}

TEST_CASE("a position comes back from its FEN, and each legal move from every spelling") {
    CHECK(holds_for_games([](const Game& game) {
        using namespace notation;
        for (const Position& position : game.positions()) RC_ASSERT(parse_fen(to_fen(position)) == position);
        for (const Position& position : {game.start(), game.position()}) {
            for (const Move move : legal_moves(position)) {
                RC_ASSERT(find_san(position, to_san(position, move)) == move);
                RC_ASSERT(parse_move(Game{position}, to_san(position, move)).move == move);
                RC_ASSERT(find_uci_move(position, to_uci(move)) == move);
                RC_ASSERT(find_uci_move(position, to_uci(move, CastlingStyle::king_takes_rook)) == move);
            }
        }
    }));
}

TEST_CASE("a game comes back from PGN and from XML") {
    CHECK(holds_for_games([](const Game& game) {
        const formats::GameTree record{game};
        std::istringstream pgn{formats::to_pgn(record)};
        std::istringstream xml{formats::to_xml(record)};
        formats::PgnReader reader{pgn, "PGN"};
        RC_ASSERT(reader.next_game());
        for (const formats::GameTree& copy : {reader.read(), formats::read_xml(xml, "XML").tree}) {
            RC_ASSERT(copy.start() == record.start() && copy.has_same_movetext(record));
        }
    }));
}

}  // namespace
}  // namespace ivory::properties
