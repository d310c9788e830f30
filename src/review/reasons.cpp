#include "review/reasons.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "chess/rules.hpp"
#include "notation/san.hpp"
#include "review/tactics.hpp"

namespace ivory::review {
namespace {

constexpr std::size_t unexplained_plies = 5;

Game continued(Game game, std::span<const Move> moves) {
    for (const Move move : moves) game.play(move);
    return game;
}

std::vector<Move> first_moves(const std::vector<Move>& line, std::size_t plies) {
    return {line.begin(), line.begin() + static_cast<std::ptrdiff_t>(std::min(plies, line.size()))};
}

/// `mate in 2` if the line ends in checkmate.
std::optional<std::string> mate_by(const Position& start, const std::vector<Move>& line) {
    if (line.size() % 2 == 0 || continued(Game{start}, line).ending() != Ending::checkmate)
        return std::nullopt;
    return fmt::format("mate in {}", (line.size() + 1) / 2);
}

/// Material explains a move if the other line does not win or lose as much, and it is a fair part of the
/// fall in the score.
bool explains(const MaterialGain& gain, const std::optional<MaterialGain>& in_other_line, int fall) {
    constexpr int largest_fall = 1000;
    const int extra = gain.centipawns - (in_other_line ? in_other_line->centipawns : 0);
    return extra > 0 && 4 * extra >= std::min(fall, largest_fall);
}

/// The move at `ply`, with the line that follows it and the line that the search preferred.
class ErrorLines {
public:
    ErrorLines(const Review& review, std::size_t ply)
        : game_(review.game.recent_at(ply + 1)),
          before_(review.game.positions()[ply]),
          mover_(review.mover(ply)),
          score_before_(review.score_for(mover_, ply)),
          score_after_(review.score_for(mover_, ply + 1)),
          better_(review.positions[ply].best_line),
          refutation_(review.positions[ply + 1].best_line),
          better_line_(continued(Game{before_}, better_)),
          played_line_(continued(continued(Game{before_}, game_.moves().last(1)), refutation_)) {}

    Reason refutation_alone() const { return allowed({}, unexplained_plies); }

    std::optional<Reason> allowed_mate() const {
        const auto mate = mate_by(game_.position(), refutation_);
        if (!mate || !score_after_.is_mate()) return std::nullopt;
        return allowed("allows " + *mate, refutation_.size());
    }

    std::optional<Reason> missed_mate() const {
        const auto mate = mate_by(before_, better_);
        if (!mate || !score_before_.is_mate()) return std::nullopt;
        return Reason{"misses " + *mate, before_, better_, true};
    }

    std::optional<Reason> allowed_draw() const {
        if (game_.ending() == Ending::stalemate) return allowed("gives stalemate", 0);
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

    std::optional<Reason> lost_material() const {
        const Game line = without_trade(played_line_);
        const auto loss = material_gain(line, ~mover_);
        if (!loss || !explains(*loss, material_gain(without_trade(better_line_), ~mover_),
                               score_before_ - score_after_))
            return std::nullopt;
        const std::size_t plies = loss->plies + refutation_.size() - line.moves().size();
        if (loss->by_promotion) return allowed("lets a pawn promote", plies);
        return allowed(
            fmt::format("loses {}{}{}", loss->what, loss->tactic.empty() ? "" : " to ", loss->tactic), plies);
    }

    std::optional<Reason> missed_material() const {
        const auto gain = material_gain(better_line_, mover_);
        if (!gain || !explains(*gain, material_gain(played_line_, mover_), score_before_ - score_after_))
            return std::nullopt;
        const auto missed = [this](const std::string& effect, std::size_t plies) {
            return Reason{
                fmt::format("misses {}, which {}", notation::to_san(before_, better_.front()), effect),
                before_, first_moves(better_, plies == 1 ? 0 : plies), true};
        };
        if (gain->by_promotion) return missed("gets a new queen", gain->plies);
        if (completes_trade(better_line_))
            return missed(fmt::format("takes back the {}", name_of(before_.captured_by(better_.front()))), 1);
        return missed(
            fmt::format("wins {}{}{}", gain->what, gain->tactic.empty() ? "" : " with ", gain->tactic),
            gain->plies);
    }

private:
    Reason allowed(std::string words, std::size_t plies) const {
        return {std::move(words), game_.position(), first_moves(refutation_, plies)};
    }

    /// Whether the line begins with a recapture that makes an even trade of the opponent's last move.
    bool completes_trade(const Game& line) const {
        if (game_.moves().size() < 2 || line.moves().empty()) return false;
        const std::size_t previous = game_.moves().size() - 2;
        const Move capture = game_.moves()[previous];
        const Move reply = line.moves().front();
        return capture && capture.to() == reply.to() &&
               piece_value(game_.positions()[previous].captured_by(capture)) ==
                   piece_value(before_.captured_by(reply)) &&
               before_.is_capture(reply);
    }

    /// Such a recapture wins nothing, so it must not offset what is lost after it.
    Game without_trade(const Game& line) const {
        return completes_trade(line) ? continued(Game{line.positions()[1]}, line.moves().subspan(1)) : line;
    }

    Game game_;  ///< Up to and including the move.
    Position before_;
    Colour mover_;
    Score score_before_;
    Score score_after_;
    std::vector<Move> better_;
    std::vector<Move> refutation_;
    Game better_line_;
    Game played_line_;
};

}  // namespace

std::string Reason::text() const {
    if (line.empty()) return words;
    const std::string moves = notation::to_san_line(start, line);
    return words.empty() ? "is met by " + moves : fmt::format("{} ({})", words, moves);
}

Reason reason_for(const Review& review, std::size_t ply) {
    const ErrorLines lines{review, ply};
    for (const auto& reason : {lines.allowed_mate(), lines.lost_material(), lines.allowed_draw(),
                               lines.missed_mate(), lines.missed_material()})
        if (reason) return *reason;
    return lines.refutation_alone();
}

Reason refutation_of(const Review& review, std::size_t ply) {
    const ErrorLines lines{review, ply};
    for (const auto& reason : {lines.allowed_mate(), lines.lost_material(), lines.allowed_draw()})
        if (reason) return *reason;
    return lines.refutation_alone();
}

}  // namespace ivory::review
