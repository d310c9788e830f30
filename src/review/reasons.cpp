#include "review/reasons.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <span>
#include <utility>

#include "chess/rules.hpp"
#include "notation/san.hpp"
#include "review/material.hpp"
#include "review/phase.hpp"
#include "review/positional.hpp"
#include "review/tactics.hpp"

namespace ivory::review {
namespace {

constexpr std::size_t unexplained_plies = 5;
constexpr std::size_t longest_guessed_line = 12;
/// The loss of a piece decides a game, so no fall counts for more than it explains.
constexpr int largest_fall = 700;
constexpr int the_exchange = 175;

Game continued(Game game, std::span<const Move> moves) {
    for (const Move move : moves) game.play(move);
    return game;
}

std::vector<Move> first_moves(const std::vector<Move>& line, std::size_t plies) {
    return {line.begin(), line.begin() + static_cast<std::ptrdiff_t>(std::min(plies, line.size()))};
}

/// The best line from a position. A saved review has one only at an error, and the game's sound moves stand
/// in.
std::vector<Move> line_from(const Review& review, std::size_t position) {
    if (review.saved.empty()) return review.positions[position].best_line;
    std::vector<Move> line;
    for (; position < review.saved.size() && line.size() < longest_guessed_line; ++position) {
        if (review.verdict(position) != Verdict::sound) {
            const std::vector<Move>& better = review.positions[position].best_line;
            line.insert(line.end(), better.begin(), better.end());
            break;
        }
        if (!review.game.moves()[position]) break;
        line.push_back(review.game.moves()[position]);
    }
    return line;
}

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

/// `a fork`, as in "loses the rook to a fork".
std::string_view name_of(Tactic tactic) {
    constexpr std::array names{"",
                               "a fork",
                               "a pin",
                               "a skewer",
                               "a discovered attack",
                               "",
                               "a capture that removes the defender",
                               "a deflection"};
    return names[static_cast<std::size_t>(tactic)];
}

/// `mate in 2 on the back rank` or `mate in 3 by a deflection`, if the line ends in checkmate.
std::optional<std::string> mate_by(const Position& start, const std::vector<Move>& moves) {
    const Game line = continued(Game{start}, moves);
    if (moves.size() % 2 == 0 || line.ending() != Ending::checkmate) return std::nullopt;
    std::string words = fmt::format("mate in {}", (moves.size() + 1) / 2);
    if (is_back_rank_mate(line.position())) words += " on the back rank";
    const std::string_view tactic = name_of(tactic_in(line, moves.size(), false).tactic);
    return tactic.empty() ? words : fmt::format("{} by {}", words, tactic);
}

/// Part of a reason, with the largest fall that it accounts for.
struct Cause {
    std::string words;
    int largest_fall = 0;
    std::size_t plies = 0;  ///< Of the refutation or the better line.
    bool names_tactic = false;
};

/// The move at `ply`, with the line that follows it and the line that the search preferred.
class ErrorLines {
public:
    ErrorLines(const Review& review, std::size_t ply)
        : game_(review.game.recent_at(ply + 1)),
          before_(review.game.positions()[ply]),
          move_(review.game.moves()[ply]),
          previous_(ply > 0 ? review.game.moves()[ply - 1] : Move{}),
          previous_victim_(previous_ ? review.game.positions()[ply - 1].captured_by(previous_)
                                     : PieceType::none),
          mover_(review.mover(ply)),
          score_before_(review.score_for(mover_, ply)),
          score_after_(review.score_for(mover_, ply + 1)),
          fall_(fall_of(review, ply)),
          is_mate_missed_(review.positions[ply].is_mate_missed),
          better_(review.positions[ply].best_line),
          refutation_(line_from(review, ply + 1)),
          better_line_(continued(Game{before_}, better_)),
          played_line_(continued(continued(Game{before_}, {&move_, 1}), refutation_)) {}

    Reason refutation_alone() const { return allowed({}, unexplained_plies); }

    std::optional<Reason> stalemate() const {
        return game_.ending() == Ending::stalemate ? std::optional{allowed("gives stalemate", 0)}
                                                   : std::nullopt;
    }

    std::optional<Reason> allowed_mate() const {
        const auto mate = mate_by(game_.position(), refutation_);
        if (!score_after_.is_mate() || !score_after_.is_loss()) return std::nullopt;
        if (!mate)
            return allowed(fmt::format("allows mate in {}", (score_after_.plies_to_mate() + 1) / 2), 0);
        const bool hangs = refutation_.size() > 1 && hung_piece() != PieceType::none;
        return allowed(hangs ? fmt::format("hangs the {} and allows {}", name_of(hung_piece()), *mate)
                             : "allows " + *mate,
                       refutation_.size());
    }

    std::optional<Reason> missed_mate() const {
        if (!is_mate_missed_) return std::nullopt;
        if (const auto mate = mate_by(before_, better_))
            return Reason{"misses " + *mate, before_, better_, true};
        return Reason{fmt::format("misses mate in {}", score_before_.moves_to_mate()), before_, {}};
    }

    std::optional<Reason> allowed_draw() const {
        if (refutation_.size() > 2 * unexplained_plies || score_before_ <= Score::draw()) return std::nullopt;
        switch (continued(game_, refutation_).ending()) {
            case Ending::stalemate: return allowed("allows stalemate", refutation_.size());
            case Ending::repetition: return allowed("allows a draw by repetition", refutation_.size());
            case Ending::fifty_moves:
                return allowed("allows a draw by the fifty-move rule", refutation_.size());
            case Ending::insufficient_material:
                return allowed("allows a draw by insufficient material", refutation_.size());
            default: return std::nullopt;
        }
    }

    /// Material, unless it is too little.
    std::optional<Reason> by_material(bool may_name_better) const {
        const Cause loss = material_loss();
        const Cause gain = may_name_better ? material_missed() : Cause{};
        if (loss.largest_fall >= fall_) return allowed(loss.words, loss.plies);
        if (gain.largest_fall >= fall_ && !loss.names_tactic) return missed(gain);
        if (loss.largest_fall + gain.largest_fall < fall_ || gain.words.empty()) return std::nullopt;
        Reason both = allowed(fmt::format("{}, and {}", loss.words, missed(gain).words), loss.plies);
        both.names_better_move = true;
        return both;
    }

    /// In an ending, a change of the result is the lesson.
    std::optional<Reason> spoiled_ending() const {
        constexpr int drawn = 40;
        constexpr int won = 150;
        const auto result = [](Score score) {
            const int lead = score.value();
            return lead >= won ? "won" : lead <= -won ? "lost" : std::abs(lead) <= drawn ? "drawn" : "";
        };
        const std::string_view before = result(score_before_);
        const std::string_view after = result(score_after_);
        if (phase_of(before_) != GamePhase::endgame || after.empty()) return std::nullopt;
        const auto start =
            played_line_.positions().first(std::min<std::size_t>(8, played_line_.positions().size()));
        const auto pawn_ending = std::ranges::find_if_not(start, has_pieces);
        if (pawn_ending != start.begin() && pawn_ending != start.end() && after != "won" &&
            has_pieces(better_line_.position()))
            return allowed(fmt::format("trades into a {} pawn ending", after),
                           pawn_ending - start.begin() - 1);
        if (before.empty() || before == after) return std::nullopt;
        return allowed(fmt::format("turns a {} ending into a {} one", before, after), unexplained_plies);
    }

    /// What the move concedes or fails to achieve, together with any material that is too little alone.
    std::optional<Reason> by_position(bool may_name_better) const {
        if (better_.empty()) return std::nullopt;
        std::vector<Cause> conceded;
        for (const Concession& each : concessions(played_line_, better_line_, mover_))
            conceded.push_back({std::string{each.when_allowed}, each.largest_fall,
                                std::max<std::size_t>(each.plies - 1, 3)});
        std::vector<Cause> achieved;
        for (const Concession& each : concessions(better_line_, played_line_, ~mover_))
            achieved.push_back(
                {std::string{each.when_achieved}, each.largest_fall, std::max<std::size_t>(each.plies, 3)});
        const Cause loss = joined(material_loss(), conceded);
        const Cause gain = may_name_better ? joined(material_missed(), achieved) : Cause{};
        if (loss.largest_fall >= fall_ && loss.largest_fall >= gain.largest_fall)
            return allowed(loss.words, loss.plies);
        if (gain.largest_fall >= fall_) return missed(gain);
        return std::nullopt;
    }

    int material_lost() const {
        const auto lost_in = [this](const Game& line) {
            const auto loss = material_gain(without_trade(line), ~mover_);
            return loss ? loss->centipawns : 0;
        };
        return lost_in(played_line_) - lost_in(better_line_);
    }

private:
    static int fall_of(const Review& review, std::size_t ply) {
        const auto capped = [&](std::size_t position) {
            const double factor = review.scale == Scale::lichess ? lichess_centipawn_factor : 1;
            const int lead = static_cast<int>(review.score_for(review.mover(ply), position).value() / factor);
            return std::clamp(lead, -600, 600);
        };
        return std::clamp(capped(ply) - capped(ply + 1), 1, largest_fall);
    }

    static bool has_pieces(const Position& position) {
        return position.has_pieces(Colour::white) || position.has_pieces(Colour::black);
    }

    /// The first cause, and a second if it takes that to account for the fall.
    Cause joined(const Cause& material, std::vector<Cause> causes) const {
        if (!material.words.empty()) causes.insert(causes.begin(), material);
        if (causes.empty()) return {};
        if (causes.size() == 1 || causes[0].largest_fall >= fall_) return causes[0];
        return {fmt::format("{} and {}", causes[0].words, causes[1].words),
                causes[0].largest_fall + causes[1].largest_fall, std::max(causes[0].plies, causes[1].plies)};
    }

    /// The undefended piece that the reply takes, unless that only answers the capture of a piece.
    PieceType hung_piece() const {
        if (refutation_.empty() || !takes_hanging_piece(game_.position(), refutation_.front()))
            return PieceType::none;
        const PieceType victim = game_.position().captured_by(refutation_.front());
        const bool is_recapture =
            refutation_.front().to() == move_.to() && before_.captured_by(move_) > PieceType::pawn;
        const bool is_trade =
            is_recapture && (victim != PieceType::queen || before_.captured_by(move_) == victim);
        return victim > PieceType::pawn && !is_trade ? victim : PieceType::none;
    }

    Cause material_loss() const {
        const Game line = without_trade(played_line_);
        const Game replies = continued(Game{game_.position()}, refutation_);
        const auto net_loss = material_gain(line, ~mover_);
        // What the move itself takes may hide what the replies win.
        const auto loss = net_loss ? net_loss : material_gain(replies, ~mover_);
        if (!loss) return {};
        const int worse_by =
            std::min(loss->centipawns, std::max(material_lost(), material_lost() + material_not_won()));
        const std::size_t plies =
            net_loss ? loss->plies + refutation_.size() - line.moves().size() : loss->plies;
        const FoundTactic found = tactic_in(replies, plies, loss->is_only_pawns);
        const Tactic tactic = found.tactic;
        const PieceType hung = hung_piece();
        const bool wins_piece = std::max(hung, found.victim) > PieceType::pawn;
        const auto cause = [&](std::string words, bool names_tactic) {
            // A tactic that wins a piece is the point of the line, however the material adds up elsewhere.
            const int counted = names_tactic && wins_piece ? std::max(worse_by, the_exchange) : worse_by;
            if (counted <= 0) return Cause{};
            return Cause{std::move(words), fall_explained_by(counted, *loss), plies, names_tactic};
        };
        const bool hung_is_most = hung >= found.victim &&
                                  material_value(hung) <= loss->centipawns + material_value(PieceType::pawn);
        if (hung != PieceType::none && !loss->is_only_pawns && (tactic == Tactic::none || hung_is_most))
            return cause(fmt::format("hangs the {}", name_of(hung)), true);
        if (tactic == Tactic::trapped_piece)
            return cause(fmt::format("gets the {} trapped", name_of(found.victim)), true);
        const std::string words = loss->by_promotion
                                      ? "lets a pawn promote"
                                      : (net_loss ? "loses " : "gives back ") + prize_of(*loss, found.victim);
        if (tactic == Tactic::none) return net_loss ? cause(words, false) : Cause{};
        return cause(fmt::format("{} {} {}", words, loss->by_promotion ? "by" : "to", name_of(tactic)), true);
    }

    int material_not_won() const {
        return centipawns_of(material_gain(better_line_, mover_)) -
               centipawns_of(material_gain(played_line_, mover_));
    }

    Cause material_missed() const {
        const auto gain = material_gain(better_line_, mover_);
        const int extra = material_not_won();
        if (extra <= 0) {
            if (!completes_trade(better_line_) || move_.to() == previous_.to()) return {};
            return {fmt::format("takes back the {} at once", name_of(before_.captured_by(better_.front()))),
                    150, 1};
        }
        const auto cause = [&](std::string words, std::size_t plies) {
            return Cause{std::move(words), fall_explained_by(extra, *gain), plies};
        };
        const PieceType taken = before_.captured_by(better_.front());
        if (gain->by_promotion) return cause("gets a new queen", gain->plies);
        if (completes_trade(better_line_)) return cause(fmt::format("takes back the {}", name_of(taken)), 1);
        if (gain->plies == 1 && taken > PieceType::pawn)
            return cause(fmt::format("takes a free {}", name_of(taken)), 1);
        const auto [tactic, victim] = tactic_in(better_line_, gain->plies, gain->is_only_pawns);
        if (tactic == Tactic::trapped_piece)
            return cause(fmt::format("traps the {}", name_of(victim)), gain->plies);
        return cause(fmt::format("wins {}{}{}", prize_of(*gain, victim),
                                 tactic == Tactic::none ? "" : " with ", name_of(tactic)),
                     gain->plies);
    }

    Reason allowed(std::string words, std::size_t plies) const {
        return {std::move(words), game_.position(), first_moves(refutation_, plies)};
    }

    Reason missed(const Cause& cause) const {
        return {fmt::format("misses {}, which {}", notation::to_san(before_, better_.front()), cause.words),
                before_, first_moves(better_, cause.plies == 1 ? 0 : cause.plies), true};
    }

    /// Whether the line begins with a recapture that makes an even trade of the opponent's last move.
    bool completes_trade(const Game& line) const {
        if (previous_victim_ == PieceType::none || line.moves().empty()) return false;
        const Move reply = line.moves().front();
        return previous_.to() == reply.to() &&
               piece_value(previous_victim_) == piece_value(before_.captured_by(reply));
    }

    /// Such a recapture wins nothing, so it must not offset what is lost after it.
    Game without_trade(const Game& line) const {
        return completes_trade(line) ? continued(Game{line.positions()[1]}, line.moves().subspan(1)) : line;
    }

    Game game_;  ///< Up to and including the move.
    Position before_;
    Move move_;
    Move previous_;
    PieceType previous_victim_;
    Colour mover_;
    Score score_before_;
    Score score_after_;
    int fall_;  ///< In centipawns.
    bool is_mate_missed_;
    std::vector<Move> better_;
    std::vector<Move> refutation_;
    Game better_line_;
    Game played_line_;
};

Reason first_reason(const ErrorLines& lines, bool may_name_better) {
    if (auto reason = lines.stalemate()) return *reason;
    if (auto reason = lines.allowed_mate()) return *reason;
    if (auto reason = may_name_better ? lines.missed_mate() : std::nullopt) return *reason;
    if (auto reason = lines.by_material(may_name_better)) return *reason;
    if (auto reason = lines.allowed_draw()) return *reason;
    if (auto reason = lines.spoiled_ending()) return *reason;
    if (auto reason = lines.by_position(may_name_better)) return *reason;
    return lines.refutation_alone();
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

int material_lost(const Review& review, std::size_t ply) { return ErrorLines{review, ply}.material_lost(); }

}  // namespace ivory::review
