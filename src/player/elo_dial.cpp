#include "player/elo_dial.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <functional>

#include "chess/rules.hpp"
#include "player/strength.hpp"

namespace ivory::player {
namespace {

struct EloSetting {
    int elo;
    Ability ability;
};

/// 1500, 2000 and 2500 are set by matches against Stockfish 15.1 at the same UCI_Elo.
constexpr std::array elo_settings{
    EloSetting{Strength::lowest_elo, {100, 1, 0.50, 450}},
    EloSetting{1000, {100, 1, 0.30, 260}},
    EloSetting{1500, {200, 2.0, 0.15, 130}},
    EloSetting{1750, {700, 4.5, 0.05, 55}},
    EloSetting{2000, {2500, 14, 0.01, 20}},
    EloSetting{2500, {40'000, 64, 0, 0}},
    EloSetting{Strength::highest_elo, {300'000, 64, 0, 0}},
};

/// The capture that has just been made, or no move.
Move last_capture(const Game& game) {
    if (game.moves().empty()) return {};
    const Move move = game.moves().back();
    return move && game.positions()[game.moves().size() - 1].is_capture(move) ? move : Move{};
}

class RatedPlayer {
public:
    RatedPlayer(int elo, const Turn& turn, search::Searcher& searcher)
        : turn_(turn), searcher_(searcher), ability_(ability_at(elo)), blind_spots_(turn.random.next()) {}

    search::Report play(const search::Listener& listener) {
        search::Limits limits = turn_.limits;
        auto nodes = static_cast<std::uint64_t>(ability_.nodes);
        if (is_mopping_up()) {
            nodes = std::max(nodes, nodes_to_finish);
        } else {
            limits.search_moves = candidates();
        }
        limits.nodes = std::min(nodes, limits.nodes.value_or(nodes));
        return searcher_.search(turn_.game, limits, turn_.signals, listener);
    }

private:
    static constexpr std::uint64_t nodes_to_finish = 8000;
    static constexpr std::uint64_t nodes_per_glance = 500;

    struct Impression {
        Move move;
        Score score;
    };

    /// Whether it is far ahead, and faces no pieces or makes no progress. It then plays better, to end the
    /// game.
    bool is_mopping_up() const {
        constexpr Score winning_lead{400};
        constexpr int aimless_plies = 16;
        const Position& position = turn_.position();
        return material(position) >= winning_lead &&
               (!position.has_pieces(~position.side_to_move()) || position.halfmove_clock() >= aimless_plies);
    }

    /// The moves that the player sees. The random number is fixed by the move, so a reply that it misses in
    /// one line it misses in all.
    std::vector<Move> noticed(const Game& game, const std::vector<Move>& moves) const {
        const Move previous = last_capture(game);
        std::vector<Move> seen;
        for (const Move move : moves) {
            const double luck = Random{blind_spots_ + move.bits()}.fraction();
            if (luck >= ability_.oversight * obscurity(game.position(), move, previous)) seen.push_back(move);
        }
        return seen.empty() ? moves : seen;
    }

    /// A rough score of the game's last move for its maker, from a one-ply search of the noticed replies.
    Score glance(const Game& game) {
        if (const auto score = terminal_score(game, 1)) return -*score;
        const MoveList replies = legal_moves(game.position());
        search::Limits limits;
        limits.depth = 1;
        limits.nodes = nodes_per_glance;
        limits.search_moves = noticed(game, {replies.begin(), replies.end()});
        const Score score = -searcher_.search(game, limits, turn_.signals).best().score.nearer_by(-1);
        if (score.is_decisive()) return score;
        // The difference of two draws: small errors are common, and none is greater than the vagueness.
        const double too_high = turn_.random.fraction();
        const double error = (too_high - turn_.random.fraction()) * ability_.vagueness;
        return Score::estimate(score.value() + static_cast<int>(error));
    }

    std::vector<Move> candidates() {
        std::vector<Move> moves = noticed(turn_.game, turn_.choices());
        const auto wanted = static_cast<std::size_t>(ability_.candidates + turn_.random.fraction());
        if (moves.size() <= wanted) return moves;

        std::vector<Impression> impressions;
        Game game = turn_.game;
        for (const Move move : moves) {
            if (turn_.must_stop()) return moves;
            game.play(move);
            impressions.push_back({move, glance(game)});
            game.undo();
        }
        std::ranges::stable_sort(impressions, std::greater{}, &Impression::score);
        moves.resize(wanted);
        for (std::size_t place = 0; place < wanted; ++place) moves[place] = impressions[place].move;
        return moves;
    }

    const Turn& turn_;
    search::Searcher& searcher_;
    Ability ability_;
    std::uint64_t blind_spots_;
};

}  // namespace

Ability ability_at(int elo) {
    elo = std::clamp(elo, Strength::lowest_elo, Strength::highest_elo);
    std::size_t upper = 1;
    while (elo_settings.at(upper).elo < elo) ++upper;
    const auto& [low_elo, low] = elo_settings.at(upper - 1);
    const auto& [high_elo, high] = elo_settings.at(upper);
    const double share = static_cast<double>(elo - low_elo) / (high_elo - low_elo);
    // Each doubling of the nodes gains about the same.
    return {low.nodes * std::pow(high.nodes / low.nodes, share),
            std::lerp(low.candidates, high.candidates, share),
            std::lerp(low.oversight, high.oversight, share), std::lerp(low.vagueness, high.vagueness, share)};
}

double obscurity(const Position& position, Move move, Move previous) {
    constexpr double recapture = 0.02;
    constexpr double forcing = 0.4;
    constexpr double backward = 1.5;
    constexpr double distant = 1.2;
    constexpr int far = 4;
    if (previous && move.to() == previous.to()) return recapture;

    const int ranks = move.to().rank() - move.from().rank();
    const int files = move.to().file() - move.from().file();
    double result = position.is_noisy(move) || in_check(position.after(move)) ? forcing : 1;
    if (ranks * forward(position.side_to_move()) < 0) result *= backward;
    if (std::max(std::abs(ranks), std::abs(files)) >= far) result *= distant;
    return result;
}

search::Report play_at_elo(int elo, const Turn& turn, search::Searcher& searcher,
                           const search::Listener& listener) {
    return RatedPlayer{elo, turn, searcher}.play(listener);
}

}  // namespace ivory::player
