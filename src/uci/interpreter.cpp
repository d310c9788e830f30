#include "uci/interpreter.hpp"

#include <fmt/format.h>

#include <array>
#include <exception>
#include <string>
#include <utility>

#include "platform/error.hpp"
#include "uci/commands.hpp"

namespace ivory::uci {
namespace {

void identify(Engine& engine, Words /*words*/) {
    engine.output().line(fmt::format("id name {}", engine_name()));
    engine.output().line("id author the Ivory developers");
    declare_options(engine.output());
    engine.output().line("uciok");
}

void start_new_game(Engine& engine, Words /*words*/) {
    engine.player().stop_open_ended();
    engine.post([](search::Searcher& searcher, const search::Signals&) { searcher.new_game(); });
}

void set_position(Engine& engine, Words words) {
    engine.player().stop_open_ended();
    engine.current().set(words, engine.settings().castling, engine.output());
}

struct Command {
    std::string_view name;
    std::string_view help;        ///< Empty for a command that clients send and the engine has no use for.
    void (*run)(Engine&, Words);  ///< Null if there is nothing to do, or only the Interpreter can do it.
};

constexpr std::array commands{
    Command{"uci", "name the engine and list its options", identify},
    Command{"isready", "answer readyok", [](Engine& engine, Words) { engine.answer_ready(); }},
    Command{"setoption", "name NAME [value VALUE]", set_option},
    Command{"ucinewgame", "forget what earlier searches learned", start_new_game},
    Command{"position", "startpos | fen FEN, then [moves MOVE...]", set_position},
    Command{"go",
            "[wtime|btime|winc|binc|movestogo|movetime|depth|nodes|mate N]... [infinite] [ponder] "
            "[searchmoves MOVE...] | perft N",
            go},
    Command{"stop", "end every search asked for so far", [](Engine& engine, Words) { engine.stop(); }},
    Command{"ponderhit", "start the clock of a pondering search",
            [](Engine& engine, Words) { engine.player().ponder_hit(); }},
    Command{"quit", "exit at once", nullptr},
    Command{"help", "list the commands", nullptr},
    Command{"d", "draw the position", show_board},
    Command{"eval", "evaluate the position without a search", show_evaluation},
    Command{"spsa", "list the tunables of a tuning build", show_spsa_input},
    Command{"debug", "", nullptr},
    Command{"register", "", nullptr},
    Command{"xboard", "", nullptr},
    Command{"protover", "", nullptr},
};

bool is_command(std::string_view word, std::span<const ExtraCommand> extra_commands) {
    return find_named(commands, word) != nullptr || find_named(extra_commands, word) != nullptr;
}

void run_extra_command(Engine& engine, const ExtraCommand& command, std::string_view arguments) {
    engine.require_network();
    const ExtraCommand::Print print = [&output = engine.output()](std::string_view line) {
        output.line(line);
    };
    engine.post_long([command, print, text = std::string{arguments}](
                         search::Searcher& searcher,
                         const search::Signals& signals) { command.run(text, searcher, signals, print); },
                     arguments.size());
}

}  // namespace

bool starts_command(std::string_view line, std::span<const ExtraCommand> extra_commands) {
    const auto words = notation::split_words(line);
    return !words.empty() && is_command(words.front(), extra_commands);
}

Interpreter::Interpreter(const Service& service, std::ostream& stream)
    : extra_commands_(service.extra_commands), engine_(service.tier, service.seed, stream) {}

bool Interpreter::execute(std::string_view line) {
    if (!line.empty()) engine_.output().log_input(line);
    const auto words = notation::split_words(notation::trimmed(line));
    // The protocol has an engine skip unknown words and obey the rest of the line.
    const auto word =
        std::ranges::find_if(words, [this](auto each) { return is_command(each, extra_commands_); });
    const std::string name = word == words.end() ? "" : notation::lower_case(*word);
    if (line.size() > longest_line) {
        refuse_long_line(name);
    } else if (name == "quit") {
        return false;
    } else if (!name.empty()) {
        dispatch(name, {word + 1, words.end()});
    } else if (!words.empty()) {
        engine_.output().info_string(
            fmt::format("unknown command {}; try 'help'", notation::excerpt(words.front())));
    }
    return !engine_.output().has_failed();
}

void Interpreter::dispatch(std::string_view name, Words words) {
    try {
        if (name == "help") {
            list_commands();
        } else if (const ExtraCommand* command = find_named(extra_commands_, name)) {
            run_extra_command(engine_, *command, text_of(words));
        } else if (const auto run = find_named(commands, name)->run) {
            run(engine_, words);
        }
    } catch (const std::exception& error) {
        engine_.output().info_string(cause_of(error));
    }
}

void Interpreter::refuse_long_line(std::string_view name) {
    constexpr std::string_view reason = "the line is longer than 1 MiB";
    engine_.output().info_string(reason);
    if (name == "position") {
        engine_.player().stop_open_ended();
        engine_.current().refuse(std::string{reason});
    }
    // The client waits for a `bestmove` all the same.
    if (name == "go") dispatch(name, notation::split_words("depth 1"));
}

void Interpreter::list_commands() {
    const auto list = [this](const auto& row) {
        if (!row.help.empty()) engine_.output().line(fmt::format("  {:<12}{}", row.name, row.help));
    };
    std::ranges::for_each(commands, list);
    std::ranges::for_each(extra_commands_, list);
}

}  // namespace ivory::uci
