#pragma once

#include <optional>

#include "human/scene.hpp"

namespace ivory::human::IVORY_TIER {

/// An earlier position with the mover to play. A move that it passed over then, it tends to pass over again.
class EarlierTurn {
public:
    EarlierTurn(const History& history, int ago) {
        if (std::ssize(history.moves) < ago) return;
        const Position& then = history.position(ago);
        if (ago % 2 == 0) {
            position_ = then;
        } else if (!fast::Generator::in_check(then)) {
            position_ = then.after(Move{});
        }
        if (position_) generator_.emplace(*position_);
    }
    EarlierTurn(const EarlierTurn&) = delete;
    EarlierTurn& operator=(const EarlierTurn&) = delete;

    /// One of `pasts`.
    int past_of(const Position& now, Move move) const {
        if (!position_ || (*position_)[move.from()] != now[move.from()] || !generator_->is_legal(move))
            return 0;
        if ((*position_)[move.to()] != now[move.to()]) return 1;
        return fast::see_ge(*position_, move, 0) ? 3 : 2;
    }

private:
    std::optional<Position> position_;
    std::optional<fast::Generator> generator_;
};

struct EarlierTurns {
    EarlierTurn after_last_move;
    EarlierTurn last;
    EarlierTurn last_but_one;
};

/// Lists the rows of one move.
class MoveFacts {
public:
    MoveFacts(const Scene& scene, Move move, std::vector<Row>& rows)
        : scene_(scene), move_(move), rows_(rows), after_(position_after(scene.position, move)) {}

    void describe(const Gain& glance, const EarlierTurns& earlier) {
        describe_path();
        describe_activity();
        describe_pawn_structure();
        describe_exchange();
        describe_attacks();
        describe_lines();
        describe_threats();
        describe_sequence();
        describe_past(earlier);
        describe_values(glance);
        describe_follow_up(glance);
    }

private:
    [[gnu::always_inline]] void add(Row row) { rows_.emplace_back(row); }

    /// One of `exchanges`.
    int exchange_class() const {
        const auto wins = [&](int threshold) { return fast::see_ge(before_, move_, threshold) ? 1 : 0; };
        if (!before_.is_noisy(move_) && !map_[~mover_].attacks.contains(to_)) return 2;
        if (!wins(0)) return wins(-150);
        return before_.is_noisy(move_) && wins(50) ? 3 + wins(250) : 2;
    }

    bool is_safe() const { return exchange_ >= 2; }

    void describe_path() {
        using namespace move_rows;
        const bool is_late = before_.men() <= 18;
        add(to(is_late, type_, scene_.square_number(to_)));
        add(from(is_late, type_, scene_.square_number(from_)));
        add(step(type_, scene_.offset(from_, to_)));
        if (move_.is_special())
            add(special(move_.is_castling()    ? index(move_.wing())
                        : move_.is_promotion() ? index(move_.promotion())
                                               : 6));
        add(to_enemy_king(type_, scene_.offset(before_.king(~mover_), to_)));
        add(from_enemy_king(type_, scene_.offset(before_.king(~mover_), from_)));
        add(to_own_king(type_, scene_.offset(before_.king(mover_), to_)));
        for (int ray = 0; ray < 8; ++ray) {
            const Square square = to_ + (mover_ == Colour::white ? king_steps[ray] : -king_steps[ray]);
            if (square && after_[square]) add(neighbour(type_, ray, scene_.man_number(after_[square])));
        }
    }

    void describe_activity() {
        using namespace move_rows;
        const Army& enemy = map_[~mover_];
        const SquareSet barred = scene_.map[mover_].men | scene_.map[~mover_].attacks_by(PieceType::pawn);
        add(mobility(type_, ((attacks_before_ - barred).size() + 1) / 2,
                     ((attacks_after_ - barred).size() + 1) / 2));
        for (const Colour side : both_colours) {
            const int change = map_[side].reach() - scene_.map[side].reach();
            if (side == mover_ || change != 0) add(space(side == mover_, std::max(change + 7, 0)));
        }
        add(pawn_cover(type_, map_[mover_].attacks_by(PieceType::pawn).contains(to_), exposure(from_),
                       exposure(to_)));
        const SquareSet zone = enemy.attacks_by(PieceType::king);
        if ((attacks_before_ | attacks_after_) & zone)
            add(eyes_king(type_, (attacks_before_ & zone).size(), (attacks_after_ & zone).size()));
        if (man_.type() == PieceType::pawn || man_.type() == PieceType::king) return;
        const SquareSet targets = (enemy.men - enemy.attacks) | enemy.all(PieceType::queen);
        const auto within_a_move = [&](SquareSet reach) {
            return (attacks_of(man_, reach - map_[mover_].men - enemy.attacks, map_.occupied()) & targets)
                .size();
        };
        add(next_targets(type_, within_a_move(attacks_before_), within_a_move(attacks_after_)));
    }

    /// Whether an enemy pawn could attack the square: never, in time, or with one step.
    int exposure(Square square) const {
        const SquareSet pawns = map_[~mover_].all(PieceType::pawn);
        int steps = 0;
        for (square += forward(mover_); square && !(rays::pawn_attacks(SquareSet{square}, mover_) & pawns);
             square += forward(mover_))
            ++steps;
        return !square ? 0 : steps > 0 ? 1 : 2;
    }

    void describe_pawn_structure() {
        const SquareSet own = scene_.map[mover_].all(PieceType::pawn) - SquareSet{from_};
        const SquareSet enemy = scene_.map[~mover_].all(PieceType::pawn);
        const auto pawns_on_file = [&](Square square) {
            const SquareSet file = SquareSet::of_file(square.file());
            return (own & file ? 1 : 0) + (enemy & file ? 2 : 0);
        };
        add(move_rows::files(type_, pawns_on_file(from_), pawns_on_file(to_)));
        if (man_.type() != PieceType::pawn) return;
        const SquareSet stoppers = (enemy - SquareSet{to_}) | map_[~mover_].attacks_by(PieceType::pawn);
        for (Square square = to_; square; square += forward(mover_)) {
            if (stoppers.contains(square)) return;
        }
        add(move_rows::passed_pawn(relative_rank(mover_, to_.rank()), is_safe(),
                                   before_.has_pieces(~mover_)));
    }

    void describe_exchange() {
        using namespace move_rows;
        add(capture(type_, index(before_.captured_by(move_)), exchange_));
        if (const Piece taken = before_[move_.to()]; taken.belongs_to(~mover_)) {
            const int lead = scene_.material_lead;
            add(victim(type_number(taken), index(scene_.map.danger(taken, to_)),
                       lead < -1  ? 0
                       : lead > 1 ? 2
                                  : 1));
        }
        add(safety(type_, index(scene_.map.danger(man_, from_)), index(map_.danger(after_[to_], to_))));
        if (const PieceType attacker = scene_.map[~mover_].cheapest_attacker(from_);
            attacker != PieceType::none)
            add(attacker_at_origin(type_, index(attacker), scene_.map[mover_].attacks.contains(from_)));
        if (const PieceType attacker = map_[~mover_].cheapest_attacker(to_); attacker != PieceType::none)
            add(attacker_at_target(type_, index(attacker), map_[mover_].attacks.contains(to_)));
    }

    void describe_attacks() {
        using namespace move_rows;
        const SquareSet others = map_.occupied() & scene_.map.occupied() & ~SquareSet{to_};
        for (const Square square : attacks_after_& others) {
            const Piece man = after_[square];
            // An enemy matters for the danger that it is now in, and a friend for the danger that it was in.
            const Danger danger = (man.colour() == mover_ ? scene_.map : map_).danger(man, square);
            add(attacks(type_, scene_.man_number(man), index(danger), attacks_before_.contains(square)));
        }
        for (const Square square : (attacks_before_ - attacks_after_) & others) {
            const Piece man = after_[square];
            add(stops_attacking(type_, scene_.man_number(man),
                                scene_.map.danger(man, square) > Danger::none));
        }
        for (const Square square : (map_.attacked_men() | scene_.map.attacked_men()) & others) {
            const Piece man = after_[square];
            const Danger was = scene_.map.danger(man, square);
            const Danger is = map_.danger(man, square);
            if (was != is || is > Danger::defended)
                add(danger_change(scene_.man_number(man), index(was), index(is)));
        }
    }

    /// Pins, skewers and batteries: the first two men on each of a slider's new lines.
    void describe_lines() {
        const PieceType type = man_.type();
        if (type < PieceType::bishop || type > PieceType::queen) return;
        for (const Square first : attacks_after_& map_.occupied()) {
            const Square second = classic::first_blocker(after_.board(), first, relation(to_, first).step);
            if (!second || after_[second].colour() == mover_) continue;
            add(move_rows::lines_up(index(type) - index(PieceType::bishop), scene_.man_number(after_[first]),
                                    scene_.man_number(after_[second])));
        }
    }

    void describe_threats() {
        using namespace move_rows;
        if (gives_check_) {
            add(check(type_, attacks_after_.contains(after_.king(~mover_)), is_safe(),
                      static_cast<int>(moves_in(after_).size())));
        }
        const Prospects& was = scene_.prospects;
        const Prospects& is = prospects_;
        for (const int side : {0, 1}) {
            if (was.king_pressure[side] != is.king_pressure[side])
                add(king_pressure(side, was.king_pressure[side], is.king_pressure[side]));
            if (was.safe_checks[side] + is.safe_checks[side] > 0)
                add(safe_checks(side, was.safe_checks[side], is.safe_checks[side]));
            if (was.knight_fork[side] || is.knight_fork[side])
                add(knight_fork(side, was.knight_fork[side], is.knight_fork[side]));
            if (was.has_mate(side) || is.has_mate(side))
                add(mate_threat(side, was.has_mate(side), is.has_mate(side), is_safe()));
        }
    }

    void describe_sequence() {
        using namespace move_rows;
        const History& history = scene_.history;
        if (const Move last = history.move(1)) {
            add(to_last_move(type_, scene_.offset(last.to(), to_)));
            add(from_last_move(scene_.offset(last.to(), from_)));
            const bool flees = classic::attacks(before_.board(), last.to(), from_);
            const int takes = to_ != last.to() ? 0 : history.position(1).is_capture(last) ? 3 : 2;
            add(answers(type_, flees, is_safe(), attacks_after_.contains(last.to()) ? 1 : takes));
        }
        if (const Move own = history.move(2)) {
            add(to_own_last_move(scene_.offset(own.to(), to_)));
            add(from_own_last_move(scene_.offset(own.to(), from_)));
        }
        for (int turn = 0; turn < 4; ++turn) {
            const Move own = history.move(2 * turn + 2);
            if (!own || own.to() != from_) continue;
            add(moves_again(type_, turn, own.from() == to_));
            break;
        }
    }

    void describe_past(const EarlierTurns& earlier) {
        using namespace move_rows;
        const int last = earlier.last.past_of(before_, move_);
        add(was_possible(last, earlier.after_last_move.past_of(before_, move_), exchange_,
                         before_.is_capture(move_)));
        add(was_long_possible(last, earlier.last_but_one.past_of(before_, move_), type_));

        const std::span<const Position> positions = scene_.history.positions;
        const auto recent = positions.last(std::min<std::size_t>(positions.size(), after_.halfmove_clock()));
        const auto times =
            std::ranges::count(recent, after_.key(), [](const Position& past) { return past.key(); });
        if (times > 0) add(repeats(static_cast<int>(times), outlook()));
    }

    /// Losing, open or winning.
    int outlook() const {
        constexpr int clear_lead = 3;
        const int lead = scene_.material_lead + scene_.best_value / piece_value(PieceType::pawn);
        return lead <= -clear_lead ? 0 : lead >= clear_lead ? 2 : 1;
    }

    void describe_values(const Gain& glance) {
        using namespace move_rows;
        const auto better = std::ranges::count_if(
            scene_.glances, [&](const Gain& other) { return other.value > glance.value; });
        add(loss(magnitude(scene_.best_value - glance.value), outlook()));
        if (better > 0) add(rank(static_cast<int>(std::min(better, 6 + better / 4))));
        add(gain(signed_magnitude(glance.value), before_.is_capture(move_)));
        if (const int shortfall = scene_.best_value_from[from_.index()] - glance.value; shortfall > 0)
            add(loss_for_man(magnitude(shortfall)));
        if (const Move reply = glance.move) {
            add(refutation(magnitude(immediate_gain(before_, move_) - glance.value)));
            const bool is_long = std::max(std::abs(reply.to().file() - reply.from().file()),
                                          std::abs(reply.to().rank() - reply.from().rank())) > 2;
            add(refuted_by(type_number(after_[reply.from()]), index(after_.captured_by(reply)),
                           reply.to() == to_, is_long));
        }
    }

    /// What lies a move deeper than the captures.
    void describe_follow_up(const Gain& glance) {
        using namespace move_rows;
        const int taken_back = immediate_gain(before_, move_) - glance.value;
        if (const int more = prospects_.check_gain[1] - taken_back; prospects_.check_gain[1] > 0 && more > 0)
            add(allows_check(magnitude(more), scene_.prospects.check_gain[1] > 0));
        if (gives_check_ || !is_safe()) return;
        if (prospects_.check_gain[0] > 0)
            add(prepares_check(magnitude(prospects_.check_gain[0]), scene_.prospects.check_gain[0] > 0));
        const Gain threat = threat_in(after_);
        if (threat.value <= 0) return;
        const bool is_new = threat.value > scene_.best_value || before_.is_capture(move_);
        add(threatens(magnitude(threat.value), threat.move.from() == to_, is_new));
        if (is_new && taken_back <= 0) add(forces(magnitude(unanswerable_part(after_, threat))));
    }

    const Scene& scene_;
    Move move_;
    std::vector<Row>& rows_;
    Position after_;
    const Position& before_ = scene_.position;
    Colour mover_ = scene_.mover;
    Square from_ = move_.from();
    Square to_ = move_.is_castling() ? move_.king_destination() : move_.to();
    Piece man_ = before_[from_];
    int type_ = type_number(man_);
    AttackMap map_{after_};
    int exchange_ = exchange_class();
    Prospects prospects_{after_, map_, mover_};
    bool gives_check_ = map_[mover_].attacks.contains(after_.king(~mover_));
    SquareSet attacks_before_ = attacks_of(man_, SquareSet{from_}, scene_.map.occupied());
    SquareSet attacks_after_ = attacks_of(after_[to_], SquareSet{to_}, map_.occupied());
};

}  // namespace ivory::human::IVORY_TIER
