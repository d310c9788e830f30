#include "player/lookahead.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "chess/see.hpp"
#include "player/cornering.hpp"
#include "player/taste.hpp"

namespace ivory::player {
namespace {

class Lookahead {
public:
    explicit Lookahead(const Turn& turn) : turn_(turn), game_(turn.game) {}

    search::Report run() {
        std::vector<Move> best_moves;
        std::map<std::uint16_t, std::vector<Move>> line_of;
        Score best = -Score::infinite();
        for (const Move move : turn_.choices()) {
            // The window stays a point open, so that a move as good as the best is known to be so.
            const Score score = try_move(move, std::max(best - 1, -Score::infinite()), Score::infinite(), 0);
            if (score > best) best_moves.clear();
            if (score < best) continue;
            best = score;
            adopt(move, 0);
            best_moves.push_back(move);
            line_of[move.bits()] = lines_.front();
        }
        // A check puts off a capture or a rescue at no cost that two plies can see. Do it at once instead.
        const Move move = turn_.any_of(favourites(turn_.position(), best_moves, for_profit));
        return turn_.report(line_of[move.bits()], best, full_plies, nodes_);
    }

private:
    static constexpr int full_plies = 2;
    /// From this ply on, only recaptures count. That keeps a board full of queens within bounds.
    static constexpr int recapture_ply = 6;
    static constexpr int last_ply = 24;
    /// Nearly every move takes fewer nodes than this, and so is the same whatever the clock says.
    static constexpr std::uint64_t nodes_between_checks = 1 << 13;

    Score try_move(Move move, Score alpha, Score beta, int ply) {
        if (++nodes_ % nodes_between_checks == 0 && !hurried_) {
            hurried_ = turn_.must_hurry() || (turn_.limits.nodes && nodes_ >= *turn_.limits.nodes);
        }
        game_.play(move);
        const Score score = -search(-beta, -alpha, ply + 1);
        game_.undo();
        return score;
    }

    Score search(Score alpha, Score beta, int ply) {
        lines_[ply].clear();
        if (const auto score = final_score(game_, ply)) return *score;
        // Even in a hurry the full plies are finished, so that no mate in one goes unseen.
        if (ply >= last_ply || (hurried_ && ply >= full_plies)) return assess();

        const bool may_stand = ply >= full_plies && !in_check(game_.position());
        Score best = may_stand ? assess() : -Score::infinite();
        if (best >= beta) return best;
        for (const Move move : greediest_first()) {
            if (may_stand && !continues_fight(move, ply)) continue;
            const Score score = try_move(move, std::max(alpha, best), beta, ply);
            if (score <= best) continue;
            best = score;
            adopt(move, ply);
            if (best >= beta) break;
        }
        return best;
    }

    /// Makes the move just tried, and the best play after it, the line from this ply.
    void adopt(Move move, int ply) {
        lines_[ply] = {move};
        lines_[ply].insert(lines_[ply].end(), lines_[ply + 1].begin(), lines_[ply + 1].end());
    }

    Score assess() const {
        const Position& position = game_.position();
        const Colour mover = position.side_to_move();
        return material(position) + cornering(position, mover) - cornering(position, ~mover);
    }

    bool continues_fight(Move move, int ply) const {
        if (ply >= recapture_ply) return move.to() == game_.moves().back().to();
        return game_.position().is_noisy(move);
    }

    /// The dearest victims first, each by its cheapest attacker, and the quiet moves last.
    MoveList greediest_first() const {
        const Position& position = game_.position();
        MoveList moves = legal_moves(position);
        Move* const quiet =
            std::partition(moves.begin(), moves.end(), [&](Move move) { return position.is_noisy(move); });
        std::ranges::sort(moves.begin(), quiet, {}, [&](Move move) {
            return index(position[move.from()].type()) - immediate_gain(position, move);
        });
        return moves;
    }

    const Turn& turn_;
    Game game_;
    std::array<std::vector<Move>, last_ply + 1> lines_;
    std::uint64_t nodes_ = 0;
    bool hurried_ = false;
};

}  // namespace

search::Report look_ahead(const Turn& turn) { return Lookahead{turn}.run(); }

}  // namespace ivory::player
