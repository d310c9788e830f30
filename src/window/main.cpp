// engine-window: the console and the window, as two views of one session.

#include <QApplication>
#include <QCommandLineParser>
#include <QTimer>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "console/driver.hpp"
#include "platform/error.hpp"
#include "platform/exec.hpp"
#include "window/main_window.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

constexpr int failure_status = 2;

struct Settings {
    session::Options session;
    console::Options console;
};

Settings read_settings(const QStringList& words) {
    QCommandLineParser parser;
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    parser.setApplicationDescription("The window of `engine console --gui`, which explains these options.");
    parser.addHelpOption();
    parser.addOptions({{"cpu", "The instruction set.", "TIER"},
                       {"seed", "The seed of the computers' choices.", "N"},
                       {"book", "A Polyglot opening book.", "FILE"},
                       {"plain", "No prompts and no escape codes in the terminal."}});
    parser.process(words);

    Settings settings;
    settings.console.plain = parser.isSet("plain");
    if (parser.isSet("cpu")) settings.session.tier = tier_named(parser.value("cpu").toStdString());
    if (parser.isSet("book")) settings.session.book.emplace(parser.value("book").toStdString());
    bool is_number = true;
    if (parser.isSet("seed")) settings.session.seed = parser.value("seed").toULongLong(&is_number);
    if (!is_number) throw Error{"--seed must be a whole number"};
    return settings;
}

[[noreturn]] void return_to_text_console(const char* reason) {
    std::cerr << "No window: " << reason << ". Carrying on as the text console.\n";
    std::vector<std::string> arguments{"console"};
    for (const QString& option : QCoreApplication::arguments().mid(1))
        arguments.push_back(option.toStdString());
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

int run_views(const Settings& settings, bool with_console) {
    QObject queue;  // Calls that are still queued are dropped with it.
    session::Session session{settings.session};
    session.play.set_auto_reply(true);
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
        const Settings settings = read_settings(QCoreApplication::arguments());
        apply_theme(application);
        return run_views(settings, with_console);
    } catch (const std::exception& error) {
        std::cerr << "engine-window: " << error.what() << '\n';
        return failure_status;
    }
}
