#include "console/event_printer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>
#include <variant>
#include <vector>

#include "console/formatting.hpp"
#include "console/scene.hpp"
#include "console/status.hpp"
#include "notation/encoding.hpp"
#include "notation/san.hpp"
#include "review/notes.hpp"
#include "review/text_chart.hpp"
#include "session/movetext.hpp"
#include "session/wording.hpp"

namespace ivory::console {
namespace {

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
      subscription_(session.observe([this](const session::Event& event) {
          std::visit([this](const auto& kind) { this->print(kind); }, event);
      })) {}

void EventPrinter::show_board() {
    outcome_printed_ = state_.phase() == session::Phase::over && !state_.looking_back();
    if (display_.mode().plain) {
        const std::string line = status_line(state_);
        display_.show_board(plain_board(state_.board(), state_.bottom()) + (line.empty() ? "" : "\n" + line));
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

void EventPrinter::show_review(const review::Review& review) {
    using review::Characters;
    const Characters characters = display_.style().has_unicode() ? Characters::unicode : Characters::ascii;
    std::vector<std::string> lines = list_errors(review);
    std::ranges::move(text_chart(review, characters), std::back_inserter(lines));
    std::ranges::move(summary_lines(review), std::back_inserter(lines));
    display_.say_paged(lines);
}

void EventPrinter::pick(Square square) {
    picked_ = square;
    picked_in_ = session_.position();
    if (!square) return;
    if (!display_.mode().plain) show_board();
    const Position& position = session_.position();
    const std::string moves = fmt::format("The {} on {}: {}", name_of(position[square].type()), square.name(),
                                          moves_text(position, moves_from(position, square)));
    if (display_.mode().plain) {
        display_.say(moves);
    } else {
        display_.remark(moves);
    }
}

void EventPrinter::print(const session::GameChanged& /*event*/) { show_new_position(true); }
void EventPrinter::print(const session::StartChanged& /*event*/) { show_new_position(false); }
void EventPrinter::print(const session::NotesChanged& /*event*/) { refresh(); }
void EventPrinter::print(const session::StatusChanged& /*event*/) { refresh(); }
void EventPrinter::print(const session::DrawDeclined& event) { display_.say(describe(event)); }
void EventPrinter::print(const session::HintGiven& event) { display_.say(describe(event)); }
void EventPrinter::print(const session::ThreatFound& event) { display_.say_wrapped(describe(event)); }
void EventPrinter::print(const session::TaskOutput& event) { display_.say(event.line); }
void EventPrinter::print(const session::TaskFailed& event) { display_.refuse(event.reason); }
void EventPrinter::print(const session::DrillEnded& event) { display_.say(describe(event)); }
void EventPrinter::print(const session::ReportReady& event) { display_.say_paged(event.report.lines); }
void EventPrinter::print(const session::Notice& event) { display_.say_wrapped(event.text); }
void EventPrinter::print(const session::Warning& event) { display_.warn(event.text); }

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

void EventPrinter::print(const session::DrawOffered& event) {
    display_.say(
        fmt::format("{} offers a draw. Does {} accept (yes or no)?", name_of(event.by), name_of(~event.by)));
}

void EventPrinter::print(const session::CursorMoved& /*event*/) {
    show_new_position(true);
    if (state_.drill.active()) return;
    const std::string comment = session::comment_of(state_.tree[state_.node()]);
    if (!comment.empty()) display_.say_wrapped('{' + notation::terminal_safe(comment) + '}');
    if (const std::string shapes = shapes_line(state_); !shapes.empty()) display_.say_wrapped(shapes);
    const std::string choices = variations_line(state_);
    if (!choices.empty()) display_.remark(choices);
}

void EventPrinter::print(const session::DrillChanged& /*event*/) {
    const session::Drill& drill = state_.drill;
    if (!drill.active()) return;
    pick(Square{});
    if (drill.progress.last_answer) {
        display_.say_wrapped(describe_problem(state_));
        if (!drill.is_open()) display_.remark("Enter goes on.");
        return;
    }
    display_.say_wrapped(fmt::format("{}: {}", heading_of(drill), describe_problem(state_)));
    display_.remark(fmt::format("'{0} show' gives the answer, '{0} next' skips it, and '{0} stop' ends.",
                                drill.retried_side ? "retry" : "drill"));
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
            const std::string row =
                fmt::format("{:>15} {:24}  {}", score_text(analysis.for_white(other.score)), "",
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

void EventPrinter::print(const session::ReviewFinished& /*event*/) {
    const review::Review* result = state_.review();
    if (result == nullptr) return;
    show_review(*result);
    if (display_.has_more()) return;
    display_.remark("The notes are in the game: see 'history', or try the mistakes again with 'retry'.");
}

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
    std::string activity = session_.activity();
    if (const auto percent = session_.review_progress()) {
        activity = fmt::format("Reviewing: {}%", *percent);
    } else if (session_.thinking() && display_.mode().pins_board()) {
        activity = fmt::format("{} is thinking (Ctrl-C stops it).", name_of(state_.mover()));
    }
    return picture(scene_of(session_, picked(), style), style, size) +
           footer(session_, headline_, activity, style, size.columns);
}

}  // namespace ivory::console
