#include "review/reasons.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "notation/san.hpp"
#include "review/error_lines.hpp"
#include "review/material_causes.hpp"
#include "review/phase.hpp"
#include "review/positional.hpp"
#include "review/tactics.hpp"

namespace ivory::review {
namespace {

constexpr std::size_t unexplained_plies = 5;

Reason shown_by(const Game& line, std::string words, std::size_t plies) {
    const std::span<const Move> moves = line.moves().first(std::min(plies, line.moves().size()));
    return {std::move(words), line.start(), {moves.begin(), moves.end()}};
}

Reason missed(const ErrorLines& lines, const Cause& cause) {
    const std::string better = notation::to_san(lines.before(), lines.better.moves().front());
    Reason reason = shown_by(lines.better, fmt::format("misses {}, which {}", better, cause.words),
                             cause.plies == 1 ? 0 : cause.plies);
    reason.names_better_move = true;
    return reason;
}

/// `mate in 2 on the back rank` or `mate in 3 by a deflection`, if the line ends in checkmate.
std::optional<std::string> mate_by(const Game& line) {
    const std::size_t plies = line.moves().size();
    if (plies % 2 == 0 || line.ending() != Ending::checkmate) return std::nullopt;
    std::string words = fmt::format("mate in {}", (plies + 1) / 2);
    if (is_back_rank_mate(line.position())) words += " on the back rank";
    const std::string_view tactic = name_of(tactic_in(line, plies, false).tactic);
    return tactic.empty() ? words : fmt::format("{} by {}", words, tactic);
}

std::optional<Reason> allowed_mate(const ErrorLines& lines) {
    if (!lines.score_after.is_mate() || !lines.score_after.is_loss()) return std::nullopt;
    const auto mate = mate_by(lines.refutation);
    const int moves = (-lines.score_after).moves_to_mate();
    const std::size_t plies = lines.refutation.moves().size();
    // The game's own moves, which stand in for a saved review's line, may mate more slowly.
    if (!mate || std::cmp_greater(plies, 2 * moves))
        return shown_by(lines.refutation, fmt::format("allows mate in {}", moves), 0);
    const PieceType hung = plies > 1 ? hung_piece(lines) : PieceType::none;
    const std::string first = hung == PieceType::none ? "" : fmt::format("hangs the {} and ", name_of(hung));
    return shown_by(lines.refutation, first + "allows " + *mate, plies);
}

std::optional<Reason> missed_mate(const ErrorLines& lines) {
    if (!lines.is_mate_missed) return std::nullopt;
    const auto mate = mate_by(lines.better);
    if (!mate)
        return shown_by(lines.better, fmt::format("misses mate in {}", lines.score_before.moves_to_mate()),
                        0);
    Reason reason = shown_by(lines.better, "misses " + *mate, lines.better.moves().size());
    reason.names_better_move = true;
    return reason;
}

std::optional<Reason> allowed_draw(const ErrorLines& lines) {
    const std::size_t plies = lines.refutation.moves().size();
    if (plies > 2 * unexplained_plies || lines.score_before <= Score::draw()) return std::nullopt;
    const auto allows = [&](const std::string& draw) {
        return shown_by(lines.refutation, "allows " + draw, plies);
    };
    switch (continued(lines.history, lines.refutation.moves()).ending()) {
        case Ending::stalemate: return allows("stalemate");
        case Ending::repetition: return allows("a draw by repetition");
        case Ending::fifty_moves: return allows("a draw by the fifty-move rule");
        case Ending::insufficient_material: return allows("a draw by insufficient material");
        default: return std::nullopt;
    }
}

/// Material, unless it is too little.
std::optional<Reason> by_material(const ErrorLines& lines, const Cause& loss, const Cause& gain) {
    if (loss.largest_fall >= lines.fall) return shown_by(lines.refutation, loss.words, loss.plies);
    if (gain.largest_fall >= lines.fall && !loss.names_tactic) return missed(lines, gain);
    if (loss.largest_fall + gain.largest_fall < lines.fall) return std::nullopt;
    Reason both = shown_by(lines.refutation, fmt::format("{}, and {}", loss.words, missed(lines, gain).words),
                           loss.plies);
    both.names_better_move = true;
    return both;
}

/// `won`, `drawn` or `lost`; empty for a score in between.
std::string_view likely_result(Score score) {
    constexpr int drawn = 40;
    constexpr int won = 150;
    const int lead = score.value();
    return lead >= won ? "won" : lead <= -won ? "lost" : std::abs(lead) <= drawn ? "drawn" : "";
}

bool is_pawn_ending(const Position& position) {
    return !position.has_pieces(Colour::white) && !position.has_pieces(Colour::black) && position.men() > 2;
}

/// In an ending, a change of the result is the lesson.
std::optional<Reason> spoiled_ending(const ErrorLines& lines) {
    constexpr std::size_t longest_trade = 7;
    const std::string_view before = likely_result(lines.score_before);
    const std::string_view after = likely_result(lines.score_after);
    if (phase_of(lines.before()) != GamePhase::endgame || after.empty() || after == "won")
        return std::nullopt;
    const std::span<const Position> positions = lines.refutation.positions();
    const auto plies =
        static_cast<std::size_t>(std::ranges::find_if(positions, is_pawn_ending) - positions.begin());
    if (plies < std::min(longest_trade, positions.size()) && !is_pawn_ending(lines.better.position()))
        return shown_by(lines.refutation, fmt::format("trades into a {} pawn ending", after), plies);
    if (before.empty() || before == after) return std::nullopt;
    return shown_by(lines.refutation, fmt::format("turns a {} ending into a {} one", before, after),
                    unexplained_plies);
}

/// The first cause, and a second if it takes that to account for the fall.
Cause joined(std::vector<Cause> causes, int fall) {
    std::erase_if(causes, [](const Cause& cause) { return cause.words.empty(); });
    if (causes.empty()) return {};
    if (causes.size() == 1 || causes[0].largest_fall >= fall) return causes[0];
    return {fmt::format("{} and {}", causes[0].words, causes[1].words),
            causes[0].largest_fall + causes[1].largest_fall, std::max(causes[0].plies, causes[1].plies)};
}

/// The material, which is too little alone, with what the move concedes.
Cause loss_with_position(const ErrorLines& lines, const Cause& material) {
    std::vector<Cause> causes{material};
    for (const Concession& each : concessions(lines.played, lines.better, lines.mover))
        causes.push_back(
            {std::string{each.when_allowed}, each.largest_fall, std::max<std::size_t>(each.plies - 1, 3)});
    return joined(std::move(causes), lines.fall);
}

/// The same for what the better move achieves.
Cause gain_with_position(const ErrorLines& lines, const Cause& material) {
    std::vector<Cause> causes{material};
    for (const Concession& each : concessions(lines.better, lines.played, ~lines.mover))
        causes.push_back(
            {std::string{each.when_achieved}, each.largest_fall, std::max<std::size_t>(each.plies, 3)});
    return joined(std::move(causes), lines.fall);
}

Reason first_reason(const ErrorLines& lines, bool may_name_better) {
    if (!lines.move) return shown_by(lines.refutation, {}, unexplained_plies);
    if (lines.history.ending() == Ending::stalemate) return shown_by(lines.refutation, "gives stalemate", 0);
    if (auto reason = allowed_mate(lines)) return *reason;
    if (auto reason = may_name_better ? missed_mate(lines) : std::nullopt) return *reason;
    Cause loss = material_loss(lines);
    Cause gain = may_name_better ? material_missed(lines) : Cause{};
    if (auto reason = by_material(lines, loss, gain)) return *reason;
    if (auto reason = allowed_draw(lines)) return *reason;
    if (auto reason = spoiled_ending(lines)) return *reason;

    // Without a better line, nothing shows that a weakness could have been avoided.
    if (!lines.better.moves().empty()) {
        loss = loss_with_position(lines, loss);
        if (may_name_better) gain = gain_with_position(lines, gain);
    }
    if (loss.largest_fall >= std::max(lines.fall, gain.largest_fall))
        return shown_by(lines.refutation, loss.words, loss.plies);
    if (gain.largest_fall >= lines.fall) return missed(lines, gain);
    return shown_by(lines.refutation, {}, unexplained_plies);
}

}  // namespace

std::string Reason::text() const {
    if (line.empty()) return words;
    const std::string moves = notation::to_san_line(start, line);
    return words.empty() ? "is met by " + moves : fmt::format("{} ({})", words, moves);
}

Reason reason_for(const Review& review, std::size_t ply) {
    if (!review.saved.empty() && !review.saved[ply].reason.empty()) {
        const std::string& words = review.saved[ply].reason;
        return {words, review.game.positions()[ply], {}, words.find("misses ") != std::string::npos};
    }
    return first_reason({review, ply}, true);
}

Reason refutation_of(const Review& review, std::size_t ply) { return first_reason({review, ply}, false); }

}  // namespace ivory::review
