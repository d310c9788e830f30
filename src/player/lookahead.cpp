#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

#include "chess/see.hpp"
#include "player/levels.hpp"

namespace ivory::player {
namespace {

constexpr int whole_board = 64;

/// The files, or ranks, on the king's side of a fence.
int lines_behind(int fence, int king) { return king < fence ? fence : king > fence ? 7 - fence : 8; }

/// The squares of the rectangle that a man's file and rank shut the king in.
int box(Square fence, Square king) {
    // Any tighter, and the stronger side spends its moves on undoing stalemates.
    constexpr int tightest = 3;
    const int squares = lines_behind(fence.file(), king.file()) * lines_behind(fence.rank(), king.rank());
    return squares < tightest ? whole_board : squares;
}

/// Straight steps to the square nearest to `target` that is at least `margin` from every edge.
int steps_towards(Square from, Square target, int margin) {
    return std::abs(from.file() - std::clamp(target.file(), margin, 7 - margin)) +
           std::abs(from.rank() - std::clamp(target.rank(), margin, 7 - margin));
}

/// Mop-up bonus in centipawns, for a queen or rook against a bare king.
/// Two plies cannot see the mate, so each step towards it must pay: shrink the box, drive the king from the
/// centre, and bring the other king up, but no nearer to the edge than it must be to mate. The weights are
/// delicate: most others let a stubborn defender shuffle for ever.
int cornering(const Position& position, Colour colour) {
    constexpr int farthest = 10;
    if (position.has_pieces(~colour) || position.count({~colour, PieceType::pawn}) > 0) return 0;
    const Square king = position.king(~colour);

    int smallest_box = whole_board + 1;
    for (const Square square : all_squares) {
        if (position[square] == Piece{colour, PieceType::queen} ||
            position[square] == Piece{colour, PieceType::rook}) {
            smallest_box = std::min(smallest_box, box(square, king));
        }
    }
    if (smallest_box > whole_board) return 0;
    const int from_centre = steps_towards(king, king, 3);
    const int from_post = steps_towards(position.king(colour), king, 2);
    return 2 * (whole_board - smallest_box + from_centre) + farthest - from_post;
}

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
            update_pv(move, 0);
            best_moves.push_back(move);
            line_of[move.bits()] = lines_.front();
        }
        // A check puts off a capture or a rescue at no cost that two plies can see. Do it at once instead.
        const Move move = turn_.any_of(most_profitable(turn_.position(), best_moves));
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
            hurried_ = turn_.must_stop() || (turn_.limits.nodes && nodes_ >= *turn_.limits.nodes);
        }
        game_.play(move);
        const Score score = -search(-beta, -alpha, ply + 1);
        game_.undo();
        return score;
    }

    Score search(Score alpha, Score beta, int ply) {
        lines_[ply].clear();
        if (const auto score = terminal_score(game_, ply)) return *score;
        // Even in a hurry the full plies are finished, so that no mate in one goes unseen.
        if (ply >= last_ply || (hurried_ && ply >= full_plies)) return evaluate();

        const bool may_stand_pat = ply >= full_plies && !in_check(game_.position());
        Score best = may_stand_pat ? evaluate() : -Score::infinite();
        if (best >= beta) return best;
        for (const Move move : mvv_lva_ordered_moves()) {
            if (may_stand_pat && !is_quiescence_move(move, ply)) continue;
            const Score score = try_move(move, std::max(alpha, best), beta, ply);
            if (score <= best) continue;
            best = score;
            update_pv(move, ply);
            if (best >= beta) break;
        }
        return best;
    }

    /// Makes the move just tried, and the best play after it, the line from this ply.
    void update_pv(Move move, int ply) {
        lines_[ply] = {move};
        lines_[ply].insert(lines_[ply].end(), lines_[ply + 1].begin(), lines_[ply + 1].end());
    }

    Score evaluate() const {
        const Position& position = game_.position();
        const Colour mover = position.side_to_move();
        return material(position) + cornering(position, mover) - cornering(position, ~mover);
    }

    bool is_quiescence_move(Move move, int ply) const {
        if (ply >= recapture_ply) return move.to() == game_.moves().back().to();
        return game_.position().is_noisy(move);
    }

    /// The dearest victims first, each by its cheapest attacker, and the quiet moves last.
    MoveList mvv_lva_ordered_moves() const {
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
