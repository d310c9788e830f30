#include "console/event_printer.hpp"

#include <fmt/format.h>

#include <type_traits>
#include <utility>

#include "chess/rules.hpp"
#include "console/formatting.hpp"
#include "console/scene.hpp"
#include "notation/san.hpp"
#include "review/notes.hpp"
#include "review/text_chart.hpp"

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
    outcome_printed_ = session_.phase() == session::Phase::over;
    if (display_.mode().plain) {
        const std::string line = status();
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
    if (!square) return;
    if (!display_.mode().plain) show_board();
    const Position& position = session_.play.position();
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
    if constexpr (is_among<Other, ViewChanged, SettingsChanged, ThinkingChanged>) refresh();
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
    if (display_.mode().plain) display_.say(announcement(event.outcome));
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
    if (event.done != event.total || result == nullptr) return;
    using review::Characters;
    for (const std::string& line : list_errors(*result)) display_.say(line);
    const Characters characters = display_.style().has_unicode() ? Characters::unicode : Characters::ascii;
    for (const std::string& line : text_chart(*result, characters)) display_.say(line);
    for (const Colour colour : both_colours) display_.say(summary_of(*result, colour));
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

std::string EventPrinter::status() const {
    if (session_.phase() == session::Phase::over) return announcement(*session_.play.outcome());
    if (session_.phase() != session::Phase::playing || !in_check(session_.play.position())) return {};
    return fmt::format("{} is in check.", name_of(session_.play.position().side_to_move()));
}

/// The line under a terminal's board.
std::string EventPrinter::footer() const {
    const Style& style = display_.style();
    const session::Phase phase = session_.phase();
    std::string line = headline_;
    const auto add = [&](Emphasis emphasis, const std::string& text) {
        if (!text.empty()) line += (line.empty() ? "" : " ") + style.apply(emphasis, text);
    };
    add(phase == session::Phase::over ? Emphasis::strong : Emphasis::error, status());
    if (const auto [done, total] = review_progress_; session_.analysis.reviewing() && done < total) {
        add(Emphasis::faint, fmt::format("Reviewing: {}%", 100 * done / total));
    } else if (phase == session::Phase::over) {
        const session::MatchScore tally = session_.play.score();
        add(Emphasis::faint,
            fmt::format("White {}, Black {}.", tally.text(Colour::white), tally.text(Colour::black)));
    } else if (phase != session::Phase::playing) {
        const Colour first = phase == session::Phase::idle ? session_.play.position().side_to_move()
                                                           : session_.setup.draft().side_to_move;
        const bool is_usual_start = phase == session::Phase::idle && session_.play.position() == Position{};
        if (!is_usual_start) add(Emphasis::faint, fmt::format("{} moves first.", name_of(first)));
    } else if (session_.play.thinking() && display_.mode().pins_board()) {
        add(Emphasis::faint, fmt::format("{} is thinking (Ctrl-C stops it).",
                                         name_of(session_.play.position().side_to_move())));
    }
    return line;
}

std::string EventPrinter::terminal_picture() const {
    const Style& style = display_.style();
    return picture(scene_of(session_, picked_, style), style, display_.mode().size()) + footer();
}

}  // namespace ivory::console
