#include "console/event_printer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <type_traits>
#include <utility>

#include "console/formatting.hpp"
#include "console/scene.hpp"
#include "console/status.hpp"
#include "notation/encoding.hpp"
#include "notation/san.hpp"
#include "review/notes.hpp"
#include "review/people.hpp"
#include "review/text_chart.hpp"
#include "session/movetext.hpp"

namespace ivory::console {
namespace {

template <typename Type, typename... Choices>
constexpr bool is_among = (std::is_same_v<Type, Choices> || ...);

/// As much of a line of moves as fits the width.
std::string shortened(std::string line, int columns) {
    while ((width_of(line) >= columns || line.ends_with('.')) && line.find(' ') != std::string::npos)
        line.resize(line.rfind(' '));
    return line;
}

}  // namespace

EventPrinter::EventPrinter(session::Session& session, Display& display)
    : session_(session),
      display_(display),
      subscription_(session.observe([this](const session::Event& event) { on_event(event); })) {}

void EventPrinter::show_board() {
    outcome_printed_ = session_.phase() == session::Phase::over && !session_.cursor.looking_back();
    if (display_.mode().plain) {
        const std::string line = status_line(session_);
        display_.show_board(plain_board(session_.cursor.board(), session_.cursor.bottom()) +
                            (line.empty() ? "" : "\n" + line));
    } else {
        last_picture_ = terminal_picture();
        display_.show_board(last_picture_);
    }
}

void EventPrinter::refresh(bool even_if_unchanged) {
    if (!display_.mode().pins_board()) return;
    const std::string before = std::exchange(last_picture_, terminal_picture());
    if (even_if_unchanged || last_picture_ != before) display_.repaint_board(last_picture_);
}

void EventPrinter::pick(Square square) {
    picked_ = square;
    picked_in_ = session_.cursor.position();
    if (!square) return;
    if (!display_.mode().plain) show_board();
    const Position& position = session_.cursor.position();
    const std::string moves = fmt::format("The {} on {}: {}", name_of(position[square].type()), square.name(),
                                          moves_text(position, moves_from(position, square)));
    if (display_.mode().plain) {
        display_.say(moves);
    } else {
        display_.remark(moves);
    }
}

template <typename Other>
void EventPrinter::print(const Other& /*event*/) {
    using namespace session;
    if constexpr (is_among<Other, GameStarted, GameLoaded, Undone, Redone>) show_new_position(true);
    if constexpr (is_among<Other, SetupBegan, SetupChanged, SetupEnded, NextStartChanged>)
        show_new_position(false);
    if constexpr (is_among<Other, NotesChanged, SettingsChanged, ThinkingChanged>) refresh();
}

void EventPrinter::on_event(const session::Event& event) {
    std::visit([this](const auto& kind) { this->print(kind); }, event);
}

void EventPrinter::print(const session::MovePlayed& event) {
    std::string headline;
    if (event.by_computer) {
        headline = fmt::format("{} plays {}.", name_of(event.before.side_to_move()),
                               notation::to_san(event.before, event.move));
        if (display_.mode().plain) display_.say(headline);
    }
    show_new_position(true, headline);
}

void EventPrinter::print(const session::GameEnded& event) {
    if (outcome_printed_) return;
    if (display_.mode().plain) display_.say(session::announcement(event.outcome));
    show_new_position(false);
}

void EventPrinter::print(const session::GameAborted& /*event*/) {
    show_new_position(false);
    display_.remark("The game is dropped, unscored.");
}

void EventPrinter::print(const session::DrawOffered& event) {
    if (!session_.play.draw_offer()) return;
    display_.say(
        fmt::format("{} offers a draw. Does {} accept (yes or no)?", name_of(event.by), name_of(~event.by)));
}

void EventPrinter::print(const session::DrawDeclined& event) {
    display_.say(fmt::format("{} declines the draw.", name_of(event.by)));
}

void EventPrinter::print(const session::ViewChanged& event) {
    if (!event.cursor_moved) return refresh();
    show_new_position(true);
    if (session_.retry.active()) return;
    const std::string comment = session::comment_of(session_.tree()[session_.cursor.node()]);
    if (!comment.empty()) display_.say_wrapped('{' + notation::terminal_safe(comment) + '}');
    const std::string choices = variations_line(session_);
    if (!choices.empty()) display_.remark(choices);
}

void EventPrinter::print(const session::MainLineChanged& /*event*/) {
    show_new_position(true);
    display_.remark("The variation is now the main line.");
}

void EventPrinter::print(const session::ThreatFound& event) {
    constexpr std::size_t most_plies = 5;
    const std::span<const Move> line{event.line.moves};
    const bool by_white = event.after_pass.side_to_move() == Colour::white;
    display_.say_wrapped(
        fmt::format("Threat: {} ({} for White)",
                    notation::to_san_line(event.after_pass, line.first(std::min(line.size(), most_plies))),
                    score_text(by_white ? event.line.score : -event.line.score)));
}

void EventPrinter::print(const session::RetryChanged& /*event*/) {
    const std::string praise = std::exchange(praise_, {});
    const auto problem = session_.retry.problem();
    if (!problem) return;
    if (problem->solved) {
        display_.say(fmt::format("The best move is {}.",
                                 notation::to_san(problem->position, session_.cursor.last_move())));
        return display_.remark("Enter goes on.");
    }
    if (!praise.empty() && display_.mode().pins_board()) display_.say(praise);
    const std::string played = notation::to_san_line(problem->position, std::span{&problem->played, 1});
    display_.say_wrapped(fmt::format("Mistake {} of {}: {}{} was played. Find a better move for {}.",
                                     problem->number, problem->total, played, mark_of(problem->verdict),
                                     name_of(problem->position.side_to_move())));
    display_.remark("'retry show' gives the answer, 'retry next' skips it, and 'retry stop' ends.");
}

void EventPrinter::print(const session::AttemptJudged& event) {
    const std::string verdict = review::describe(event.position, event.attempt);
    if (event.attempt.accepted) praise_ = verdict;
    pick(Square{});
    display_.say_wrapped(event.attempt.accepted ? verdict : verdict + " Try again.");
}

void EventPrinter::print(const session::RetryEnded& event) {
    praise_.clear();
    display_.say(event.total == 0 ? fmt::format("{} made no mistake to retry.", name_of(event.side))
                                  : fmt::format("You found a better move for {} of {}'s {} {}.", event.solved,
                                                name_of(event.side), event.total,
                                                event.total == 1 ? "mistake" : "mistakes"));
}

void EventPrinter::print(const session::TaskFailed& event) { display_.refuse(event.reason); }

void EventPrinter::print(const session::HintGiven& event) {
    display_.say(fmt::format("Hint: {}", notation::to_san(event.position, event.move)));
}

void EventPrinter::print(const session::AnalysisUpdated& event) {
    if (!event.asked) return;
    const session::SearchResult& analysis = event.result;
    const search::Report& report = analysis.report;
    const std::string score = score_text(analysis.score_for_white());
    const std::string moves = notation::to_san_line(analysis.position, report.best().moves);
    const std::string finding = fmt::format("depth {:>2} {:>6}", report.best().depth, score);
    if (std::exchange(last_analysis_, finding + moves) != finding + moves) {
        const std::string effort = fmt::format("{:>9} nodes {:>5} ms", report.nodes, report.elapsed.count());
        const std::string line = fmt::format("{} {}  {}", finding, effort, moves);
        const DisplayMode& mode = display_.mode();
        display_.say(mode.plain ? line : shortened(line, mode.size().columns));
        for (const search::Line& other : std::span{report.lines}.subspan(1)) {
            const bool by_white = analysis.position.side_to_move() == Colour::white;
            const std::string row =
                fmt::format("{:>15} {:24}  {}", score_text(by_white ? other.score : -other.score), "",
                            notation::to_san_line(analysis.position, other.moves));
            display_.say(mode.plain ? row : shortened(row, mode.size().columns));
        }
    }
    if (!analysis.finished) return;
    last_analysis_.clear();
    if (const Move best = report.best_move())
        display_.say(
            fmt::format("Best move: {} ({} for White)", notation::to_san(analysis.position, best), score));
}

void EventPrinter::print(const session::ReviewUpdated& event) {
    review_progress_ = event;
    refresh();
    const review::Review* result = session_.analysis.review();
    if (event.done != event.total || result == nullptr || event.for_retry) return;
    using review::Characters;
    for (const std::string& line : list_errors(*result)) display_.say(line);
    const Characters characters = display_.style().has_unicode() ? Characters::unicode : Characters::ascii;
    for (const std::string& line : text_chart(*result, characters)) display_.say(line);
    for (const Colour colour : both_colours) display_.say(summary_of(*result, colour));
    for (const std::string& line : describe_ratings(*result)) display_.say(line);
    display_.remark("The notes are in the game: see 'history', or try the mistakes again with 'retry'.");
}

void EventPrinter::print(const session::TaskOutput& event) { display_.say(event.line); }

void EventPrinter::print(const session::SearchFailed& event) {
    display_.report_error("The search failed", event.reason);
}

void EventPrinter::show_new_position(bool in_plain_output, std::string headline) {
    picked_ = Square{};
    headline_ = std::move(headline);
    if (in_plain_output || !display_.mode().plain) show_board();
}

std::string EventPrinter::terminal_picture() const {
    const Style& style = display_.style();
    const terminal::Size size = display_.mode().size();
    std::string activity;
    if (session_.analysis.reviewing()) {
        const auto [done, total] = std::pair{review_progress_.done, review_progress_.total};
        activity = fmt::format("Reviewing: {}%", done < total ? 100 * done / total : 0);
    } else if (session_.play.thinking() && display_.mode().pins_board()) {
        activity = fmt::format("{} is thinking (Ctrl-C stops it).",
                               name_of(session_.play.position().side_to_move()));
    }
    return picture(scene_of(session_, picked(), style), style, size) +
           footer(session_, headline_, activity, style, size.columns);
}

}  // namespace ivory::console
