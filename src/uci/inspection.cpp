#include "uci/commands.hpp"

#include <fmt/format.h>

#include <string>

#include "chess/rules.hpp"
#include "notation/fen.hpp"
#include "notation/letters.hpp"
#include "notation/numbers.hpp"
#include "tools/perft.hpp"

namespace ivory::uci {
namespace {

std::string draw_rank(const Position& position, int rank) {
    std::string text = std::to_string(rank + 1) + ' ';
    for (int file = 0; file < 8; ++file) {
        const Piece piece = position[Square::at(file, rank)];
        text += {' ', piece ? notation::letter_of(piece) : '.'};
    }
    return text;
}

}  // namespace

void show_perft(Engine& engine, Words words) {
    const std::string_view word = words.empty() ? "" : words.front();
    const auto depth = static_cast<int>(notation::number_in_range("'perft'", word, 0, max_ply));
    engine.post_long([&output = engine.output(), position = engine.current().game().position(),
                      castling = engine.settings().castling,
                      depth](search::Searcher& searcher, const search::Signals& signals) {
        const auto print = [&output](std::string_view line) { output.line(line); };
        const std::uint64_t total =
            depth == 0
                ? 1
                : tools::total_of(tools::perft_by_move(searcher, position, depth, castling, print, signals));
        output.line(fmt::format("Nodes searched: {}", total));
    });
}

void show_board(Engine& engine, Words /*words*/) {
    engine.post([&output = engine.output(), position = engine.current().game().position()](
                    search::Searcher&, const search::Signals&) {
        for (int rank = 7; rank >= 0; --rank) output.line(draw_rank(position, rank));
        output.line("   a b c d e f g h");
        output.line("Fen: " + notation::to_fen(position));
        output.line(fmt::format("Key: {:016X}", position.key()));
    });
}

void show_evaluation(Engine& engine, Words /*words*/) {
    engine.require_network();
    engine.post([&output = engine.output(), position = engine.current().game().position()](
                    search::Searcher& searcher, const search::Signals&) {
        if (legal_moves(position).empty()) {
            return output.line(fmt::format("Evaluation: {} is in {}", name_of(position.side_to_move()),
                                           in_check(position) ? "checkmate" : "stalemate"));
        }
        output.line(fmt::format("Evaluation: {} cp for {}, who is to move",
                                searcher.evaluate(position).value(), name_of(position.side_to_move())));
    });
}

}  // namespace ivory::uci
