#include "review/material_causes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "chess/rules.hpp"
#include "review/material.hpp"
#include "review/tactics.hpp"

namespace ivory::review {
namespace {

constexpr int the_exchange = 175;
/// What a recapture that is only put off accounts for.
constexpr int cost_of_delay = 150;

/// How large a fall in the score so much material accounts for. A pawn explains three, and the exchange any.
int fall_explained_by(int centipawns, const MaterialGain& gain) {
    return (gain.is_only_pawns && centipawns <= 2 * material_value(PieceType::pawn) ? 3 : 4) * centipawns;
}

int centipawns_of(const std::optional<MaterialGain>& gain) { return gain ? gain->centipawns : 0; }

/// Where a knight and a bishop are taken for one of them, the one that is lost is the tactic's victim.
std::string prize_of(const MaterialGain& gain, PieceType victim) {
    const bool is_minor_piece = gain.what == "the knight" || gain.what == "the bishop";
    return is_minor_piece && material_value(victim) == gain.centipawns
               ? fmt::format("the {}", name_of(victim))
               : gain.what;
}

/// `WORDS to a fork`, or the words alone.
std::string with_tactic(const std::string& words, std::string_view preposition, Tactic tactic) {
    return tactic == Tactic::none ? words : fmt::format("{} {} {}", words, preposition, name_of(tactic));
}

/// Whether the line begins with a recapture that makes an even trade of the opponent's last move.
bool completes_trade(const ErrorLines& lines, const Game& line) {
    return !line.moves().empty() && line.moves().front().to() == lines.last_capture &&
           piece_value(lines.last_victim) == piece_value(lines.before().captured_by(line.moves().front()));
}

/// Such a recapture wins nothing, so it must not offset what is lost after it.
std::optional<MaterialGain> loss_in(const ErrorLines& lines, const Game& line) {
    if (!completes_trade(lines, line)) return material_gain(line, ~lines.mover);
    auto loss = material_gain(continued(Game{line.positions()[1]}, line.moves().subspan(1)), ~lines.mover);
    if (loss) ++loss->plies;
    return loss;
}

int material_not_won(const ErrorLines& lines) {
    return centipawns_of(material_gain(lines.better, lines.mover)) -
           centipawns_of(material_gain(lines.played, lines.mover));
}

}  // namespace

int material_lost(const ErrorLines& lines) {
    return centipawns_of(loss_in(lines, lines.played)) - centipawns_of(loss_in(lines, lines.better));
}

PieceType hung_piece(const ErrorLines& lines) {
    if (lines.refutation.moves().empty()) return PieceType::none;
    const Move reply = lines.refutation.moves().front();
    const PieceType victim = lines.after().captured_by(reply);
    const PieceType taken = lines.before().captured_by(lines.move);
    // A queen that is given for a lesser piece is hung all the same.
    const bool is_trade = reply.to() == lines.move.to() && taken > PieceType::pawn &&
                          (victim != PieceType::queen || taken == victim);
    return victim > PieceType::pawn && !is_trade && takes_hanging_piece(lines.after(), reply)
               ? victim
               : PieceType::none;
}

Cause material_loss(const ErrorLines& lines) {
    const auto net_loss = loss_in(lines, lines.played);
    // What the move itself takes may hide what the replies win.
    const auto loss = net_loss ? net_loss : material_gain(lines.refutation, ~lines.mover);
    if (!loss) return {};
    const std::size_t plies = loss->plies - (net_loss ? 1 : 0);
    const auto [tactic, victim] = tactic_in(lines.refutation, plies, loss->is_only_pawns);
    const PieceType hung = loss->is_only_pawns ? PieceType::none : hung_piece(lines);
    const bool names_tactic = tactic != Tactic::none || hung != PieceType::none;

    int worse_by = std::min(loss->centipawns, material_lost(lines) + std::max(0, material_not_won(lines)));
    // A tactic that wins a piece is the point of the line, however the material adds up elsewhere.
    if (std::max(hung, victim) > PieceType::pawn) worse_by = std::max(worse_by, the_exchange);
    if (worse_by <= 0 || (!net_loss && !names_tactic)) return {};
    const int explained = fall_explained_by(worse_by, *loss);

    const bool hung_is_most =
        hung >= victim && material_value(hung) <= loss->centipawns + material_value(PieceType::pawn);
    if (hung != PieceType::none && (tactic == Tactic::none || hung_is_most))
        return {fmt::format("hangs the {}", name_of(hung)), explained, 1, true};
    if (tactic == Tactic::trapped_piece)
        return {fmt::format("gets the {} trapped", name_of(victim)), explained, plies, true};
    if (loss->by_promotion)
        return {with_tactic("lets a pawn promote", "by", tactic), explained, plies, names_tactic};
    const std::string verb = net_loss || !lines.before().is_capture(lines.move) ? "loses " : "gives back ";
    return {with_tactic(verb + prize_of(*loss, victim), "to", tactic), explained, plies, names_tactic};
}

Cause material_missed(const ErrorLines& lines) {
    if (lines.better.moves().empty()) return {};
    const auto gain = material_gain(lines.better, lines.mover);
    const PieceType taken = lines.before().captured_by(lines.better.moves().front());
    const bool takes_back = completes_trade(lines, lines.better);
    const int extra = material_not_won(lines);
    if (!gain || extra <= 0) {
        if (!takes_back || lines.move.to() == lines.last_capture) return {};
        return {fmt::format("takes back the {} at once", name_of(taken)), cost_of_delay, 1};
    }
    const int explained = fall_explained_by(extra, *gain);
    if (gain->by_promotion) return {"gets a new queen", explained, gain->plies};
    if (takes_back) return {fmt::format("takes back the {}", name_of(taken)), explained, 1};
    if (gain->plies == 1 && taken > PieceType::pawn)
        return {fmt::format("takes a free {}", name_of(taken)), explained, 1};
    const auto [tactic, victim] = tactic_in(lines.better, gain->plies, gain->is_only_pawns);
    if (tactic == Tactic::trapped_piece)
        return {fmt::format("traps the {}", name_of(victim)), explained, gain->plies};
    return {with_tactic("wins " + prize_of(*gain, victim), "with", tactic), explained, gain->plies};
}

}  // namespace ivory::review
