#include "window/controller.hpp"

#include <utility>
#include <variant>

#include "platform/error.hpp"
#include "review/people.hpp"

namespace ivory::window {

Controller::Controller(session::Session& session, std::function<void()> redraw)
    : session_(session),
      redraw_(std::move(redraw)),
      subscription_(session.observe([this](const session::Event& event) {
          std::visit([this](const auto& kind) { this->hear(kind); }, event);
      })) {}

void Controller::run(const std::function<void()>& command) {
    try {
        command();
    } catch (const Error& error) {
        note_ = {to_sentence(error.what()), true};
    }
    redraw_();
}

void Controller::hear(const session::ReviewFinished& /*event*/) {
    const review::Review* finished = session_.state().review();
    if (finished == nullptr) return;
    QStringList sides;
    for (const std::string& line : review::describe_ratings(*finished)) sides << to_qstring(line) + '.';
    set_note(sides.join(' '));
}

void Controller::hear(const session::DrillEnded& event) {
    start_afresh();
    set_note(to_qstring(describe(event)));
}

void Controller::start_afresh() {
    ++tree_version_;
    note_ = {};
}

}  // namespace ivory::window
