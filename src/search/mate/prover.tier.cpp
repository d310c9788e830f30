// An AND/OR search: the attacker needs one move that mates in time, and the defender one that does not allow
// it.

#include "search/mate/prover.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "chess/tier_rules.hpp"
#include "search/mate/proof_table.hpp"

namespace ivory::search::IVORY_TIER {
namespace {

void list_moves(const Position& position, MoveList& moves) {
    fast::Generator{position}.generate<MoveKind::any>(moves);
}

/// Whether the man on `from` is all that stands between a slider of its own and the enemy king.
bool masks_slider(const Position& position, Square from) {
    const Colour mover = position.side_to_move();
    const Square king = position.king(~mover);
    const Square behind = classic::first_blocker(position.board(), from, relation(king, from).step);
    return behind && position[behind].belongs_to(mover) && relation(behind, king).allows(position[behind]);
}

/// True of every check, and of a few other moves.
bool may_give_check(const Position& position, const SquaresByType& checking_squares, Move move) {
    const SquareSet in_sight_of_king = checking_squares[index(PieceType::queen)];
    return move.is_special() || checking_squares[index(position[move.from()].type())].contains(move.to()) ||
           (in_sight_of_king.contains(move.from()) && masks_slider(position, move.from()));
}

class AndOrSearch final : public MateProver {
public:
    AndOrSearch(const Game& game, int max_plies, NodeBudget& budget)
        : budget_(budget), table_(max_plies), killers_(max_plies + 1) {
        const auto reversible = std::min<std::size_t>(
            std::min(game.position().halfmove_clock(), fifty_move_plies), game.moves().size());
        const std::span<const Position> past = game.positions().last(reversible + 1);
        for (const Position& position : past) {
            if (std::ranges::count(past, position.key(), [](const Position& other) { return other.key(); }) >=
                2)
                stood_twice_.push_back(position.key());
        }
    }

    Mate shortest_mate(const Position& position, int max_plies) override {
        assert(max_plies % 2 == 1 && max_plies < std::ssize(children_));
        if (position.halfmove_clock() >= fifty_move_plies || is_repetition(position) ||
            position.is_bare(position.side_to_move())) {
            return {};
        }
        // Looking for a mate in one is quicker than a cache miss.
        if (max_plies == 1) {
            const Move move = mate_in_one(position);
            return {move, move ? 1 : 0};
        }
        ProofEntry entry = table_.probe(key_of(position, max_plies));
        while (!entry.move && entry.min_plies <= max_plies) {
            entry.move =
                entry.min_plies == 1 ? mate_in_one(position) : mating_move(position, entry.min_plies);
            if (!entry.move) entry.min_plies = static_cast<std::int16_t>(entry.min_plies + 2);
            table_.store(entry);
        }
        return entry.min_plies <= max_plies ? Mate{entry.move, entry.min_plies} : Mate{};
    }

    bool is_mated(const Position& position, int max_plies) override {
        assert(max_plies % 2 == 0 && max_plies < std::ssize(children_));
        MoveList moves;
        list_moves(position, moves);
        if (moves.empty()) return fast::Generator::in_check(position);
        if (max_plies == 0 || position.halfmove_clock() >= fifty_move_plies || is_repetition(position))
            return false;
        return !first_that(position, moves, max_plies,
                           [&](const Position& child) { return !shortest_mate(child, max_plies - 1); });
    }

    std::uint64_t nodes() const override { return nodes_; }

private:
    /// A shortest mate never repeats a position of its own line, so only the game's matter.
    bool is_repetition(const Position& position) const {
        return std::ranges::find(stood_twice_, position.key()) != stood_twice_.end();
    }

    /// Where the fifty-move rule is within reach, a result holds only for one value of the counter.
    static Key key_of(const Position& position, int plies) {
        constexpr Key large_odd_number = 0x9E3779B97F4A7C15;
        const int clock = position.halfmove_clock();
        return position.key() ^ (clock + plies > fifty_move_plies ? large_odd_number * (clock + 1) : 0);
    }

    void make_move(Position& child, const Position& parent, Move move) {
        if (nodes_ == granted_nodes_) [[unlikely]] {
            granted_nodes_ += budget_.grant(nodes_);
            if (nodes_ == granted_nodes_) throw ProofInterrupted{};
        }
        ++nodes_;
        child.make_move<fast::BoardEditor>(parent, move);
    }

    Move mate_in_one(const Position& position) {
        const fast::Generator generator{position};
        MoveList moves;
        generator.generate<MoveKind::any>(moves);
        const SquaresByType checking_squares = generator.checking_squares();
        Position& child = children_[1];
        for (const Move move : moves) {
            if (!may_give_check(position, checking_squares, move)) continue;
            make_move(child, position, move);
            if (is_mated(child, 0)) return move;
        }
        return {};
    }

    Move mating_move(const Position& position, int plies) {
        MoveList moves;
        list_moves(position, moves);
        return first_that(position, moves, plies,
                          [&](const Position& child) { return is_mated(child, plies - 1); });
    }

    /// The first of the moves that leads to a position where `succeeds`, or none. The killer, which last
    /// succeeded with as many plies left, is tried first.
    template <typename Test>
    Move first_that(const Position& position, MoveList& moves, int plies, Test succeeds) {
        constexpr int min_plies_to_sort = 4;
        if (plies >= min_plies_to_sort)
            sort_by_replies(position, moves, plies);
        else if (Move* killer = std::ranges::find(moves, killers_[plies]); killer != moves.end())
            std::swap(*killer, *moves.begin());
        Position& child = children_[plies];
        for (const Move move : moves) {
            make_move(child, position, move);
            if (succeeds(child)) return killers_[plies] = move;
        }
        return {};
    }

    /// The fewer replies a move leaves, the likelier it is to succeed, and the smaller its tree.
    void sort_by_replies(const Position& position, MoveList& moves, int plies) {
        Position& child = children_[plies];
        // Each rank carries its move in the low bits.
        std::array<std::uint32_t, MoveList::capacity> ranks;
        std::size_t count = 0;
        for (const Move move : moves) {
            make_move(child, position, move);
            MoveList replies;
            list_moves(child, replies);
            const std::size_t weight = move == killers_[plies] ? replies.size() / 2 : replies.size();
            ranks[count++] = static_cast<std::uint32_t>(weight << 16 | move.bits());
        }
        std::sort(ranks.begin(), ranks.begin() + count);
        std::transform(ranks.begin(), ranks.begin() + count, moves.begin(),
                       [](std::uint32_t rank) { return Move::from_bits(static_cast<std::uint16_t>(rank)); });
    }

    NodeBudget& budget_;
    std::uint64_t nodes_ = 0;
    std::uint64_t granted_nodes_ = 0;
    std::vector<Key> stood_twice_;
    ProofTable table_;
    // Both are indexed by the plies left.
    std::vector<Move> killers_;
    std::vector<Position> children_{killers_.size()};
};

}  // namespace

std::unique_ptr<MateProver> make_mate_prover(const Game& game, int max_plies, NodeBudget& budget) {
    return std::make_unique<AndOrSearch>(game, max_plies, budget);
}

}  // namespace ivory::search::IVORY_TIER
