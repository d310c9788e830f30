#pragma once

#include <algorithm>

#include "chess/classic_attacks.hpp"
#include "chess/move_list.hpp"
#include "chess/ray_attacks.hpp"

namespace ivory::rays::inline IVORY_TIER {

/// Legal moves for the vector tiers, with classic::Generator's interface. One look around the king gives the
/// checks and pins, so no move has to be tried out.
class Generator {
public:
    [[gnu::always_inline]] explicit Generator(const Position& position)
        : position_(position),
          mover_(position.side_to_move()),
          king_(position.king(mover_)),
          sets_(position.board()),
          occupied_(sets_.occupied()),
          own_(sets_.men_of(mover_)) {
        find_checks_and_pins();
    }

    static bool in_check(const Position& position) {
        const Colour mover = position.side_to_move();
        return RayView{position.board(), position.king(mover)}.attackers(~mover) != 0;
    }

    template <MoveKind kind>
    [[gnu::always_inline]] void generate(MoveList& moves) const {
        const SquareSet wanted = kind == MoveKind::noisy   ? enemies()
                                 : kind == MoveKind::quiet ? ~occupied_
                                                           : ~own_;
        const SquareSet targets = wanted & check_mask_;
        const SquareSet free = own_ - pinned();
        const SquareSet knights = free & sets_.knights();
        const auto mobile = [&](Lines lines) {
            return free & sets_.sliders(lines) & roughly_beside(~own_, lines);
        };
        const SquareSet diagonal_sliders = mobile(Lines::diagonal);
        const SquareSet straight_sliders = mobile(Lines::straight);

        Move* out = mover_ == Colour::white ? add_pawn_moves<kind, Colour::white>(moves.end())
                                            : add_pawn_moves<kind, Colour::black>(moves.end());
        for (const Square from : knights) {
            const SquareRays& origin = rays_from(from);
            out = add_leaps(out, from, origin.knight_targets, origin.knight_attacks & targets);
        }
        out = add_slides<Lines::diagonal>(out, diagonal_sliders, targets);
        out = add_slides<Lines::straight>(out, straight_sliders, targets);
        if (pinned()) out = add_pinned_slides(out, targets);
        if (const SquareSet steps = rays_from(king_).king_attacks & wanted) {
            out = add_leaps(out, king_, rays_from(king_).king_targets, steps - threatened());
        }
        if constexpr (kind != MoveKind::noisy) {
            out = add_castling<Wing::kingside>(add_castling<Wing::queenside>(out));
        }
        moves.extend_to(out);
    }

    bool is_legal(Move move) const {
        const Square from = move.from();
        const Square to = move.to();
        if (move.is_special()) [[unlikely]]
            return is_legal_special(move);
        if (!own_.contains(from) || own_.contains(to)) return false;
        if (from == king_) return (rays_from(from).king_attacks - threatened()).contains(to);
        if (!check_mask_.contains(to)) return false;
        if (pinned().contains(from) && relation(king_, from).step != relation(king_, to).step) return false;
        if (position_[from].type() != PieceType::pawn) return classic::attacks(position_.board(), from, to);

        const int rank = relative_rank(mover_, from.rank());
        if (rank == 6) return false;
        if (position_[to]) return relation(from, to).allows(position_[from]);
        const Square ahead = from + forward(mover_);
        return to == ahead || (rank == 1 && to == ahead + forward(mover_) && !position_[ahead]);
    }

    SquareSet threatened() const {
        // The enemy king always attacks something, so an empty set means not yet known.
        if (!threatened_) {
            const SliderAttacks slides = slider_attacks_of(enemies(), occupied_ - SquareSet{king_});
            threatened_ = slides.straight | slides.diagonal | threatened_by_knights() |
                          threatened_by_pawns() | rays_from(position_.king(~mover_)).king_attacks;
        }
        return threatened_;
    }

    SquaresByType threatened_by_cheaper() const {
        const SliderAttacks slides = slider_attacks_of(enemies() - sets_.queens(), occupied_);
        return cheaper_threats(threatened_by_pawns(), threatened_by_knights() | slides.diagonal,
                               slides.straight);
    }

    SquaresByType checking_squares() const {
        const Square square = position_.king(~mover_);
        const SquareSet king{square};
        const SliderAttacks slides = slider_attacks(king, king, occupied_);
        // From the mover's first rank, advancing would wrap around the board.
        const SquareSet pawn_checks =
            pawn_attacks(king - SquareSet::of_rank(relative_rank(mover_, 0)), ~mover_);
        return checks_from(pawn_checks, rays_from(square).knight_attacks, slides.diagonal, slides.straight);
    }

private:
    /// A move's bits are its origin times this, plus its destination.
    static constexpr int origin_factor = Move{Square::from_code(1), Square::from_code(0)}.bits();

    SquareSet enemies() const { return occupied_ - own_; }
    SquareSet threatened_by_pawns() const { return pawn_attacks(enemies() & sets_.pawns(), ~mover_); }
    SquareSet threatened_by_knights() const { return knight_attacks(enemies() & sets_.knights()); }
    SliderAttacks slider_attacks_of(SquareSet men, SquareSet obstacles) const {
        return slider_attacks(men & sets_.sliders(Lines::straight), men & sets_.sliders(Lines::diagonal),
                              obstacles);
    }
    SquareSet pins(Lines lines) const { return pins_[static_cast<int>(lines)]; }
    SquareSet pinned() const { return pins_[0] | pins_[1]; }

    /// The squares from beside the king up to and including `man`.
    SquareSet path_to(Square man, int ray) const {
        return rays_from(king_).rays[ray] - rays_from(man).rays[ray];
    }

    [[gnu::always_inline]] void find_checks_and_pins() {
        const RayView around{position_.board(), king_};
        const Lanes occupied = around.occupied();
        const Lanes xrays = around.xray_attackers(~mover_);
        const Lanes visible = unobstructed(occupied);
        for (Lanes checkers = xrays & visible; checkers != 0; checkers &= checkers - 1) {
            const int lane = std::countr_zero(checkers);
            const Square checker = around.square_in(lane);
            check_mask_ = check_mask_ & (lane % 8 == 7 ? SquareSet{checker} : path_to(checker, lane / 8));
        }
        // Without the first man on each ray, what then attacks the king pins that man, if it is ours.
        Lanes pinners = xrays & ~visible & up_to_blocker(occupied & ~visible);
        for (; pinners != 0; pinners &= pinners - 1) {
            const int lane = std::countr_zero(pinners);
            const SquareSet path = path_to(around.square_in(lane), lane / 8);
            if (path & own_) pins_[lane / 32] |= path;
        }
    }

    static Move* add_leaps(Move* out, Square from, const simd::Table8& places, SquareSet targets) {
        return simd::append_among(out, targets.bits(), places, from.code() * origin_factor);
    }

    template <Lines lines>
    [[gnu::always_inline]] Move* add_slides(Move* out, SquareSet sliders, SquareSet targets) const {
        constexpr int half = static_cast<int>(lines);
        const SquareSet occupied = occupied_;
        for (const Square from : sliders) {
            const SquareRays& origin = rays_from(from);
            const std::uint32_t lanes =
                up_to_blocker(simd::gather_bits(occupied.bits(), origin.route, half)) &
                simd::gather_bits(targets.bits(), origin.route, half) & origin.on_board[half];
            out = simd::append_lanes(out, origin.route, half, lanes, from.code() * origin_factor);
        }
        return out;
    }

    /// A pinned man can reach no other pin's line of the same kind, so one mask serves for all pins.
    [[gnu::noinline]] Move* add_pinned_slides(Move* out, SquareSet targets) const {
        const auto sliders = [this](Lines lines) { return own_ & sets_.sliders(lines) & pins(lines); };
        out = add_slides<Lines::diagonal>(out, sliders(Lines::diagonal), targets & pins(Lines::diagonal));
        return add_slides<Lines::straight>(out, sliders(Lines::straight), targets & pins(Lines::straight));
    }

    /// Where the pawns would land after a step forward and `sideways`, as far as pins allow.
    SquareSet pawn_targets(Colour mover, Step sideways) const {
        const SquareSet pawns = own_ & sets_.pawns();
        if (!(pawns & pinned())) [[likely]]
            return advanced(pawns, mover, sideways);
        const SquareSet along = pins(sideways == 0 ? Lines::straight : Lines::diagonal);
        return advanced(pawns - pinned(), mover, sideways) |
               (advanced(pawns & along, mover, sideways) & along);
    }

    template <MoveKind kind, Colour mover>
    [[gnu::always_inline]] Move* add_pawn_moves(Move* out) const {
        constexpr Step ahead = forward(mover);
        const auto on_rank = [](int rank) { return SquareSet::of_rank(relative_rank(mover, rank)); };
        const SquareSet pushes = pawn_targets(mover, 0) - occupied_;
        const SquareSet double_pushes = (advanced(pushes & on_rank(2), mover) - occupied_) & check_mask_;
        const SquareSet allowed = check_mask_ - on_rank(7);
        const SquareSet westward = pawn_targets(mover, west) & enemies() & allowed;
        const SquareSet eastward = pawn_targets(mover, east) & enemies() & allowed;
        const bool has_special = (own_ & sets_.pawns() & on_rank(6)) || position_.en_passant();

        // A pawn's origin is its destination less its step.
        constexpr int factor = origin_factor + 1;
        const auto base = [](Step step) { return -step * origin_factor; };
        if constexpr (kind != MoveKind::noisy) {
            constexpr int lowest = mover == Colour::white ? 2 : 1;
            constexpr int fourth = relative_rank(mover, 3);
            out = simd::append_rows<lowest, lowest + 4>(out, (pushes & allowed).bits(), factor, base(ahead));
            out = simd::append_rows<fourth, fourth>(out, double_pushes.bits(), factor, base(2 * ahead));
        }
        if constexpr (kind != MoveKind::quiet) {
            if (westward | eastward) {
                out = simd::append_places(out, westward.bits(), factor, base(ahead + west));
                out = simd::append_places(out, eastward.bits(), factor, base(ahead + east));
            }
            if (has_special) out = add_special_pawn_moves(out);
        }
        return out;
    }

    [[gnu::noinline]] Move* add_special_pawn_moves(Move* out) const {
        const SquareSet last_rank = SquareSet::of_rank(relative_rank(mover_, 7)) & check_mask_;
        for (const Step sideways : {west, 0, east}) {
            const Step step = forward(mover_) + sideways;
            for (const Square to :
                 pawn_targets(mover_, sideways) & last_rank & (sideways == 0 ? ~occupied_ : enemies())) {
                for (const PieceType type : promotion_types) *out++ = Move::promoting(to - step, to, type);
            }
            const Square target = position_.en_passant();
            if (target && sideways != 0 && pawn_targets(mover_, sideways).contains(target)) {
                // Two men leave one rank, which can expose the king although neither is pinned.
                const Move move = Move::en_passant(target - step, target);
                if (classic::leaves_king_safe(position_, move)) *out++ = move;
            }
        }
        return out;
    }

    /// Both squares, and those between them on their rank.
    static SquareSet span_of(Square left, Square right) {
        return SquareSet{2 * SquareSet{right}.bits() - SquareSet{left}.bits()};
    }

    template <Wing wing>
    [[gnu::always_inline]] Move* add_castling(Move* out) const {
        const Square rook = position_.castling().rook(mover_, wing);
        if (!rook) return out;
        const SquareSet castlers = SquareSet{king_} | SquareSet{rook};
        const SquareSet others = occupied_ - castlers;
        if ((wing == Wing::kingside ? span_of(king_, rook) : span_of(rook, king_)) & others) return out;

        const Move move = Move::castling(king_, rook);
        const Square goal = move.king_destination();
        const SquareSet king_path = goal - king_ > 0 ? span_of(king_, goal) : span_of(goal, king_);
        if ((king_path | SquareSet{move.rook_destination()}) & others) return out;
        // In Chess960 the rook may be what shields the king's destination.
        if (!(king_path & threatened()) && !pinned().contains(rook)) *out++ = move;
        return out;
    }

    [[gnu::noinline]] bool is_legal_special(Move move) const {
        MoveList moves;
        moves.extend_to(move.is_castling()
                            ? add_castling<Wing::kingside>(add_castling<Wing::queenside>(moves.end()))
                            : add_special_pawn_moves(moves.end()));
        return moves.contains(move);
    }

    const Position& position_;
    Colour mover_;
    Square king_;
    PieceSets sets_;
    SquareSet occupied_;
    SquareSet own_;
    SquareSet check_mask_ = ~SquareSet{};  ///< Where a man other than the king may go.
    std::array<SquareSet, 2> pins_{};      ///< By Lines: from the king to each pinner.
    mutable SquareSet threatened_;
};

}  // namespace ivory::rays::inline IVORY_TIER
