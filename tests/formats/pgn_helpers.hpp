#pragma once

#include <doctest/doctest.h>

#include <sstream>
#include <string>
#include <vector>

#include "formats/pgn/reader.hpp"
#include "formats/pgn/writer.hpp"
#include "formats/spellings.hpp"

namespace ivory::formats {

using Texts = std::vector<std::string>;

inline GameTree first_game(const std::string& text, const ReadOptions& options = {}) {
    std::istringstream in{text};
    PgnReader reader{in, "f", options};
    REQUIRE(reader.next_game());
    return reader.read();
}

inline std::string move_text(const GameTree& record) {
    const std::string text = to_pgn(record);
    const std::size_t start = text.find("\n\n") + 2;
    return text.substr(start, text.size() - start - 2);
}

/// Each game's moves as they would be saved, or its error; and every warning.
inline Texts outcomes(const std::string& text, const ReadOptions& options = {}) {
    std::istringstream in{text};
    PgnReader reader{in, "f", options};
    Texts found;
    for (bool more = true; more;) {
        more = reader.next_game();
        if (more) {
            const std::string refusal =
                testing::refusal_of([&] { found.push_back(move_text(reader.read())); });
            if (!refusal.empty()) found.push_back(refusal);
        }
        for (const std::string& warning : reader.take_warnings()) found.push_back("warning: " + warning);
    }
    return found;
}

}  // namespace ivory::formats
