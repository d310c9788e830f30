#include "fuzz/checks.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "chess/rules.hpp"
#include "notation/encoding.hpp"
#include "notation/fen.hpp"

namespace ivory::fuzz {

void require(bool holds, std::string_view promise) {
    if (!holds) throw std::logic_error("it is not true that " + std::string{promise});
}

bool is_printable(std::string_view text) { return notation::terminal_safe(text) == text; }

void require_no_library_message(std::string_view output, std::string_view input) {
    for (const std::string_view mark :
         {"std::", "basic_string", "vector::", "bad optional", "filesystem error", "out of memory"}) {
        require(!holds(output, mark) || holds(input, mark.substr(0, 3)), "only Error is thrown");
    }
}

void require_playable(const Position& position) {
    const std::string fen = notation::to_fen(position);
    require(notation::parse_fen(fen) == Position{position.setup()}, "a position comes back from its FEN");
    require(Position{position.setup()}.key() == position.key(),
            "a key is that of the same position, set up afresh");
    for (const Move move : legal_moves(position)) {
        require(position.captured_by(move) != PieceType::king, "no king can be captured");
    }
}

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find_first_of("\r\n")));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace ivory::fuzz
