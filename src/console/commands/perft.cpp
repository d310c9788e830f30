#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "console/commands/arguments.hpp"
#include "console/commands/handlers.hpp"
#include "console/context.hpp"
#include "console/other_engine.hpp"
#include "notation/fen.hpp"
#include "notation/words.hpp"
#include "tools/perft.hpp"

namespace ivory::console {
namespace {

using tools::total_of;

constexpr int deepest_perft = 20;

/// One `perft` command, on the analysis thread.
struct PerftRun {
    const search::Searcher& searcher;
    const search::Signals& signals;
    const session::Session::Say& say;
    notation::CastlingStyle castling = notation::CastlingStyle::king_two_squares;

    void list(const Position& position, int depth) const {
        const auto print = [this](std::string_view line) { say(std::string{line}); };
        say(fmt::format("Total: {}",
                        total_of(tools::perft_by_move(searcher, position, depth, castling, print, signals))));
    }

    /// Follows the first move whose counts differ, down to a position where the moves themselves do.
    void compare(const Position& start, int depth, OtherEngine& other) const {
        for (Game path{start};; --depth) {
            const LeafCounts ours =
                tools::perft_by_move(searcher, path.position(), depth, castling, {}, signals);
            // Time enough for the slowest of generators.
            const std::chrono::seconds patience{10 + static_cast<std::int64_t>(total_of(ours) / 20'000)};
            LeafCounts theirs = other.count_leaves(path, depth, patience);
            if (const auto difference = difference_in_moves(ours, theirs, other.name()))
                return conclude(path, *difference);

            const auto differing = std::ranges::find_if(
                ours, [&](const auto& entry) { return theirs[entry.first] != entry.second; });
            if (differing == ours.end()) {
                if (path.moves().empty())
                    return say(fmt::format("They agree: Ivory and {} both count {} at depth {}.",
                                           other.name(), total_of(ours), depth));
                return conclude(
                    path, fmt::format("Asked from there, {} agrees, so its deeper count contradicts its own.",
                                      other.name()));
            }
            const auto& [move, leaves] = *differing;
            const std::string counts = fmt::format("{}: Ivory counts {} and {} counts {} at depth {}.", move,
                                                   leaves, other.name(), theirs[move], depth);
            if (depth == 1) return conclude(path, counts);
            say(counts);
            path.play(notation::find_uci_move(path.position(), move));
        }
    }

private:
    /// Some engines leave out a move with no leaves under it.
    static std::optional<std::string> difference_in_moves(const LeafCounts& ours, const LeafCounts& theirs,
                                                          const std::string& name) {
        for (const auto& [move, leaves] : ours) {
            if (leaves > 0 && !theirs.contains(move))
                return fmt::format("Ivory has the move {}, and {} does not.", move, name);
        }
        for (const auto& [move, leaves] : theirs) {
            if (!ours.contains(move))
                return fmt::format("{} has the move {}, and Ivory does not.", name, move);
        }
        return {};
    }

    void conclude(const Game& path, const std::string& difference) const {
        std::string moves = path.moves().empty() ? "" : ", after";
        for (const Move move : path.moves()) moves += ' ' + notation::to_uci(move, castling);
        say(fmt::format("They differ in {}{}", notation::to_fen(path.position()), moves));
        say(difference);
    }
};

}  // namespace

void handle::perft(Context& context, std::string_view arguments) {
    const auto [depth_word, program] = split_first(arguments);
    const int depth = read_number(depth_word, 1, deepest_perft, "the depth");
    std::vector<std::string> command = notation::split_quoted(program);
    if (!command.empty()) command.front() = read_path(command.front()).string();
    context.session.run(
        [position = context.session.position(), depth, command](auto& searcher, auto& signals, auto& say) {
            PerftRun run{searcher, signals, say};
            if (command.empty()) return run.list(position, depth);
            if (position.needs_chess960()) run.castling = notation::CastlingStyle::king_takes_rook;
            OtherEngine other{command, run.castling, signals};
            run.compare(position, depth, other);
        });
}

}  // namespace ivory::console
