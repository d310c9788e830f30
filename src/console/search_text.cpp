#include "console/search_text.hpp"

#include <fmt/format.h>

#include <array>

#include "chess/rules.hpp"
#include "console/formatting.hpp"
#include "notation/san.hpp"
#include "search/win_model.hpp"

namespace ivory::console {

std::string value_text(Value value, const Position& position) {
    if (!value.is_valid()) return value.is_win() ? "+inf" : "-inf";
    return score_text(search::to_centipawns(value, position));
}

std::string entry_text(search::TTEntry entry, const Position& position, std::string_view score) {
    constexpr std::array bound_names{"", "upper bound", "lower bound", "exact"};
    if (!entry) return "none";
    if (entry.bound() == search::Bound::none) return "static score only";
    std::string text = fmt::format("{} {}, depth {}", score,
                                   bound_names[static_cast<std::size_t>(entry.bound())], entry.depth());
    // After a collision of keys, the move is another position's.
    if (entry.move() && is_legal(position, entry.move()))
        text += ", " + notation::to_san(position, entry.move());
    return text;
}

}  // namespace ivory::console
