#include "window/status.hpp"

#include <string>

#include "chess/rules.hpp"
#include "notation/encoding.hpp"
#include "session/wording.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

using session::Outcome;
using session::State;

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

Status running_status(const State& state, bool thinking) {
    const QString mover = side_name(state.position().side_to_move());
    if (legal_moves(state.position()).empty())
        return {mover + (in_check(state.position()) ? " is mated" : " is stalemated"), ""};
    const QString heading = mover + (thinking && !state.looking_back() ? " is thinking…" : " to move");
    if (state.looking_back()) return {heading, "A move here starts a variation. End returns to the game."};
    if (state.phase() == session::Phase::studying)
        return {heading, "A study: move for both sides, and add notes."};
    if (state.draw_offer)
        return {heading, side_name(*state.draw_offer) + " offers a draw. A move declines it."};
    return {heading, in_check(state.position()) ? mover + " is in check." : ""};
}

Status drill_status(const State& state) {
    const bool has_left = state.drill.is_open() && !state.awaits_attempt();
    return {to_qstring(heading_of(state.drill)),
            has_left ? "You have left the position. T returns to it." : to_qstring(describe_problem(state))};
}

}  // namespace

Status status_of(const session::Session& session) {
    const State& state = session.state();
    if (!session.activity().empty()) return {"One moment", to_qstring(session.activity())};
    if (state.draft)
        return {"Set up a position", "Choose a piece and click squares. A right click empties one."};
    if (!state.shows_game())
        return {side_name(state.position().side_to_move()) + " to begin",
                session.offers_resume() ? "Resume your last game, or move a piece to start a new one."
                                        : "Move a piece to play against Ivory, or choose a new game."};
    if (state.drill.active()) return drill_status(state);
    const bool shows_end = state.outcome() && !state.looking_back();
    Status status = shows_end ? final_status(*state.outcome()) : running_status(state, session.thinking());
    if (state.in_variation()) status.detail = "This is a variation. End returns to the game.";
    if (const auto percent = session.review_progress())
        status.detail = QString{"Reviewing… %1%"}.arg(*percent);
    return status;
}

QString title_of(const State& state) {
    if (!state.file) return "Ivory";
    return to_qstring(state.file->filename().string()) + (state.unsaved() ? "*" : "") + " – Ivory";
}

QString footer_of(const State& state) {
    if (state.shows_game() && state.origin == session::Origin::loaded) {
        QStringList facts;
        for (const std::string_view tag : {"Event", "Date"}) {
            const QString value = to_qstring(notation::terminal_safe(state.tree.tag(tag))).remove(".??");
            if (!value.isEmpty() && !value.startsWith('?')) facts << value;
        }
        if (state.outcome()) facts << to_qstring(to_text(state.tree.result()));
        if (!facts.isEmpty()) return facts.join(", ");
    }
    return QString{"Score: White %1, Black %2"}.arg(to_qstring(state.score().text(Colour::white)),
                                                    to_qstring(state.score().text(Colour::black)));
}

QString player_name(const State& state, Colour colour) {
    if (!state.shows_game()) return side_name(colour);
    if (const auto& strength = state.seats[colour].computer)
        return strength->elo ? QString{"Ivory, Elo %1"}.arg(*strength->elo)
                             : QString{"Ivory, level %1"}.arg(strength->level);
    const std::string name = human_name(state, colour);
    const auto rating = state.tree.rating(colour);
    const bool adds_rating = rating && !name.ends_with(std::to_string(*rating));
    return (name.empty() ? side_name(colour) : to_qstring(name)) +
           (adds_rating ? QString{" (%1)"}.arg(*rating) : "");
}

}  // namespace ivory::window
