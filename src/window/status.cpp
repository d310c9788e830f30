#include "window/status.hpp"

#include <QStringList>
#include <algorithm>

#include "chess/rules.hpp"
#include "formats/game_record.hpp"
#include "notation/encoding.hpp"
#include "notation/san.hpp"
#include "review/review.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

using session::Outcome;

QString side_name(Colour colour) { return to_qstring(name_of(colour)); }

QString cause_of(const Outcome& outcome) {
    const QString loser = side_name(~outcome.winner.value_or(Colour::white));
    switch (outcome.cause) {
        case Outcome::Cause::checkmate: return "Checkmate.";
        case Outcome::Cause::stalemate: return "Stalemate.";
        case Outcome::Cause::repetition: return "The same position for the third time.";
        case Outcome::Cause::fifty_moves: return "Fifty moves without a capture or a pawn's move.";
        case Outcome::Cause::insufficient_material: return "Too few men are left for a mate.";
        case Outcome::Cause::resignation: return loser + " resigned.";
        case Outcome::Cause::agreement: return "By agreement.";
        case Outcome::Cause::flag:
            return outcome.winner ? loser + " ran out of time." : "Time ran out against a bare king.";
        case Outcome::Cause::flag_insufficient_material:
            return "Time ran out, but the other side could never mate.";
        case Outcome::Cause::recorded: break;
    }
    return "As the file records it.";
}

Status final_status(const Outcome& outcome) {
    if (!outcome.winner) return {"Draw  ½–½", cause_of(outcome)};
    const char* result = outcome.winner == Colour::white ? " wins  1–0" : " wins  0–1";
    return {side_name(*outcome.winner) + result, cause_of(outcome)};
}

Status running_status(const session::Session& session) {
    const QString mover = side_name(session.play.position().side_to_move());
    const QString heading = mover + (session.play.thinking() ? " is thinking…" : " to move");
    if (session.cursor.looking_back())
        return {heading, "This is an earlier position. Click the board to return."};
    if (const auto offer = session.play.draw_offer())
        return {heading, side_name(*offer) + " offers a draw. A move declines it."};
    return {heading, in_check(session.play.position()) ? mover + " is in check." : ""};
}

/// The review's comment on the move on view; empty if it is no error.
QString error_on_view(const session::Session& session) {
    const review::Review* review = session.analysis.review();
    const auto ply = static_cast<std::size_t>(session.cursor.ply());
    if (review == nullptr || ply == 0 || ply >= review->positions.size()) return {};
    const review::Verdict verdict = review->verdict(ply - 1);
    const std::vector<Move>& better = review->positions[ply - 1].best_line;
    if (verdict == review::Verdict::sound || better.empty()) return {};
    return to_sentence(name_of(verdict)) + ' ' +
           to_qstring(notation::to_san(review->game.positions()[ply - 1], better.front())) + " was best.";
}

}  // namespace

Status status_of(const session::Session& session) {
    if (session.phase() == session::Phase::setting_up)
        return {"Set up a position", "Choose a piece and click squares. A right click empties one."};
    if (session.phase() == session::Phase::idle)
        return {side_name(session.play.position().side_to_move()) + " to begin",
                "Move a piece to play against Ivory, or choose a new game."};
    const auto outcome = session.play.outcome();
    Status status = outcome ? final_status(*outcome) : running_status(session);
    if (const QString fault = error_on_view(session); !fault.isEmpty()) status.detail = fault;
    return status;
}

QString title_of(const session::Session& session) {
    const auto file = session.document.file();
    if (!file) return "Ivory";
    return to_qstring(file->filename().string()) + (session.document.unsaved() ? "*" : "") + " – Ivory";
}

QString score_of(const session::Session& session) {
    const session::MatchScore tally = session.play.score();
    return QString{"Score: White %1, Black %2"}.arg(to_qstring(tally.text(Colour::white)),
                                                    to_qstring(tally.text(Colour::black)));
}

QString player_name(const Controller& controller, Colour colour) {
    const session::Session& session = controller.session();
    if (!session.shows_game()) return side_name(colour);
    if (const auto& strength = session.play.seats()[colour].computer)
        return strength->elo ? QString{"Ivory, Elo %1"}.arg(*strength->elo)
                             : QString{"Ivory, level %1"}.arg(strength->level);
    const std::string name = notation::terminal_safe(controller.record().tag(name_of(colour)));
    const bool tells_apart =
        !name.empty() && name != "?" && name != controller.record().tag(name_of(~colour));
    return tells_apart ? to_qstring(name) : side_name(colour);
}

bool has_comments(const formats::GameRecord& record) {
    const formats::Variation& line = record.main_line;
    const auto is_commented = [](const formats::Ply& ply) { return !ply.comments.empty(); };
    return !line.comments.empty() || std::ranges::any_of(line.plies, is_commented);
}

QString comment_on_view(const Controller& controller) {
    const formats::Variation& line = controller.record().main_line;
    const auto ply = static_cast<std::size_t>(controller.session().cursor.ply());
    if (ply > line.plies.size()) return {};
    QStringList comments;
    for (const std::string& comment : ply == 0 ? line.comments : line.plies[ply - 1].comments)
        comments << to_qstring(comment).simplified();
    return comments.join('\n').trimmed();
}

}  // namespace ivory::window
