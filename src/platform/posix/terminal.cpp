#include "platform/terminal.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <string_view>
#include <utility>

#include "platform/environment.hpp"
#include "platform/posix/self_pipe.hpp"
#include "platform/thread.hpp"

namespace ivory::terminal {
namespace {

/// In the order of Signal.
constexpr std::array signal_numbers{SIGINT, SIGWINCH, SIGTSTP, SIGTERM};

// A signal handler has no other way to reach its owner.
std::atomic<int> signal_pipe{-1};  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

int number_of(Signal signal) { return signal_numbers[static_cast<std::size_t>(signal)]; }

void send_byte(int descriptor, char message) {
    const int saved = errno;
    // If the pipe is full, the reader will wake anyway.
    [[maybe_unused]] const auto written = write(descriptor, &message, 1);
    errno = saved;
}

void relay_signal(int number) { send_byte(signal_pipe, static_cast<char>(number)); }

void set_handler(Signal signal, void (*handler)(int)) {
    struct sigaction action {};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(number_of(signal), &action, nullptr);
}

/// Runs until it reads a zero byte.
void report_signals(int descriptor, const std::function<void(Signal)>& report) {
    for (char number = 0; read(descriptor, &number, 1) == 1 && number != 0;) {
        for (std::size_t place = 0; place < signal_numbers.size(); ++place)
            if (signal_numbers[place] == number) report(static_cast<Signal>(place));
    }
}

/// The locale is judged by its name, since over ssh it is often set but not installed.
bool locale_is_utf8() {
    for (const char* variable : {"LC_ALL", "LC_CTYPE", "LANG"}) {
        const std::string_view name = environment_value(variable);
        if (name.empty()) continue;
        for (const char* spelling : {"UTF-8", "utf-8", "UTF8", "utf8"})
            if (name.find(spelling) != std::string_view::npos) return true;
        break;
    }
    return false;
}

}  // namespace

bool is_input() { return isatty(STDIN_FILENO) != 0; }
bool is_output() { return isatty(STDOUT_FILENO) != 0; }

Size size() {
    winsize window{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 || window.ws_row == 0) return {};
    return {window.ws_col, window.ws_row};
}

Capabilities capabilities() {
    const bool capable = environment_value("TERM") != "dumb";
    return {.colour = capable && environment_value("NO_COLOR").empty(),
            .unicode = locale_is_utf8(),
            .cursor = capable};
}

std::string_view home_folder() { return environment_value("HOME"); }

void use_locale_encoding() {
    if (std::setlocale(LC_CTYPE, "") == nullptr && locale_is_utf8()) std::setlocale(LC_CTYPE, "C.UTF-8");
}

struct Input::Impl {
    SelfPipe pipe;
};

Input::Input() : impl_(std::make_unique<Impl>()) {}
Input::~Input() = default;

bool Input::wait() const {
    std::array<pollfd, 2> watched{{{impl_->pipe.read_end(), POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}}};
    if (poll(watched.data(), watched.size(), -1) <= 0) return false;
    if (watched[0].revents == 0) return true;
    char message = 0;
    [[maybe_unused]] const auto count = ::read(impl_->pipe.read_end(), &message, 1);
    return false;
}

void Input::wake() const { send_byte(impl_->pipe.write_end(), 0); }

std::size_t Input::read(std::span<char> bytes) {
    const auto count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    return count > 0 ? static_cast<std::size_t>(count) : 0;
}

struct SignalWatch::Impl {
    Impl(std::vector<Signal> watched, std::function<void(Signal)> report)
        : signals(std::move(watched)),
          thread([end = pipe.read_end(), report = std::move(report)] { report_signals(end, report); }) {}

    std::vector<Signal> signals;
    SelfPipe pipe;
    Thread thread;
};

SignalWatch::SignalWatch(std::vector<Signal> signals, std::function<void(Signal)> report)
    : impl_(std::make_unique<Impl>(std::move(signals), std::move(report))) {
    signal_pipe = impl_->pipe.write_end();
    for (const Signal signal : impl_->signals) set_handler(signal, relay_signal);
}

SignalWatch::~SignalWatch() {
    for (const Signal signal : impl_->signals) set_handler(signal, SIG_DFL);
    signal_pipe = -1;
    send_byte(impl_->pipe.write_end(), 0);
}

void SignalWatch::raise_default(Signal signal) {
    set_handler(signal, SIG_DFL);
    static_cast<void>(std::raise(number_of(signal)));
    set_handler(signal, relay_signal);
}

}  // namespace ivory::terminal
