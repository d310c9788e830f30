#include "formats/game_record.hpp"

#include <array>

#include "formats/pgn/tolerant/spellings.hpp"
#include "notation/words.hpp"

namespace ivory::formats {
namespace {

constexpr std::array<std::string_view, 4> result_texts{"*", "1-0", "0-1", "1/2-1/2"};

}  // namespace

bool names_chess960(std::string_view variant) {
    const std::string name = notation::lower_case(variant);
    return name.ends_with("960") || name.starts_with("fischer") || name == "frc" || name == "wild/fr";
}

std::string_view to_text(Result result) { return result_texts[static_cast<std::size_t>(result)]; }

std::optional<Result> parse_result(std::string_view text) {
    text = pgn::after_blanks(text);
    const auto mark = pgn::result_at(text);
    if (!mark || !pgn::after_blanks(text.substr(mark->length)).empty()) return std::nullopt;
    return mark->result;
}

// Spelled out because clang 14 crashes on the defaulted form, which recurses through Ply.
bool Variation::operator==(const Variation& other) const {
    return comments == other.comments && plies == other.plies;
}

std::string_view GameRecord::tag(std::string_view name) const {
    for (const Tag& tag : tags) {
        if (notation::equal_ignoring_case(tag.name, name)) return tag.value;
    }
    return {};
}

std::optional<int> GameRecord::rating(Colour side) const {
    constexpr int highest = 4000;
    const std::string_view text = tag(side == Colour::white ? "WhiteElo" : "BlackElo");
    const auto number = notation::parse_integer(notation::trimmed(text.substr(0, text.find('?'))));
    if (!number || *number <= 0 || *number > highest) return std::nullopt;
    return static_cast<int>(*number);
}

void GameRecord::set_tag(std::string_view name, std::string_view value) {
    for (Tag& tag : tags) {
        if (!notation::equal_ignoring_case(tag.name, name)) continue;
        tag.value = value;
        return;
    }
    tags.push_back({std::string{name}, std::string{value}});
}

bool GameRecord::is_chess960() const { return names_chess960(tag("Variant")) || start.needs_chess960(); }

Game GameRecord::game() const {
    Game game{start};
    for (const Ply& ply : main_line.plies) game.play(ply.move);
    return game;
}

void GameRecord::set_game(const Game& game) {
    start = game.start();
    main_line = {};
    for (const Move move : game.moves()) main_line.plies.push_back({move});
}

}  // namespace ivory::formats
