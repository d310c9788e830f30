#pragma once

#include <vector>

#include "chess/rules.hpp"
#include "support/games.hpp"
#include "train/data/record.hpp"

namespace ivory::train {

/// The mover's lead, in centipawns.
inline int material_lead(const Position& position) {
    int lead = 0;
    for (const PieceType type : all_piece_types) {
        const Colour mover = position.side_to_move();
        lead += piece_value(type) * (position.count({mover, type}) - position.count({~mover, type}));
    }
    return lead;
}

/// From random games, long enough to reach every bucket.
inline std::vector<Position> sample_positions(std::size_t count) {
    Random random{7};
    std::vector<Position> positions;
    while (positions.size() < count) {
        const Game game = testing::random_game(random, 300);
        for (std::size_t ply = 0; ply < game.positions().size(); ply += 7)
            positions.push_back(game.positions()[ply]);
    }
    positions.resize(count);
    return positions;
}

inline std::vector<Record> material_records(const std::vector<Position>& positions) {
    std::vector<Record> records;
    records.reserve(positions.size());
    for (const Position& position : positions)
        records.push_back(Record::of(position, material_lead(position) / 2, 1));
    return records;
}

}  // namespace ivory::train
