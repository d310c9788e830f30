#include "console/driver.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <iostream>
#include <utility>

#include "console/console.hpp"
#include "console/line_editor.hpp"
#include "console/script_reader.hpp"
#include "notation/encoding.hpp"
#include "platform/standard_streams.hpp"

namespace ivory::console {
namespace {

using namespace std::chrono_literals;
using terminal::Signal;

/// What a shell reports for a program that Ctrl-C ended.
constexpr int interrupted_status = 130;
constexpr int failure_status = 2;

/// Returns the remarks for the user.
std::vector<std::string> open_at_start(session::Session& session, const Options& options) {
    if (!options.file) return {};
    return session.load(formats::load_game(*options.file, 1, options.reading), *options.file,
                        options.reading);
}

}  // namespace

class Driver::Parts {
public:
    Parts(session::Session& session, const Options& options, std::function<void()> wake)
        : session_(session),
          wake_(std::move(wake)),
          load_remarks_(open_at_start(session, options)),
          display_(std::cout, std::cerr, display_mode(options)),
          editor_(make_editor()),
          console_(session, display_),
          subscription_(session.observe([this](const session::Event&) { wake_(); })),
          watch_(watched_signals(), [this](Signal signal) { on_signal(signal); }),
          input_([this] { return editor_ ? editor_->read() : script_.read(); }, wake_) {
        for (const std::string& remark : load_remarks_) display_.warn(remark);
    }

    ~Parts() { close_input(); }
    Parts(const Parts&) = delete;
    Parts& operator=(const Parts&) = delete;

    void pump() {
        if (console_.finished()) return;
        handle_signals();
        console_.poll();
        if (!console_.busy() && !console_.finished()) take_input();
        if (console_.finished()) return close_input();
        if (!console_.busy()) ask_for_line();
    }

    void finish() {
        close_input();
        console_.finish();
    }

    std::optional<session::Milliseconds> next_tick() const {
        const auto running = session_.state().running_clock();
        if (!running) return std::nullopt;
        return *session_.time_left(*running) % 1s + 1ms;
    }

    bool finished() const { return console_.finished(); }
    int exit_status() const {
        return exit_status_ == 0 && console_.failed_to_save() ? failure_status : exit_status_;
    }

private:
    DisplayMode display_mode(const Options& options) {
        const bool plain = options.plain || !terminal::is_output();
        const auto hide_prompt = [this] {
            if (editor_) editor_->hide();
        };
        terminal::Capabilities capabilities = plain ? terminal::Capabilities{} : terminal::capabilities();
        capabilities.cursor = capabilities.cursor && LineEditor::can_redraw();
        return {terminal::is_input(), plain, Style{capabilities}, terminal::size, hide_prompt};
    }

    std::unique_ptr<LineEditor> make_editor() const {
        if (!display_.mode().prompts()) return nullptr;
        return LineEditor::make(display_.style().has_cursor(), wake_);
    }

    std::vector<Signal> watched_signals() const {
        if (!editor_) return {Signal::interrupt};
        return {Signal::interrupt, Signal::resize, Signal::suspend, Signal::terminate};
    }

    /// Runs on the signal thread. Suspending and terminating happen here, since the session's may be busy.
    void on_signal(Signal signal) {
        if (signal == Signal::suspend || signal == Signal::terminate)
            editor_->with_terminal_restored([signal] { terminal::SignalWatch::raise_default(signal); });
        (signal == Signal::interrupt ? interrupted_ : signal == Signal::resize ? resized_ : resumed_) = true;
        wake_();
    }

    void handle_signals() {
        if (resumed_.exchange(false)) console_.return_to_screen();
        if (resized_.exchange(false)) {
            editor_->hide();
            console_.redraw();
        }
        if (!interrupted_.exchange(false)) return;
        if (editor_) editor_->abandon_line();
        if (display_.mode().interactive || console_.has_long_task()) return console_.interrupt();
        exit_status_ = interrupted_status;
        console_.finish();
    }

    void take_input() {
        const std::optional<Input> input = input_.take();
        if (!input) return;
        if (editor_ && input->kind == Input::Kind::line)
            display_.echoed(prompt_ + notation::terminal_safe(input->text));
        switch (input->kind) {
            case Input::Kind::line: console_.feed(input->text, input->number); break;
            case Input::Kind::refusal: console_.refuse(input->text, input->number); break;
            case Input::Kind::abandoned: break;
            case Input::Kind::end: console_.end_input(); break;
        }
        if (!console_.finished()) console_.poll();
    }

    void ask_for_line() {
        if (editor_) {
            const std::vector<std::string> choices = editor_->take_choices();
            if (!choices.empty()) display_.remark(fmt::format("{}", fmt::join(choices, " ")));
            prompt_ = console_.prompt();
            editor_->show(prompt_, console_.completion_state());
        }
        input_.ask();
    }

    void close_input() {
        if (editor_) editor_->close();
        script_.close();
    }

    session::Session& session_;
    std::function<void()> wake_;
    std::vector<std::string> load_remarks_;  ///< The file is opened first, so that a failure draws nothing.
    Display display_;
    std::unique_ptr<LineEditor> editor_;
    ScriptReader script_;
    Console console_;
    std::string prompt_;
    int exit_status_ = 0;
    std::atomic<bool> interrupted_ = false;
    std::atomic<bool> resized_ = false;
    std::atomic<bool> resumed_ = false;
    /// Whatever another view changes may have hidden the prompt, or outdated it.
    session::Session::Subscription subscription_;
    terminal::SignalWatch watch_;
    InputThread input_;
};

Driver::Driver(session::Session& session, const Options& options, std::function<void()> wake)
    : parts_(std::make_unique<Parts>(session, options, std::move(wake))) {}

Driver::~Driver() = default;

void Driver::pump() { parts_->pump(); }
std::optional<std::chrono::milliseconds> Driver::next_tick() const { return parts_->next_tick(); }
bool Driver::finished() const { return parts_->finished(); }
void Driver::finish() { parts_->finish(); }
int Driver::exit_status() const { return parts_->exit_status(); }

int run(session::Session& session, const Options& options) {
    // A reader that closes the output sends no wake, so the loop looks for that.
    constexpr session::Milliseconds longest_sleep = 200ms;
    session::Notifier& notifier = session.notifier();
    Driver driver{session, options, [&notifier] { notifier.notify(); }};
    for (driver.pump(); !driver.finished(); driver.pump()) {
        const bool woken =
            notifier.wait_for(std::min(driver.next_tick().value_or(longest_sleep), longest_sleep));
        if (!std::cout || (!woken && output_is_closed())) driver.finish();
        session.poll();
    }
    return driver.exit_status();
}

}  // namespace ivory::console
