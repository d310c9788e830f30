#include "window/status.hpp"

#include <algorithm>
#include <span>

#include "chess/rules.hpp"
#include "notation/encoding.hpp"
#include "notation/san.hpp"
#include "review/retry.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

using session::Outcome;

QString side_name(Colour colour) { return to_qstring(name_of(colour)); }

QString cause_of(const Outcome& outcome) {
    if (outcome.cause == Outcome::Cause::recorded) return "As the file records it.";
    if (outcome.cause == Outcome::Cause::resignation)
        return side_name(~outcome.winner.value()) + " resigned.";
    return to_qstring(session::announcement(outcome));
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
        return {heading, "A move here starts a variation. End returns to the game."};
    if (const auto offer = session.play.draw_offer())
        return {heading, side_name(*offer) + " offers a draw. A move declines it."};
    return {heading, in_check(session.play.position()) ? mover + " is in check." : ""};
}

Status retry_status(const session::Session& session, const session::RetryProblem& problem) {
    const QString heading = QString{"Mistake %1 of %2"}.arg(problem.number).arg(problem.total);
    const auto& attempt = session.retry.attempt();
    const auto numbered = [&problem](Move move) {
        return to_qstring(notation::to_san_line(problem.position, {&move, 1}));
    };
    if (problem.solved && !(attempt && attempt->accepted)) {
        const review::Review& review = *session.analysis.review();
        const std::size_t ply = review.mistakes(problem.position.side_to_move()).at(problem.number - 1);
        return {heading, numbered(review.positions[ply].best_line.front()) + " was best."};
    }
    if (!problem.solved && !session.retry.awaits_move())
        return {heading, "You have left the position. T returns to it."};
    if (attempt)
        return {heading, to_qstring(describe(problem.position, *attempt)) +
                             (problem.solved ? "" : " Try another move.")};
    return {heading, QString{"%1%2 was played. Find a better move for %3."}.arg(
                         numbered(problem.played), to_qstring(mark_of(problem.verdict)),
                         side_name(problem.position.side_to_move()))};
}

}  // namespace

Status status_of(const session::Session& session) {
    if (session.phase() == session::Phase::setting_up)
        return {"Set up a position", "Choose a piece and click squares. A right click empties one."};
    if (session.phase() == session::Phase::idle)
        return {side_name(session.play.position().side_to_move()) + " to begin",
                "Move a piece to play against Ivory, or choose a new game."};
    if (const auto problem = session.retry.problem()) return retry_status(session, *problem);
    const auto outcome = session.play.outcome();
    Status status = outcome ? final_status(*outcome) : running_status(session);
    if (outcome && session.cursor.looking_back()) status.detail = "A move here starts a variation.";
    if (session.cursor.in_variation()) status.detail = "This is a variation. End returns to the game.";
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

QString player_name(const session::Session& session, Colour colour) {
    if (!session.shows_game()) return side_name(colour);
    if (const auto& strength = session.play.seats()[colour].computer)
        return strength->elo ? QString{"Ivory, Elo %1"}.arg(*strength->elo)
                             : QString{"Ivory, level %1"}.arg(strength->level);
    const std::string name = notation::terminal_safe(session.document.tag(name_of(colour)));
    const bool tells_apart = !name.empty() && name != "?" && name != session.document.tag(name_of(~colour));
    return tells_apart ? to_qstring(name) : side_name(colour);
}

QString opening_of(const session::Session& session) {
    const formats::Opening* opening = session.cursor.opening();
    return opening != nullptr ? to_qstring(opening->text()) : QString{};
}

QString threat_text(const session::ThreatFound& threat) {
    constexpr std::size_t plies = 3;
    const std::span<const Move> line = threat.line.moves;
    return "The threat is " +
           to_qstring(notation::to_san_line(threat.after_pass, line.first(std::min(plies, line.size())))) +
           '.';
}

QString retry_summary(const session::RetryEnded& retry) {
    if (retry.total == 0) return side_name(retry.side) + " made no mistake or blunder.";
    return QString{"You found a better move for %1 of %2."}.arg(retry.solved).arg(retry.total);
}

}  // namespace ivory::window
