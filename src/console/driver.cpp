#include "console/driver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <iostream>
#include <mutex>
#include <utility>

#include "console/alarm.hpp"
#include "console/console.hpp"
#include "console/line_editor.hpp"
#include "console/script_reader.hpp"
#include "notation/encoding.hpp"
#include "platform/standard_streams.hpp"

namespace ivory::console {
namespace {

using terminal::Signal;

/// What a shell reports for a program that Ctrl-C ended.
constexpr int interrupted_status = 130;

/// When the running clock next shows another second, which is also how its flag is seen to fall.
std::optional<Alarm::TimePoint> next_tick(const session::Session& session) {
    using namespace std::chrono_literals;
    const auto running = session.running_clock();
    if (!running) return std::nullopt;
    return std::chrono::steady_clock::now() + session.time_left(*running).value_or(0ms) % 1s + 1ms;
}

}  // namespace

class Driver::Parts {
public:
    Parts(session::Session& session, const Options& options, std::function<void()> wake)
        : session_(session),
          wake_(std::move(wake)),
          display_(std::cout, std::cerr, surroundings(options)),
          editor_(make_editor()),
          console_(session, display_, options.tier, wake_),
          subscription_(session.observe([this](const session::Event&) { wake_(); })),
          alarm_(wake_),
          watch_(watched_signals(), [this](Signal signal) { note(signal); }),
          inbox_([this] { return editor_ ? editor_->read() : script_.read(); }, wake_) {}

    ~Parts() { close_input(); }
    Parts(const Parts&) = delete;
    Parts& operator=(const Parts&) = delete;

    void pump() {
        if (console_.finished()) return;
        obey_signals();
        console_.poll();
        if (!console_.busy() && !console_.finished()) take_delivery();
        if (console_.finished()) return close_input();
        if (!console_.busy()) ask_for_line();
        alarm_.set(next_tick(session_));
    }

    void finish() {
        close_input();
        console_.finish();
    }

    bool finished() const { return console_.finished(); }
    int exit_status() const { return exit_status_; }

private:
    Surroundings surroundings(const Options& options) {
        const bool plain = options.plain || !terminal::is_output();
        const auto make_room = [this] {
            if (editor_) editor_->hide();
        };
        terminal::Capabilities abilities = plain ? terminal::Capabilities{} : terminal::capabilities();
        abilities.cursor = abilities.cursor && LineEditor::can_redraw();
        return {terminal::is_input(), plain, Ink{abilities}, terminal::size, make_room};
    }

    std::unique_ptr<LineEditor> make_editor() const {
        if (!display_.surroundings().prompts()) return nullptr;
        return LineEditor::make(display_.ink().has_cursor(), wake_);
    }

    std::vector<Signal> watched_signals() const {
        if (!editor_) return {Signal::interrupt};
        return {Signal::interrupt, Signal::resize, Signal::suspend, Signal::terminate};
    }

    /// On the watch's thread. What ends or stops the process must not wait for the session's.
    void note(Signal signal) {
        if (signal == Signal::suspend || signal == Signal::terminate)
            editor_->step_aside([signal] { terminal::SignalWatch::raise_default(signal); });
        (signal == Signal::interrupt ? interrupted_ : signal == Signal::resize ? resized_ : resumed_) = true;
        wake_();
    }

    void obey_signals() {
        if (resumed_.exchange(false)) console_.return_to_screen();
        if (resized_.exchange(false)) {
            editor_->hide();
            console_.redraw();
        }
        if (!interrupted_.exchange(false)) return;
        if (editor_) editor_->abandon_line();
        if (display_.surroundings().typed || console_.has_long_task()) return console_.interrupt();
        exit_status_ = interrupted_status;
        console_.finish();
    }

    void take_delivery() {
        const std::optional<Delivery> delivery = inbox_.take();
        if (!delivery) return;
        if (editor_ && delivery->kind == Delivery::Kind::line)
            display_.echoed(prompt_ + notation::terminal_safe(delivery->text));
        switch (delivery->kind) {
            case Delivery::Kind::line: console_.feed(delivery->text, delivery->number); break;
            case Delivery::Kind::refusal: console_.refuse(delivery->text, delivery->number); break;
            case Delivery::Kind::abandoned: break;
            case Delivery::Kind::end: console_.end_input(); break;
        }
        if (!console_.finished()) console_.poll();
    }

    void ask_for_line() {
        if (editor_) {
            const std::vector<std::string> choices = editor_->take_choices();
            if (!choices.empty()) display_.remark(fmt::format("{}", fmt::join(choices, " ")));
            prompt_ = console_.prompt();
            editor_->show(prompt_, console_.vocabulary());
        }
        inbox_.ask();
    }

    void close_input() {
        if (editor_) editor_->close();
        script_.close();
    }

    session::Session& session_;
    std::function<void()> wake_;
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
    Alarm alarm_;
    terminal::SignalWatch watch_;
    Inbox inbox_;
};

Driver::Driver(session::Session& session, Options options, std::function<void()> wake)
    : parts_(std::make_unique<Parts>(session, options, std::move(wake))) {}

Driver::~Driver() = default;

void Driver::pump() { parts_->pump(); }
bool Driver::finished() const { return parts_->finished(); }
void Driver::finish() { parts_->finish(); }
int Driver::exit_status() const { return parts_->exit_status(); }

int run(session::Session& session, Options options) {
    std::mutex mutex;
    std::condition_variable changed;
    bool woken = true;
    const auto wake = [&] {
        const std::scoped_lock lock{mutex};
        woken = true;
        changed.notify_one();
    };
    const auto is_woken_soon = [&] {
        constexpr std::chrono::milliseconds time_between_looks{200};
        std::unique_lock lock{mutex};
        return changed.wait_for(lock, time_between_looks, [&] { return std::exchange(woken, false); });
    };
    Driver driver{session, options, wake};
    session.on_wake(wake);
    while (!driver.finished()) {
        if (is_woken_soon()) {
            session.poll();
            driver.pump();
        } else if (output_is_closed()) {
            driver.finish();
        }
        if (!std::cout) driver.finish();
    }
    session.on_wake({});
    return driver.exit_status();
}

}  // namespace ivory::console
