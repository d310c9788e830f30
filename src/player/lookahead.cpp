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

    /// Searches ever deeper, and plays by the last search that was finished.
    search::Report run() {
        Result result;
        for (const int horizon : {1, full_plies, last_ply}) {
            horizon_ = horizon;
            Result deeper = search_root();
            if (stopped_) break;
            result = std::move(deeper);
        }
        // A check puts off a capture or a rescue at no cost that two plies can see. Do it at once instead.
        const Move move = turn_.any_of(most_profitable(turn_.position(), result.best_moves));
        return turn_.report(result.line_of[move.bits()], result.score, result.depth, nodes_);
    }

private:
    static constexpr int full_plies = 2;
    /// From this ply on, only recaptures count. That keeps a board full of queens within bounds.
    static constexpr int recapture_ply = 6;
    static constexpr int last_ply = 24;
    /// No limit applies until this many moves have been generated. That takes a few milliseconds, and is
    /// enough for most positions, whose move is then the same whatever the clock says.
    static constexpr std::uint64_t free_work = 150'000;
    static constexpr std::uint64_t nodes_between_checks = 16;

    struct Result {
        int depth = 0;
        Score score = -Score::infinite();
        std::vector<Move> best_moves{};
        std::map<std::uint16_t, std::vector<Move>> line_of{};
    };

    Result search_root() {
        Result result{std::min(horizon_, full_plies)};
        for (const Move move : turn_.choices()) {
            // The window stays a point open, so that a move as good as the best is known to be so.
            const Score score =
                try_move(move, std::max(result.score - 1, -Score::infinite()), Score::infinite(), 0);
            if (stopped_) break;
            if (score > result.score) result.best_moves.clear();
            if (score < result.score) continue;
            result.score = score;
            update_pv(move, 0);
            result.best_moves.push_back(move);
            result.line_of[move.bits()] = lines_.front();
        }
        return result;
    }

    Score try_move(Move move, Score alpha, Score beta, int ply) {
        // One ply is always finished, so that no mate in one goes unseen.
        if (++nodes_ % nodes_between_checks == 0 && horizon_ > 1 && work_ >= free_work) {
            stopped_ = turn_.must_stop() || (turn_.limits.nodes && nodes_ >= *turn_.limits.nodes);
        }
        game_.play(move);
        const Score score = -search(-beta, -alpha, ply + 1);
        game_.undo();
        return score;
    }

    Score search(Score alpha, Score beta, int ply) {
        lines_[ply].clear();
        const MoveList moves = legal_moves(game_.position());
        work_ += moves.size();
        if (moves.empty()) return in_check(game_.position()) ? Score::mated_in(ply) : Score::draw();
        if (game_.draw_by_rule() != Ending::none) return Score::draw();
        if (ply >= horizon_ || stopped_) return evaluate();

        const bool may_stand_pat = ply >= full_plies && !in_check(game_.position());
        Score best = may_stand_pat ? evaluate() : -Score::infinite();
        if (best >= beta) return best;
        for (const Move move : in_mvv_lva_order(moves)) {
            if (may_stand_pat && !is_quiescence_move(move, ply)) continue;
            const Score score = try_move(move, std::max(alpha, best), beta, ply);
            if (stopped_) break;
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
    MoveList in_mvv_lva_order(MoveList moves) const {
        const Position& position = game_.position();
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
    std::uint64_t work_ = 0;
    int horizon_ = 0;
    bool stopped_ = false;
};

}  // namespace

search::Report look_ahead(const Turn& turn) { return Lookahead{turn}.run(); }

}  // namespace ivory::player
