#pragma once

#include "human/scene.hpp"

namespace ivory::human::IVORY_TIER {

inline void describe_last_moves(const Scene& scene, std::vector<Row>& rows) {
    using namespace position_rows;
    for (int ago = 1; ago <= 4; ++ago) {
        const Move move = scene.history.move(ago);
        if (!move) continue;
        const Position& before = scene.history.position(ago);
        const int type = type_number(before[move.from()]);
        rows.push_back(recent_capture(ago - 1, type, index(before.captured_by(move))));
        if (ago > 2) continue;
        rows.push_back(recent_arrival(ago - 1, type, scene.square_number(move.to())));
        rows.push_back(recent_departure(ago - 1, scene.square_number(move.from())));
    }
}

inline void describe_position(const Scene& scene, std::vector<Row>& rows) {
    using namespace position_rows;
    const Position& position = scene.position;
    for (const Square square : scene.map.occupied())
        rows.push_back(man(scene.man_number(position[square]), scene.square_number(square)));
    for (const Square square : scene.map.attacked_men())
        rows.push_back(endangered(scene.man_number(position[square]),
                                  index(scene.map.danger(position[square], square))));
    describe_last_moves(scene, rows);

    const auto best_moves =
        static_cast<int>(std::ranges::count(scene.glances, scene.best_value, &Gain::value));
    const auto may_castle = [&](Colour side, Wing wing) {
        return static_cast<bool>(position.castling().rook(side, wing));
    };
    const int move_number = position.move_number();
    rows.insert(
        rows.end(),
        {castling(may_castle(scene.mover, Wing::kingside), may_castle(scene.mover, Wing::queenside),
                  may_castle(~scene.mover, Wing::kingside), may_castle(~scene.mover, Wing::queenside)),
         stage(index(scene.mover), std::min(move_number, 9 + move_number / 4)), men_left(position.men()),
         material(std::max(scene.material_lead + 10, 0)), best_gain(signed_magnitude(scene.best_value)),
         best_move_count(std::min(best_moves, 4 + best_moves / 5)),
         threat(magnitude(scene.threat), scene.in_check),
         check_gain(0, magnitude(scene.prospects.check_gain[0])),
         check_gain(1, magnitude(scene.prospects.check_gain[1])),
         quiet_plies(position.halfmove_clock() / 2)});
}

}  // namespace ivory::human::IVORY_TIER
