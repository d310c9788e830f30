#include "uci/client.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include "notation/fen.hpp"
#include "notation/uci_move.hpp"
#include "notation/words.hpp"
#include "uci/words.hpp"

namespace ivory::testing {
namespace {

using namespace std::chrono_literals;

/// A root that is drawn by rule still gets a move, and runners do not judge a line by the men left.
bool ends_a_line(const Game& game) {
    return game.ending() != Ending::none && game.ending() != Ending::insufficient_material;
}

void check_scored_line(Game game, const std::string& line) {
    CAPTURE(line);
    const auto words = notation::split_words(line);
    const uci::Halves halves = uci::split_at_keyword(words, "pv");
    for (const auto* key : {"depth", "seldepth", "multipv", "nodes", "nps", "hashfull", "time"}) {
        CHECK(notation::parse_integer(field(line, key)).has_value());
    }
    const uci::Words score = uci::split_at_keyword(halves.before, "score").after;
    REQUIRE(score.size() >= 3);
    const auto value = notation::parse_integer(score[1]);
    REQUIRE(value.has_value());
    const bool is_bound = line.find("bound") != std::string::npos;
    CHECK(is_bound == score[2].ends_with("bound"));

    REQUIRE(!halves.after.empty());
    for (const std::string_view word : halves.after) {
        if (word.data() != halves.after.front().data()) REQUIRE(!ends_a_line(game));
        const Move move = notation::find_uci_move(game.position(), word);
        REQUIRE(static_cast<bool>(move));
        game.play(move);
    }
    if (score[0] != "mate" || is_bound) return;
    CHECK(std::ssize(halves.after) == (*value > 0 ? 2 * *value - 1 : -2 * *value));
    CHECK(game.ending() == Ending::checkmate);
}

void check_ponder_move(Game game, const std::string& answer) {
    if (field(answer, "ponder").empty()) return;
    for (const auto* key : {"bestmove", "ponder"}) {
        const Move move = notation::find_uci_move(game.position(), field(answer, key));
        REQUIRE(static_cast<bool>(move));
        game.play(move);
    }
    CHECK(game.ending() == Ending::none);
}

}  // namespace

std::vector<std::string> Transcript::starting(std::string_view prefix) const {
    std::vector<std::string> found;
    std::ranges::copy_if(lines, std::back_inserter(found),
                         [prefix](const auto& line) { return line.starts_with(prefix); });
    return found;
}

std::string Transcript::last(std::string_view prefix) const {
    const auto found = starting(prefix);
    if (found.empty()) throw std::runtime_error("no line starts with " + std::string{prefix});
    return found.back();
}

bool Transcript::notes(std::string_view text) const {
    return std::ranges::any_of(starting("info string "),
                               [text](const auto& line) { return line.find(text) != std::string::npos; });
}

std::string Transcript::best_move() const { return field(last("bestmove"), "bestmove"); }

std::string field(std::string_view line, std::string_view key) {
    const auto words = notation::split_words(line);
    const uci::Words after = uci::split_at_keyword(words, key).after;
    return after.empty() ? "" : std::string{after.front()};
}

std::string position_command(const Game& game) {
    std::string command = "position fen " + notation::to_fen(game.start()) + " moves";
    for (const Move move : game.moves()) command += ' ' + notation::to_uci(move);
    return command;
}

void check_search_output(const Game& game, const Transcript& output) {
    INFO(position_command(game));
    REQUIRE(output.count("bestmove") == 1);
    std::string head;
    for (const std::string& line : output.starting("info depth")) {
        if (!field(line, "currmove").empty()) continue;
        check_scored_line(game, line);
        if (field(line, "multipv") == "1") head = field(line, "pv");
    }
    CHECK(head == output.best_move());
    check_ponder_move(game, output.last("bestmove"));
}

Client::Client() : process_({IVORY_ENGINE}) {}

Client::Client(std::string_view script) : process_({"sh", "-c", std::string{script}, IVORY_ENGINE}) {}

void Client::send(std::string_view lines) { process_.write(std::string{lines} + '\n'); }

Transcript Client::until(std::string_view prefix, std::chrono::seconds patience) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    Transcript read;
    while (const auto line = process_.read_line(patience)) {
        read.lines.push_back(*line);
        if (line->starts_with(prefix)) return read;
        if (std::chrono::steady_clock::now() > deadline) break;
    }
    throw std::runtime_error("the engine never wrote " + std::string{prefix});
}

Transcript Client::ask(std::string_view lines) {
    send(std::string{lines} + "\nisready");
    return until("readyok");
}

Transcript Client::search(std::string_view lines) {
    send(lines);
    return until("bestmove");
}

Transcript Client::search(const Game& game, std::string_view go) {
    return search(position_command(game) + '\n' + std::string{go});
}

Transcript Client::until_quiet() {
    Transcript read;
    while (const auto line = process_.read_line(10ms)) read.lines.push_back(*line);
    return read;
}

Transcript Client::until_exit() {
    Transcript read;
    while (const auto line = process_.read_line(60s)) read.lines.push_back(*line);
    REQUIRE(process_.output_has_ended());
    CHECK(process_.wait() == 0);
    return read;
}

}  // namespace ivory::testing
