#include "window/controller.hpp"

#include <utility>

#include "notation/san.hpp"
#include "platform/error.hpp"
#include "review/people.hpp"
#include "window/status.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {

Controller::Controller(session::Session& session, std::function<void()> redraw)
    : session_(session),
      redraw_(std::move(redraw)),
      subscription_(session.observe([this](const session::Event& event) { on_event(event); })) {}

void Controller::run(const std::function<void()>& command) {
    try {
        command();
    } catch (const Error& error) {
        note_ = {to_sentence(error.what()), true};
    }
    redraw_();
}

void Controller::note_review(const session::ReviewUpdated& event) {
    reviewed_percent_ = static_cast<int>(100 * event.done / event.total % 100);
    const review::Review* finished =
        event.done == event.total && !event.for_retry ? session_.analysis.review() : nullptr;
    if (finished == nullptr) return;
    QStringList sides;
    for (const std::string& line : review::describe_ratings(*finished)) sides << to_qstring(line) + '.';
    set_note(sides.join(' '));
}

void Controller::on_event(const session::Event& event) {
    using namespace session;
    if (!is_any_of<ViewChanged, SettingsChanged, ThinkingChanged, AnalysisUpdated, ReviewUpdated>(event))
        ++tree_version_;

    if (const auto* declined = std::get_if<DrawDeclined>(&event))
        set_note(to_qstring(name_of(declined->by)) + " declines the draw.");
    else if (const auto* hint = std::get_if<HintGiven>(&event))
        set_note("Hint: " + to_qstring(notation::to_san(hint->position, hint->move)));
    else if (const auto* threat = std::get_if<ThreatFound>(&event))
        set_note(threat_text(*threat));
    else if (const auto* retry = std::get_if<RetryEnded>(&event))
        set_note(retry_summary(*retry));
    else if (const auto* review = std::get_if<ReviewUpdated>(&event))
        note_review(*review);
    else if (const auto* failure = std::get_if<SearchFailed>(&event))
        note_ = {to_sentence(failure->reason), true};
    else if (!is_any_of<SettingsChanged, ThinkingChanged, AnalysisUpdated>(event))
        note_ = {};
}

}  // namespace ivory::window
