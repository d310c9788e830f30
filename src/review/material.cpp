#include "review/material.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <string_view>
#include <vector>

#include "chess/rules.hpp"

namespace ivory::review {
namespace {

/// A gain that takes longer than this is no simple reason.
constexpr std::size_t max_gain_plies = 11;
/// A gain must last this long. What happens later in a short search's line is too unsure to count.
constexpr std::size_t lasting_plies = 4;

int material_balance(const Position& position, Colour side) {
    int balance = 0;
    for (const PieceType type : all_piece_types)
        balance += material_value(type) * (position.count({side, type}) - position.count({~side, type}));
    return balance;
}

bool can_win_material(const Position& position) {
    return std::ranges::any_of(legal_moves(position), [&](Move move) {
        return move.is_promotion() ||
               (position.is_capture(move) && play_out_exchange(position, move).value > 0);
    });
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

MaterialGain describe_gain(const Game& line, Colour side, int centipawns, std::size_t plies) {
    const auto is_noisy = [&line](std::size_t ply) {
        return line.positions()[ply].is_noisy(line.moves()[ply]);
    };
    while (!is_noisy(plies - 1)) --plies;
    MaterialGain gain{centipawns, plies, "material"};
    const NetCaptures net = net_captures(line, plies, side);
    // A promoted piece is not on the board at the start, so the captures would not add up.
    if (std::ranges::any_of(line.moves().first(plies), &Move::is_promotion)) {
        const Piece queen{side, PieceType::queen};
        gain.by_promotion = line.positions()[plies].count(queen) > line.start().count(queen);
        return gain;
    }
    gain.what = describe_captures(net);
    gain.is_only_pawns = net.won.front() == PieceType::pawn;
    return gain;
}

}  // namespace

int material_value(PieceType type) { return std::array{0, 100, 325, 325, 500, 975, 0}[index(type)]; }

bool is_quiet_at(const Game& line, std::size_t ply) {
    const Position& position = line.positions()[ply];
    if (in_check(position)) return false;
    if (ply == line.moves().size()) return !can_win_material(position);
    return !position.is_noisy(line.moves()[ply]) && !in_check(line.positions()[ply + 1]);
}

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
        const auto keeps_it = [&](const Count& later) {
            return later.ply > count->ply + lasting_plies || 2 * later.gain >= count->gain;
        };
        if (count->gain < material_value(PieceType::pawn) || !std::all_of(count, counts.end(), keeps_it))
            continue;
        // The first gain is the simplest to see, so a much larger one only replaces less than a piece.
        if (!best || (count->gain >= 2 * best->gain && best->gain < material_value(PieceType::knight)))
            best = *count;
    }
    if (!best) return std::nullopt;
    return describe_gain(line, side, best->gain, best->ply);
}

}  // namespace ivory::review
