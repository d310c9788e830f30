#include "platform/terminal.hpp"

#include <windows.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "platform/environment.hpp"
#include "platform/standard_streams.hpp"

namespace ivory::terminal {
namespace {

bool is_console(DWORD stream) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(stream), &mode) != 0;
}

bool output_takes_escape_codes() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode) &&
           (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

/// Wine accepts the mode for escape codes, and then prints them as text.
bool is_wine() { return GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr; }

/// Windows cannot wait for standard input and a wake-up at once. So this thread reads on request, and
/// Input::wait waits on a condition variable.
class Reader {
public:
    /// It is never destroyed, since its thread may be in a read when the program ends.
    static Reader& instance() {
        static Reader& reader = *new Reader;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
        return reader;
    }

    bool wait(bool& woken) {
        std::unique_lock lock{mutex_};
        wanted_ = !ready_;
        changed_.notify_all();
        changed_.wait(lock, [&] { return ready_ || woken; });
        return !std::exchange(woken, false);
    }

    void wake(bool& woken) {
        const std::scoped_lock lock{mutex_};
        woken = true;
        changed_.notify_all();
    }

    std::size_t take(std::span<char> bytes) {
        const std::scoped_lock lock{mutex_};
        const std::size_t count = unread_.copy(bytes.data(), bytes.size());
        unread_.remove_prefix(count);
        ready_ = !unread_.empty();
        return count;
    }

private:
    Reader() { std::thread{&Reader::serve, this}.detach(); }

    [[noreturn]] void serve() {
        for (std::unique_lock lock{mutex_};;) {
            changed_.wait(lock, [this] { return wanted_; });
            lock.unlock();
            const std::string_view bytes = read_standard_input(buffer_);
            lock.lock();
            unread_ = bytes;
            wanted_ = false;
            ready_ = true;
            changed_.notify_all();
        }
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::array<char, 1 << 14> buffer_{};
    std::string_view unread_;
    bool wanted_ = false;
    bool ready_ = false;
};

/// The callback for Ctrl-C. Windows calls the handler on a new thread, hence the mutex.
struct Listener {
    std::mutex mutex;
    std::function<void(Signal)> report;
};

Listener& listener() {
    static Listener only;
    return only;
}

BOOL WINAPI relay_interrupt(DWORD event) {
    const std::scoped_lock lock{listener().mutex};
    if (event != CTRL_C_EVENT || !listener().report) return FALSE;
    listener().report(Signal::interrupt);
    return TRUE;
}

void set_listener(std::function<void(Signal)> report) {
    const std::scoped_lock lock{listener().mutex};
    listener().report = std::move(report);
}

}  // namespace

bool is_input() { return is_console(STD_INPUT_HANDLE); }
bool is_output() { return is_console(STD_OUTPUT_HANDLE); }

Size size() {
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    if (!GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen)) return {};
    return {screen.srWindow.Right - screen.srWindow.Left + 1,
            screen.srWindow.Bottom - screen.srWindow.Top + 1};
}

Capabilities capabilities() {
    const bool capable = output_takes_escape_codes() && !is_wine();
    // Windows Terminal sets this. The fonts of the older console have no chessmen.
    const bool has_chessmen = !environment_value("WT_SESSION").empty();
    return {.colour = capable && environment_value("NO_COLOR").empty(),
            .unicode = has_chessmen,
            .cursor = capable};
}

std::string_view home_folder() { return environment_value("USERPROFILE"); }

struct Input::Impl {
    bool woken = false;  ///< Under the Reader's lock.
};

Input::Input() : impl_(std::make_unique<Impl>()) {}
Input::~Input() = default;

bool Input::wait() const { return Reader::instance().wait(impl_->woken); }
void Input::wake() const { Reader::instance().wake(impl_->woken); }
std::size_t Input::read(std::span<char> bytes) { return Reader::instance().take(bytes); }

struct SignalWatch::Impl {};

// NOLINTNEXTLINE(performance-unnecessary-value-param): other systems keep the list.
SignalWatch::SignalWatch(std::vector<Signal> signals, std::function<void(Signal)> report) {
    if (std::ranges::count(signals, Signal::interrupt) > 0) set_listener(std::move(report));
    SetConsoleCtrlHandler(relay_interrupt, TRUE);
}

SignalWatch::~SignalWatch() {
    SetConsoleCtrlHandler(relay_interrupt, FALSE);
    set_listener({});
}

void SignalWatch::raise_default(Signal /*signal*/) { ExitProcess(CONTROL_C_EXIT); }

}  // namespace ivory::terminal
