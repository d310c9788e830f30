#include "cli/console_subcommand.hpp"

#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include "console/driver.hpp"
#include "platform/error.hpp"
#include "platform/exec.hpp"
#include "session/session.hpp"

namespace ivory::cli {
namespace {

/// Replaces this process with the window, and returns only if that fails.
void try_the_window(const Arguments& arguments) {
    std::vector<std::string> options{"--cpu", std::string{name_of(arguments.tier)}, "--seed",
                                     std::to_string(arguments.seed)};
    for (const flags::Flag& flag : console::console_flags()) {
        if (!arguments.has(flag.name)) continue;
        options.push_back("--" + flag.name);
        if (!flag.value_name.empty()) options.push_back(*arguments.text(flag.name));
    }
    if (!arguments.operands.empty()) options.insert(options.end(), {"--", arguments.operands.front()});
    const std::string reason = exec_window(options);
    std::cerr << "No window: " << reason << ". Carrying on as the text console.\n";
}

}  // namespace

std::vector<flags::Flag> console_flags() {
    std::vector<flags::Flag> all = console::console_flags();
    all.insert(all.end(), {{"gui", "", "open a window on the same game"},
                           {"nogui", "", "open no window (the default)"}});
    return all;
}

int run_console(const Arguments& arguments) {
    if (arguments.has("gui") && arguments.has("nogui")) throw Error{"--gui and -nogui contradict each other"};
    session::Options options = console::session_options(arguments);
    options.tier = arguments.tier;
    options.seed = arguments.seed;
    if (arguments.has("gui")) try_the_window(arguments);
    session::Session session{std::move(options)};
    return console::run(session, console::console_options(arguments));
}

}  // namespace ivory::cli
