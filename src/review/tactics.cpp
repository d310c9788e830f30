#include "review/tactics.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "chess/classic_attacks.hpp"
#include "chess/rules.hpp"

namespace ivory::review {
namespace {

using classic::attacks;

/// As piece_value(), but the king is worth the most.
int rank_of(Piece piece) { return piece.type() == PieceType::king ? 10'000 : piece_value(piece.type()); }

bool is_defended(const Board& board, Square square) {
    return static_cast<bool>(attackers(board, square, board[square].colour()));
}

/// Whether the man on `from` attacks a more valuable or an undefended one on `target`.
bool threatens(const Board& board, Square from, Square target) {
    return board[target].belongs_to(~board[from].colour()) && attacks(board, from, target) &&
           (rank_of(board[target]) > rank_of(board[from]) || !is_defended(board, target));
}

/// The pieces and the king, but not the pawns, that the man on `from` threatens.
SquareSet pieces_threatened(const Board& board, Square from) {
    SquareSet targets;
    for (const Square target : classic::attacks_from(board, from))
        if (board[target].type() != PieceType::pawn && threatens(board, from, target))
            targets |= SquareSet{target};
    return targets;
}

/// Whether the man on `from` attacks `back` through the man on `front`.
bool x_rays(const Board& board, Square from, Square front, Square back) {
    if (attacks(board, from, back)) return false;
    Board without_front = board;
    without_front[front] = {};
    return attacks(without_front, from, back);
}

struct Pin {
    Square pinner;
    Square shielded;
};

/// The pin of the man on `square` to a more valuable one, which the pinner would gain by taking.
std::optional<Pin> pin_of(const Board& board, Square square) {
    const Piece man = board[square];
    for (const Square pinner : attackers(board, square, ~man.colour())) {
        const Square back = classic::first_blocker(board, square, relation(pinner, square).step);
        if (back && board[back].belongs_to(man.colour()) && x_rays(board, pinner, square, back) &&
            rank_of(board[back]) > rank_of(man) &&
            (rank_of(board[back]) > rank_of(board[pinner]) || !is_defended(board, back)))
            return Pin{pinner, back};
    }
    return std::nullopt;
}

/// Whether the mover's man on `square` is threatened, and loses material wherever it goes.
bool is_trapped(const Position& position, Square square) {
    const Board& board = position.board();
    const SquareSet enemies = attackers(board, square, ~position.side_to_move());
    bool is_threatened = false;
    for (const Square enemy : enemies) is_threatened = is_threatened || threatens(board, enemy, square);
    return is_threatened && !in_check(position) &&
           std::ranges::none_of(legal_moves(position), [&](Move move) {
               return move.from() == square && play_out_exchange(position, move).value >= 0;
           });
}

/// Two moves of one side in a line: a threat, and the later capture or mate that it may have prepared.
class Combination {
public:
    Combination(const Game& line, std::size_t threat, std::size_t blow)
        : line_(line),
          threat_ply_(threat),
          blow_ply_(blow),
          threat_(line.moves()[threat]),
          reply_(line.moves()[threat + 1]),
          blow_(line.moves()[blow]),
          before_(line.positions()[threat].board()),
          after_(line.positions()[threat + 1].board()),
          side_(line.positions()[threat].side_to_move()),
          attacker_(traced_back(blow_.from())),
          victim_(line.positions()[blow].is_capture(blow_) ? traced_back(blow_.to()) : Square{}) {}

    bool is_fork() const {
        if (attacker_ != threat_.to() || !victim_ || !threatens(after_, attacker_, victim_)) return false;
        return static_cast<bool>(pieces_threatened(after_, attacker_) - SquareSet{victim_});
    }

    bool is_skewer() const {
        return attacker_ == threat_.to() && victim_ == blow_.to() && attacker_ == blow_.from() &&
               rank_of(after_[reply_.from()]) > rank_of(after_[victim_]) &&
               x_rays(after_, attacker_, reply_.from(), victim_);
    }

    bool is_discovered_attack() const {
        const auto uncovers = [&](Square from, Square target) {
            return from != threat_.to() && attacks(after_, from, target) &&
                   x_rays(before_, from, threat_.from(), target);
        };
        const Square king = line_.positions()[threat_ply_].king(~side_);
        for (const Square checker : attackers(after_, king, side_))
            if (uncovers(checker, king)) return true;
        return victim_ && uncovers(attacker_, victim_);
    }

    bool traps_victim() const {
        return victim_ && after_[victim_].type() != PieceType::pawn && !pin_of(after_, victim_) &&
               is_trapped(line_.positions()[threat_ply_ + 1], victim_);
    }

    /// The threat pins the victim, or attacks it where it is pinned.
    bool wins_pinned_man() const {
        const std::optional<Pin> pin = victim_ ? pin_of(after_, victim_) : std::nullopt;
        return pin && after_[victim_].type() != PieceType::pawn && attacks(after_, threat_.to(), victim_) &&
               !in_check(line_.positions()[threat_ply_ + 1]);
    }

    /// The reply moves a pinned man, and the blow takes what it shielded.
    bool wins_shielded_man() const {
        return victim_ == blow_.to() && attacker_ == blow_.from() &&
               after_[victim_].type() != PieceType::pawn && x_rays(after_, attacker_, reply_.from(), victim_);
    }

    bool removes_defender() const {
        const Square target = blow_.to();
        return before_[threat_.to()] && threat_.to() != target && attacks(before_, threat_.to(), target) &&
               (victim_ == target || !victim_) && reply_.to() != target && attacker_ != threat_.to();
    }

    /// The reply is forced by a check or takes the bait, and so gives up the guard of the blow's square.
    bool is_deflection() const {
        const Square target = blow_.to();
        const bool is_forced = reply_.to() == threat_.to() || in_check(line_.positions()[threat_ply_ + 1]);
        const bool guarded = attacks(before_, reply_.from(), target) ||
                             (blow_.is_promotion() && x_rays(before_, reply_.from(), blow_.from(), target));
        return is_forced && guarded && blow_ply_ == threat_ply_ + 2 && reply_.to() != target &&
               threat_.to() != target && !attacks(line_.positions()[blow_ply_].board(), reply_.to(), target);
    }

private:
    /// Where the man that is on `square` at the blow stood just after the threat.
    Square traced_back(Square square) const {
        for (std::size_t ply = blow_ply_ - 1; ply > threat_ply_; --ply) {
            const Move move = line_.moves()[ply];
            if (move.is_castling() && move.rook_destination() == square) return move.to();
            if (move.to() == square) square = move.from();
        }
        return after_[square] ? square : Square{};
    }

    const Game& line_;
    std::size_t threat_ply_;
    std::size_t blow_ply_;
    Move threat_;
    Move reply_;
    Move blow_;
    const Board& before_;  ///< The threat.
    const Board& after_;
    Colour side_;
    Square attacker_;  ///< The man that strikes the blow, in `after_`.
    Square victim_;    ///< The man that it takes, if any, in `after_`.
};

/// Where several fit, the first is the one that a player would name.
constexpr std::array<std::pair<Tactic, bool (Combination::*)() const>, 8> tactic_tests{{
    {Tactic::discovered_attack, &Combination::is_discovered_attack},
    {Tactic::fork, &Combination::is_fork},
    {Tactic::skewer, &Combination::is_skewer},
    {Tactic::trapped_piece, &Combination::traps_victim},
    {Tactic::removing_the_defender, &Combination::removes_defender},
    {Tactic::deflection, &Combination::is_deflection},
    {Tactic::pin, &Combination::wins_pinned_man},
    {Tactic::pin, &Combination::wins_shielded_man},
}};

/// Whether the moved man would be lost on its new square, were it not that every man that could win it is
/// pinned.
bool exploits_pin(const Position& position, Move move) {
    const Board board = position.after(move).board();
    bool is_spared = false;
    for (const Square guard : attackers(board, move.to(), ~position.side_to_move())) {
        if (!threatens(board, guard, move.to()) || board[guard].type() == PieceType::king) continue;
        const std::optional<Pin> pin = pin_of(board, guard);
        if (!pin || pin->pinner == move.to() || rank_of(board[pin->shielded]) <= rank_of(board[move.to()]))
            return false;
        is_spared = true;
    }
    return is_spared;
}

/// Whether the man who stands on `square` after the move at `ply` is taken within the first `plies`.
bool is_taken_later(const Game& line, std::size_t ply, std::size_t plies, Square square) {
    for (std::size_t later = ply + 1; later < plies; ++later) {
        const Move move = line.moves()[later];
        if (move.to() == square) return line.positions()[later].is_capture(move);
        if (move.from() == square) square = move.to();
    }
    return false;
}

/// The tactic of the move at `ply`, judged by its threat, since the line may give up something else for it.
FoundTactic threat_of(const Game& line, std::size_t ply, std::size_t plies) {
    const Position& position = line.positions()[ply];
    const Move move = line.moves()[ply];
    if (!move.is_castling() && exploits_pin(position, move)) return {Tactic::pin};
    if (move.is_castling() || play_out_exchange(position, move).value < 0) return {};
    const Position next = position.after(move);
    const SquareSet targets = pieces_threatened(next.board(), move.to());
    if (targets.size() > 1) return {Tactic::fork};
    for (const Square target : targets) {
        if (next[target].type() == PieceType::king) continue;
        if (pin_of(next.board(), target)) return {Tactic::pin};
        if (is_trapped(next, target) && is_taken_later(line, ply, plies, target))
            return {Tactic::trapped_piece, next[target].type()};
    }
    return {};
}

}  // namespace

std::string_view name_of(Tactic tactic) {
    constexpr std::array names{"",
                               "a fork",
                               "a pin",
                               "a skewer",
                               "a discovered attack",
                               "",
                               "a capture that removes the defender",
                               "a deflection"};
    return names[static_cast<std::size_t>(tactic)];
}

FoundTactic tactic_in(const Game& line, std::size_t plies, bool wins_only_pawns) {
    const bool mates = plies == line.moves().size() && line.ending() == Ending::checkmate;
    for (std::size_t blow = 0; blow < plies; blow += 2) {
        const Move move = line.moves()[blow];
        if (move.is_castling()) continue;
        const PieceType victim = line.positions()[blow].captured_by(move);
        const bool is_blow = victim >= (wins_only_pawns ? PieceType::pawn : PieceType::knight) ||
                             move.is_promotion() || (mates && blow + 1 == plies);
        for (std::size_t gap = 2; is_blow && gap <= std::min<std::size_t>(blow, 6); gap += 2) {
            if (line.moves()[blow - gap].is_castling()) continue;
            const Combination combination{line, blow - gap, blow};
            for (const auto& [tactic, holds] : tactic_tests)
                if ((combination.*holds)()) return {tactic, victim};
        }
        if (exploits_pin(line.positions()[blow], move)) return {Tactic::pin, victim};
    }
    for (std::size_t ply = 0; !mates && ply < std::min<std::size_t>(plies - 1, 5); ply += 2) {
        const FoundTactic found = threat_of(line, ply, plies);
        if (found.tactic != Tactic::none) return found;
    }
    return {};
}

bool takes_hanging_piece(const Position& position, Move move) {
    return position.is_capture(move) &&
           !attackers(position.after(move).board(), move.to(), ~position.side_to_move());
}

bool is_back_rank_mate(const Position& position) {
    const Colour side = position.side_to_move();
    const Square king = position.king(side);
    if (relative_rank(side, king.rank()) != 0 ||
        !(attackers(position.board(), king, ~side) & SquareSet::of_rank(king.rank())))
        return false;
    const auto is_open = [&](Step aside) {
        const Square square = king + forward(side) + aside;
        return square && !position[square].belongs_to(side);
    };
    return std::ranges::count_if(std::array{west, 0, east}, is_open) <= 1;
}

}  // namespace ivory::review
