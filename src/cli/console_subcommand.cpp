#include "cli/console_subcommand.hpp"

#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include "console/driver.hpp"
#include "platform/error.hpp"
#include "platform/exec.hpp"
#include "platform/paths.hpp"
#include "session/session.hpp"

namespace ivory::cli {
namespace {

/// Replaces this process with the window, and returns only if that fails.
void try_the_window(const Arguments& arguments) {
    std::vector<std::string> options{"--cpu", std::string{name_of(arguments.tier)}, "--seed",
                                     std::to_string(arguments.seed)};
    if (arguments.has("plain")) options.emplace_back("--plain");
    if (const auto book = arguments.text("book")) options.insert(options.end(), {"--book", *book});
    const std::string reason = exec_window(options);
    std::cerr << "No window: " << reason << ". Carrying on as the text console.\n";
}

}  // namespace

int run_console(const Arguments& arguments) {
    if (arguments.has("gui") && arguments.has("nogui")) throw Error{"--gui and -nogui contradict each other"};
    session::Options options{.tier = arguments.tier, .seed = arguments.seed};
    if (const auto book = arguments.text("book")) options.book.emplace(path_named(*book));
    if (arguments.has("gui")) try_the_window(arguments);
    session::Session session{std::move(options)};
    return console::run(session, {.plain = arguments.has("plain")});
}

}  // namespace ivory::cli
