// engine-window: the console and the window, as two views of one session.

#include <QApplication>
#include <QTimer>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "console/driver.hpp"
#include "flags/flags.hpp"
#include "platform/error.hpp"
#include "platform/exec.hpp"
#include "session/play.hpp"
#include "window/main_window.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

constexpr int failure_status = 2;

struct Settings {
    session::Options session;
    console::Options console;
};

std::vector<flags::Flag> window_flags() {
    std::vector<flags::Flag> all = console::console_flags();
    all.insert(all.end(),
               {{"cpu", "TIER", "the instruction set"}, {"seed", "N", "the seed of the computers' choices"}});
    return all;
}

/// Without the program's name, and without the options that Qt has taken.
std::vector<std::string> command_line() {
    std::vector<std::string> words;
    for (const QString& word : QCoreApplication::arguments().mid(1)) words.push_back(word.toStdString());
    return words;
}

Settings read_settings(const flags::Parsed& given) {
    if (given.operands.size() > 1) throw Error{"only one file can be opened"};
    Settings settings{console::session_options(given), console::console_options(given)};
    settings.session.attended = true;
    if (const auto tier = given.text("cpu")) settings.session.tier = tier_named(*tier);
    if (const auto seed = given.text("seed")) settings.session.seed = notation::parse_seed(*seed);
    return settings;
}

[[noreturn]] void return_to_text_console(const char* reason) {
    std::cerr << "No window: " << reason << ". Carrying on as the text console.\n";
    std::vector<std::string> arguments = command_line();
    arguments.insert(arguments.begin(), "console");
    try {
        exec_sibling("engine", arguments);
    } catch (const Error& error) {
        std::cerr << "engine-window: " << error.what() << '\n';
        std::_Exit(failure_status);
    }
}

/// Qt reports a display that it cannot open only by a fatal message, and would then abort.
void on_start_up_message(QtMsgType kind, const QMessageLogContext& /*context*/, const QString& message) {
    if (kind == QtFatalMsg) return_to_text_console("the display cannot be opened");
    if (kind == QtWarningMsg) std::cerr << message.toStdString() << '\n';
}

int run_views(Settings settings, bool with_console) {
    QObject queue;  // Calls that are still queued are dropped with it.
    session::Session session{settings.session};
    session.apply(session::set_auto_reply, true);
    std::optional<console::Driver> driver;
    QTimer clock_tick;
    clock_tick.setSingleShot(true);

    const auto pump = [&] {
        session.poll();
        if (!driver) return;
        driver->pump();
        if (const auto delay = driver->next_tick()) clock_tick.start(*delay);
        if (driver->finished()) QCoreApplication::exit();
    };
    const auto wake = [&queue, pump] { QMetaObject::invokeMethod(&queue, pump, Qt::QueuedConnection); };
    session.on_wake(wake);
    clock_tick.callOnTimeout(pump);

    MainWindow window{session};
    window.show();
    // The window opens the file, since it can list a collection and show an error without a terminal.
    if (const auto file = std::exchange(settings.console.file, std::nullopt))
        QMetaObject::invokeMethod(
            &queue, [&, file] { window.open_at_start(*file, settings.console.reading); },
            Qt::QueuedConnection);
    if (with_console) driver.emplace(session, settings.console, wake);
    wake();
    QApplication::exec();

    if (!driver) return 0;
    driver->finish();
    return driver->exit_status();
}

}  // namespace
}  // namespace ivory::window

int main(int count, char** words) {
    using namespace ivory::window;
    // Asked first: if standard input is closed, the connection to the display takes its place.
    const bool with_console = ivory::has_standard_input();
    qInstallMessageHandler(on_start_up_message);
    QApplication application{count, words};
    qInstallMessageHandler(nullptr);
    try {
        const ivory::flags::Parsed given = ivory::flags::parse(window_flags(), command_line());
        if (given.has("help")) {
            std::cout << "The window of `engine console --gui`.\n" << ivory::flags::describe(window_flags());
            return 0;
        }
        apply_theme(application);
        return run_views(read_settings(given), with_console);
    } catch (const std::exception& error) {
        std::cerr << "engine-window: " << error.what() << '\n';
        return failure_status;
    }
}
