#include "train/data/openings.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "chess/classic_attacks.hpp"
#include "chess/rules.hpp"
#include "formats/epd.hpp"
#include "notation/letters.hpp"
#include "platform/error.hpp"

namespace ivory::train {
namespace {

constexpr double chess960_share = 0.12;
constexpr std::size_t fewest_random_plies = 7;
constexpr std::size_t most_random_plies = 10;

constexpr double listed_start_share = 0.85;
constexpr double men_removed_share = 0.35;
constexpr std::size_t max_varying_plies = 3;
constexpr std::size_t plies_from_opening_start = 6;
/// The commonest ending in games, and one that teachers misjudge, gets this share of the endgames.
constexpr double rook_ending_share = 0.3;
/// With the rook in front of its far pawn, many a draw looks won. Random squares seldom give such a position.
constexpr double rook_in_front_share = 0.5;

/// The men beside the kings.
constexpr auto endgame_armies = std::to_array<std::string_view>(
    {"Q",   "R",   "R",   "P",   "P",    "BN",   "BB",    "NN",     "Qr",      "Qp",
     "Rp",  "Rb",  "Rn",  "BP",  "NP",   "Pp",   "PPp",   "RPr",    "QPq",     "RBr",
     "RNr", "BPb", "NPn", "BPn", "NPb",  "PPpp", "RPPr",  "RPPrp",  "BPPb",    "Bpp",
     "Npp", "Rpp", "Qrp", "Qrr", "RPbp", "RPnp", "PPPpp", "PPPppp", "BPPPbpp", "NPPnpp"});

void place_at_random(Board& board, Piece piece, Random& random) {
    for (;;) {
        const Square square = all_squares[random.below(all_squares.size())];
        const bool is_back_rank = square.rank() == 0 || square.rank() == 7;
        if (board[square] || (piece.type() == PieceType::pawn && is_back_rank)) continue;
        board[square] = piece;
        return;
    }
}

Setup random_setup(std::string_view army, Random& random) {
    Setup setup;
    setup.side_to_move = both_colours[random.below(2)];
    for (const Colour side : both_colours) place_at_random(setup.board, {side, PieceType::king}, random);
    for (const char letter : army) place_at_random(setup.board, notation::piece_from_letter(letter), random);
    return setup;
}

bool has_king_attacked(const Board& board) {
    return std::ranges::any_of(both_colours, [&](Colour side) {
        return classic::is_attacked(board, board.square_of({side, PieceType::king}), ~side);
    });
}

bool can_start_game(const Setup& setup) {
    return !has_king_attacked(setup.board) && Game{Position{setup}}.ending() == Ending::none;
}

bool has_rook_in_front_of_far_pawn(const Board& board) {
    const Square pawn = board.square_of({Colour::white, PieceType::pawn});
    const Square rook = board.square_of({Colour::white, PieceType::rook});
    return pawn.rank() >= 5 && rook.file() == pawn.file() && rook.rank() > pawn.rank();
}

Position random_rook_ending(Random& random) {
    const bool wants_rook_in_front = random.fraction() < rook_in_front_share;
    for (;;) {
        const Setup setup = random_setup("RPr", random);
        // The cheap test comes first, since it refuses about 99 setups in 100.
        if (wants_rook_in_front && !has_rook_in_front_of_far_pawn(setup.board)) continue;
        if (can_start_game(setup)) return Position{setup};
    }
}

/// Takes a few random men off the board, unless that would leave a king in check.
Position with_men_removed(const Position& position, Random& random) {
    constexpr std::size_t most_tries = 64;
    Setup setup = position.setup();
    std::array<int, 2> losses{};
    for (std::size_t tries = 1 + random.below(most_tries); tries > 0; --tries) {
        const Square square = all_squares[random.below(all_squares.size())];
        const Piece piece = setup.board[square];
        // Only the side that has lost less loses more, so that the material differs in kind more than in
        // value.
        if (!piece || piece.type() == PieceType::king) continue;
        if (losses[index(piece.colour())] > losses[index(~piece.colour())]) continue;
        losses[index(piece.colour())] += piece_value(piece.type());
        setup.board[square] = Piece{};
    }
    return has_king_attacked(setup.board) ? position : Position{setup};
}

/// A random move that hangs nothing by static exchange, if a few tries find one.
Position after_safe_move(const Position& position, Random& random) {
    const MoveList moves = legal_moves(position);
    if (moves.empty()) return position;
    for (int tries_left = 3;; --tries_left) {
        const Move move = moves[random.below(moves.size())];
        if (tries_left == 0 || play_out_exchange(position, move).value >= 0) return position.after(move);
    }
}

}  // namespace

Position opening_start(Random& random) {
    if (random.fraction() >= chess960_share) return Position{};
    // Without castling rights, the teacher need not know Chess960.
    Setup setup = Setup::chess960(static_cast<int>(random.below(Setup::chess960_count)));
    setup.castling = {};
    return Position{setup};
}

Move random_move(const Position& position, Random& random) {
    const MoveList moves = legal_moves(position);
    return moves[random.below(moves.size())];
}

Game random_opening(Random& random) {
    for (;;) {
        Game game{opening_start(random)};
        const std::size_t plies =
            fewest_random_plies + random.below(most_random_plies - fewest_random_plies + 1);
        while (game.ending() == Ending::none) {
            if (game.moves().size() == plies) return game;
            game.play(random_move(game.position(), random));
        }
    }
}

Game random_endgame(Random& random) {
    const std::string_view army = endgame_armies[random.below(endgame_armies.size())];
    for (;;) {
        const Setup setup = random_setup(army, random);
        if (can_start_game(setup)) return Game{Position{setup}};
    }
}

Starts::Starts(const StartSettings& settings) : settings_(settings) {
    constexpr std::uint64_t max_mebibytes = 1024;
    for (const std::filesystem::path& file : settings.files) {
        formats::for_each_epd(file, max_mebibytes,
                              [this](const formats::EpdRecord& line) { listed_.push_back(line.position); });
    }
}

void Starts::play_until(std::vector<Record>& records, std::size_t count, Random& random,
                        const std::function<void(const Position&)>& play) const {
    constexpr int max_barren_games = 100'000;
    for (int barren_games = 0; records.size() < count;) {
        const std::size_t before = records.size();
        play(pick(random));
        barren_games = records.size() == before ? barren_games + 1 : 0;
        if (barren_games == max_barren_games)
            throw Error("the starts give no new positions: add more, or raise --varied");
    }
    records.resize(count);
}

Position Starts::pick(Random& random) const {
    if (random.fraction() < settings_.endgame_share) {
        const bool is_rook_ending = random.fraction() < rook_ending_share;
        return is_rook_ending ? random_rook_ending(random) : random_endgame(random).position();
    }
    const bool is_varied = listed_.empty() || random.fraction() < settings_.varied_share;
    const bool is_listed = !is_varied || (!listed_.empty() && random.fraction() < listed_start_share);
    Position start = is_listed ? listed_[random.below(listed_.size())] : opening_start(random);
    if (!is_varied) return start;
    if (random.fraction() < men_removed_share) start = with_men_removed(start, random);
    // Many games share an opening start, so they need more moves to part.
    const std::size_t plies =
        (is_listed ? 0 : plies_from_opening_start) + random.below(max_varying_plies + 1);
    for (std::size_t ply = 0; ply < plies; ++ply) start = after_safe_move(start, random);
    return start;
}

}  // namespace ivory::train
