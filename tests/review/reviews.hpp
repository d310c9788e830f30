#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "formats/game_file.hpp"
#include "review/review.hpp"
#include "support/games.hpp"

namespace ivory::review {

inline formats::GameTree tree_of(std::string_view pgn) { return formats::load_pgn_text(pgn).tree; }

/// The fool's mate, with scores made up for the test.
inline Review fools_mate() {
    const auto line = [](std::string_view moves, std::size_t played) {
        const Game game = testing::game_of(moves);
        return std::vector<Move>{game.moves().begin() + static_cast<std::ptrdiff_t>(played),
                                 game.moves().end()};
    };
    return {testing::game_of("f2f3 e7e5 g2g4 d8h4"),
            {{Score{20}, line("e2e4 e7e5", 0)},
             {Score{-40}, line("f2f3 e7e5", 1)},
             {Score{-30}, line("f2f3 e7e5 b1c3", 2)},
             {Score::mated_in(1), line("f2f3 e7e5 g2g4 d8h4", 3)},
             {Score::mated_in(0), {}}}};
}

}  // namespace ivory::review
