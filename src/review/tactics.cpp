#include "review/tactics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "chess/rules.hpp"

namespace ivory::review {
namespace {

/// A gain that takes longer than this is no simple reason.
constexpr std::size_t max_gain_plies = 8;

int material_balance(const Position& position, Colour side) {
    int balance = 0;
    for (const PieceType type : all_piece_types)
        balance += piece_value(type) * (position.count({side, type}) - position.count({~side, type}));
    return balance;
}

bool can_win_material(const Position& position) {
    return std::ranges::any_of(legal_moves(position), [&](Move move) {
        return move.is_promotion() ||
               (position.is_capture(move) && play_out_exchange(position, move).value > 0);
    });
}

/// Whether material can be counted after `ply` moves: no exchange or series of checks is under way.
bool is_quiet_at(const Game& line, std::size_t ply) {
    const Position& position = line.positions()[ply];
    if (in_check(position)) return false;
    if (ply == line.moves().size()) return !can_win_material(position);
    return !position.is_noisy(line.moves()[ply]) && !in_check(line.positions()[ply + 1]);
}

/// The captures of a line without the even trades, most valuable first.
struct NetCaptures {
    std::vector<PieceType> won;
    std::vector<PieceType> given;
};

NetCaptures net_captures(const Game& line, std::size_t plies, Colour side) {
    NetCaptures net;
    for (std::size_t ply = 0; ply < plies; ++ply) {
        const Position& position = line.positions()[ply];
        if (const PieceType victim = position.captured_by(line.moves()[ply]); victim != PieceType::none)
            (position.side_to_move() == side ? net.won : net.given).push_back(victim);
    }
    const auto cancel_pairs = [&net](auto key) {
        std::erase_if(net.given, [&](PieceType given) {
            const auto match = std::ranges::find(net.won, key(given), key);
            return match != net.won.end() && (net.won.erase(match), true);
        });
    };
    cancel_pairs([](PieceType type) { return index(type); });
    cancel_pairs([](PieceType type) { return piece_value(type); });  // A bishop for a knight.
    std::ranges::sort(net.won, std::greater{});
    std::ranges::sort(net.given, std::greater{});
    return net;
}

/// `a pawn`, `two pawns` or `the rook and a pawn`, for one or two pieces.
std::string list_pieces(const std::vector<PieceType>& pieces, std::string_view article) {
    const auto one = [article](PieceType type) {
        return fmt::format("{} {}", type == PieceType::pawn ? "a" : article, name_of(type));
    };
    if (pieces.size() == 1) return one(pieces[0]);
    if (pieces[0] == pieces[1]) return fmt::format("two {}s", name_of(pieces[0]));
    return one(pieces[0]) + " and " + one(pieces[1]);
}

std::string describe_captures(const NetCaptures& net) {
    if (net.won.size() > 2 || net.given.size() > 2) return "material";
    if (net.given.empty()) return list_pieces(net.won, "the");
    const bool gave_a_minor_piece =
        net.given.size() == 1 && piece_value(net.given[0]) == piece_value(PieceType::knight);
    if (net.won == std::vector{PieceType::rook} && gave_a_minor_piece) return "the exchange";
    return list_pieces(net.won, "the") + " for " + list_pieces(net.given, "a");
}

bool attacks(const Board& board, Square from, Square target) {
    return attackers(board, target, board[from].colour()).contains(from);
}

/// Whether the piece on `from` attacks `back` through the piece on `front`.
bool x_rays(const Board& board, Square from, Square front, Square back) {
    if (attacks(board, from, back)) return false;
    Board without_front = board;
    without_front[front] = {};
    return attacks(without_front, from, back);
}

/// Whether the piece on `from` attacks the king, a more valuable piece or an undefended one on `target`.
bool threatens(const Board& board, Square from, Square target) {
    const Piece victim = board[target];
    if (!victim.belongs_to(~board[from].colour()) || !attacks(board, from, target)) return false;
    const bool is_worth_more =
        board[from].type() != PieceType::king && piece_value(victim.type()) > piece_value(board[from].type());
    return victim.type() == PieceType::king || is_worth_more || !attackers(board, target, victim.colour());
}

bool outranks(Piece one, Piece other) {
    return one.type() == PieceType::king || piece_value(one.type()) > piece_value(other.type());
}

/// The tactic by which the move before last made the capture at `ply` possible, if it is a simple one.
std::string_view tactic_behind(const Game& line, std::size_t ply) {
    if (ply < 2) return {};
    const Move threat = line.moves()[ply - 2];
    const Move reply = line.moves()[ply - 1];
    const Move capture = line.moves()[ply];
    const Position& position = line.positions()[ply - 1];
    const Board& board = position.board();
    const Square attacker = capture.from();
    const Square victim = capture.to();
    if (threat.is_castling() || reply.to() == victim || !board[victim]) return {};
    const auto any_square = [](auto holds) { return std::ranges::any_of(all_squares, holds); };

    if (attacker != threat.to()) {
        const bool uncovered = attacks(board, attacker, victim) &&
                               x_rays(line.positions()[ply - 2].board(), attacker, threat.from(), victim);
        if (uncovered) return "a discovered attack";
    } else if (attacks(board, attacker, victim)) {
        const Colour side = board[attacker].colour();
        if (attackers(board, position.king(~side), side) - SquareSet{attacker}) return "a discovered check";
        const auto is_second_target = [&](Square other) {
            return other != victim && board[other].type() != PieceType::pawn &&
                   threatens(board, attacker, other);
        };
        if (any_square(is_second_target)) return "a fork";
    } else if (outranks(board[reply.from()], board[victim]) &&
               x_rays(board, attacker, reply.from(), victim)) {
        return "a skewer";
    }

    const auto is_shielded = [&](Square back) {
        if (!board[back].belongs_to(board[victim].colour()) || !outranks(board[back], board[victim]))
            return false;
        return any_square([&](Square from) {
            return board[from].belongs_to(board[attacker].colour()) && outranks(board[back], board[from]) &&
                   x_rays(board, from, victim, back);
        });
    };
    const bool is_pinned = attacks(board, attacker, victim) && any_square(is_shielded);
    return is_pinned && !in_check(position) && board[victim].type() != PieceType::pawn ? "a pin" : "";
}

MaterialGain describe_gain(const Game& line, Colour side, int centipawns, std::size_t plies) {
    const auto is_noisy = [&line](std::size_t ply) {
        return line.positions()[ply].is_noisy(line.moves()[ply]);
    };
    while (!is_noisy(plies - 1)) --plies;
    MaterialGain gain{centipawns, plies, "material", {}};
    const NetCaptures net = net_captures(line, plies, side);
    // A promoted piece is not on the board at the start, so the captures would not add up.
    if (std::ranges::any_of(line.moves().first(plies), &Move::is_promotion)) {
        const Piece queen{side, PieceType::queen};
        gain.by_promotion = line.positions()[plies].count(queen) > line.start().count(queen);
        return gain;
    }
    gain.what = describe_captures(net);
    for (std::size_t ply = 0; ply < plies; ++ply) {
        const Position& position = line.positions()[ply];
        if (position.side_to_move() != side || position.captured_by(line.moves()[ply]) != net.won[0])
            continue;
        gain.tactic = tactic_behind(line, ply);
        break;
    }
    return gain;
}

}  // namespace

std::optional<MaterialGain> material_gain(const Game& line, Colour side) {
    struct Count {
        std::size_t ply;
        int gain;
    };
    std::vector<Count> counts;
    for (std::size_t ply = 1; ply <= line.moves().size(); ++ply) {
        const int gain = material_balance(line.positions()[ply], side) - material_balance(line.start(), side);
        if (is_quiet_at(line, ply)) counts.push_back({ply, gain});
    }
    std::optional<Count> best;
    for (auto count = counts.begin(); count != counts.end() && count->ply <= max_gain_plies; ++count) {
        const auto keeps_it = [&](const Count& later) { return 4 * later.gain >= 3 * count->gain; };
        if (count->gain <= 0 || !std::all_of(count, counts.end(), keeps_it)) continue;
        // The first gain is the simplest to see, so only a much larger one replaces it.
        if (!best || count->gain >= 2 * best->gain) best = *count;
    }
    if (!best) return std::nullopt;
    return describe_gain(line, side, best->gain, best->ply);
}

}  // namespace ivory::review
