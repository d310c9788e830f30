#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>

#include "chess/position.hpp"
#include "platform/error.hpp"
#include "platform/random.hpp"
#include "support/files.hpp"
#include "tablebase/syzygy.hpp"

namespace ivory::tablebase {

inline std::optional<std::filesystem::path> tables_folder() {
    if (Syzygy::is_supported()) return testing::shared_data("syzygy");
    testing::report_skipped("the checks on tablebases, because this build has no Fathom");
    return {};
}

/// The kings and these men, anywhere.
inline Position random_placement(Random& random, std::initializer_list<Piece> men, Colour mover) {
    for (;;) {
        Setup setup;
        setup.side_to_move = mover;
        const auto put = [&](Piece piece) { setup.board[all_squares[random.below(64)]] = piece; };
        for (const Piece piece : men) put(piece);
        for (const Colour colour : both_colours) put({colour, PieceType::king});
        try {
            const Position position{setup};
            if (position.men() == std::ssize(men) + 2) return position;
        } catch (const Error&) {
            continue;
        }
    }
}

/// Two kings and two other men, with White to move.
inline Position random_ending(Random& random) {
    const Piece white{Colour::white, all_piece_types[random.below(5)]};
    const Piece other{both_colours[random.below(2)], all_piece_types[random.below(5)]};
    return random_placement(random, {white, other}, Colour::white);
}

}  // namespace ivory::tablebase
