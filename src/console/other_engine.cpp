#include "console/other_engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "notation/fen.hpp"
#include "notation/typed_move.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::console {
namespace {

bool has_shape_of_uci_move(std::string_view word) {
    return (word.size() == 4 || word.size() == 5) && notation::parse_square(word.substr(0, 2)) &&
           notation::parse_square(word.substr(2, 2)) && word[0] >= 'a' &&
           (word.size() == 4 || notation::parse_promotion(word.substr(4)) != PieceType::none);
}

/// `Nodes searched: 20`, `Total 20`, `info nodes 20` or the number alone.
bool is_perft_total(std::span<const std::string_view> words) {
    if (words.size() == 1) return notation::parse_integer(words.front()).has_value();
    return words.front() == "total" || words.front() == "nodes" ||
           (words.front() == "info" && words[1] == "nodes");
}

}  // namespace

OtherEngine::OtherEngine(const std::vector<std::string>& command, notation::CastlingStyle castling,
                         const search::Signals& signals)
    : castling_(castling), engine_(command, std::chrono::seconds{10}, signals) {
    if (castling == notation::CastlingStyle::king_takes_rook)
        engine_.send("setoption name UCI_Chess960 value true\n");
}

LeafCounts OtherEngine::count_leaves(const Game& path, int depth, std::chrono::seconds patience) {
    std::string request =
        "position fen " + notation::to_fen(path.start()) + (path.moves().empty() ? "" : " moves");
    for (const Move move : path.moves()) request += ' ' + notation::to_uci(move, castling_);
    engine_.send(fmt::format("{}\ngo perft {}\n", request, depth));

    const search::TimePoint deadline = std::chrono::steady_clock::now() + patience;
    LeafCounts counts;
    for (;;) {
        std::string line = notation::lower_case(engine_.next_line(deadline, "go perft"));
        std::ranges::replace(line, ':', ' ');
        const std::vector<std::string_view> words = notation::split_words(line);
        if (words.empty()) continue;
        if (is_perft_total(words)) break;
        if (words.front() == "bestmove" || line.starts_with("info depth"))
            throw Error(fmt::format("{} does not know 'go perft'", name()));
        const std::optional<std::int64_t> leaves = notation::parse_integer(words.back());
        if (!leaves || !has_shape_of_uci_move(words.front())) continue;
        // Castling has two spellings.
        const Move move = notation::find_uci_move(path.position(), words.front());
        counts[move ? notation::to_uci(move, castling_) : std::string{words.front()}] += *leaves;
    }
    // Whatever follows the total must not be taken for the next answer.
    engine_.await_ready(deadline);
    return counts;
}

}  // namespace ivory::console
