#include "formats/game_record.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "formats/pgn/tolerant/spellings.hpp"
#include "notation/words.hpp"

namespace ivory::formats {
namespace {

constexpr std::array<std::string_view, 4> result_texts{"*", "1-0", "0-1", "1/2-1/2"};

bool has_notes(const Ply& ply) {
    return !ply.nags.empty() || !ply.comments.empty() || !ply.variations.empty();
}

/// Hangs `line` on `ply` as its first variation. The alternatives to the line's own first move are
/// alternatives to `ply` too.
void keep_as_variation(Ply& ply, Variation line) {
    std::vector<Variation> siblings = std::move(line.plies.front().variations);
    line.plies.front().variations.clear();
    ply.variations.insert(ply.variations.begin(), std::move(line));
    std::ranges::move(siblings, std::back_inserter(ply.variations));
}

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
    if (game.start() != start) main_line = {};
    start = game.start();

    std::vector<Ply>& plies = main_line.plies;
    const std::span<const Move> moves = game.moves();
    const auto fork = std::ranges::mismatch(plies, moves, {}, &Ply::move).in1;
    const auto shared = static_cast<std::size_t>(fork - plies.begin());
    Variation left_behind{.plies = {std::make_move_iterator(fork), std::make_move_iterator(plies.end())}};
    plies.erase(fork, plies.end());
    for (const Move move : moves.subspan(shared)) plies.push_back({move});

    if (plies.empty() || std::ranges::none_of(left_behind.plies, has_notes)) return;
    // A variation needs a move to stand beside, so with no new move it starts by repeating the last one.
    if (shared == plies.size()) left_behind.plies.insert(left_behind.plies.begin(), Ply{plies.back().move});
    keep_as_variation(plies[std::min(shared, plies.size() - 1)], std::move(left_behind));
}

}  // namespace ivory::formats
