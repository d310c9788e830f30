#include <algorithm>
#include <sstream>
#include <string>

#include "fuzz/checks.hpp"
#include "fuzz/sandbox.hpp"
#include "fuzz/targets.hpp"
#include "notation/fen.hpp"
#include "notation/uci_move.hpp"
#include "notation/words.hpp"
#include "uci/interpreter.hpp"

namespace ivory::fuzz {
namespace {

/// Whether a line in lower case could ask for much memory, many threads, or a file outside the sandbox.
bool asks_too_much(std::string_view line) {
    if ((holds(line, "file") || holds(line, "path")) && !Sandbox::confines(line)) return true;
    const auto is_large = [](std::string_view word) { return notation::parse_integer(word) > 2; };
    return (holds(line, "hash") || holds(line, "threads")) &&
           std::ranges::any_of(notation::split_words(line), is_large);
}

/// The protocol skips any words before the command.
std::string_view command_in(std::string_view line) {
    for (const std::string_view word : notation::split_words(notation::trimmed(line))) {
        if (uci::starts_command(word, {})) return word;
    }
    return {};
}

int lines_starting(std::string_view output, std::string_view prefix) {
    return static_cast<int>(
        std::ranges::count_if(lines_of(output), [prefix](auto line) { return line.starts_with(prefix); }));
}

/// An engine that ends each line's work before it reads the next.
class ConfinedEngine {
public:
    ConfinedEngine() { execute("setoption name Hash value 1"); }

    /// What the engine wrote in answer.
    std::string execute(const std::string& line, bool cuts_short = false) {
        interpreter_.execute(line);
        if (cuts_short) interpreter_.execute("stop");
        interpreter_.finish([] { return true; });
        std::string answer = output_.str();
        output_.str("");
        return answer;
    }

private:
    std::ostringstream output_;
    uci::Interpreter interpreter_{{best_tier(), 1, {}}, output_};
};

void require_legal_answer(ConfinedEngine& engine, std::string_view answer) {
    const std::string board = engine.execute("d");
    const std::string move{notation::split_words(answer.substr(answer.rfind("bestmove ")))[1]};
    if (move == "0000") return;
    const std::size_t fen = board.find("Fen: ");
    require(fen != std::string::npos, "a refused position is not searched");
    const Position position = notation::parse_fen(lines_of(std::string_view{board}.substr(fen + 5)).front());
    require(static_cast<bool>(notation::find_uci_move(position, move)), "the best move is legal");
}

}  // namespace

void try_uci(std::string_view input) {
    const Sandbox sandbox;
    ConfinedEngine engine;
    for (const std::string_view line : lines_of(input)) {
        const std::string lowered = notation::lower_case(line);
        if (asks_too_much(lowered)) continue;
        const std::string_view command = command_in(lowered);
        const auto words = notation::split_words(lowered);
        const bool is_perft = std::find(std::ranges::find(words, "go"), words.end(), "perft") != words.end();
        const bool searches = command == "go" && !is_perft;
        // Of two node limits, the last counts.
        const std::string answer =
            engine.execute(std::string{line} + (searches ? " nodes 40" : ""), is_perft);

        require(std::ranges::all_of(
                    answer, [](char letter) { return letter == '\n' || (letter >= ' ' && letter <= '~'); }),
                "the output is ASCII");
        require_no_library_message(answer, input);
        require(lines_starting(answer, "bestmove ") == (searches ? 1 : 0), "each go gets one bestmove");
        require(lines_starting(answer, "readyok") == (command == "isready" ? 1 : 0),
                "each isready gets one readyok");
        if (searches) require_legal_answer(engine, answer);
    }
}

}  // namespace ivory::fuzz
