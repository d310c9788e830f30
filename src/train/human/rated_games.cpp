#include "train/human/rated_games.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <ostream>

#include "formats/pgn/reader.hpp"
#include "human/inputs.hpp"
#include "notation/encoding.hpp"
#include "notation/numbers.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::train {
namespace {

constexpr int held_out_every = 50;

/// The base or the increment of a tag such as `600+5`, or zero.
double time_control_part(std::string_view time_control, std::size_t place) {
    const auto parts = notation::split_at(time_control, '+');
    return place < parts.size() ? std::clamp(notation::parse_decimal(parts[place]).value_or(0), 0.0, 1e5) : 0;
}

/// Any other kind of tag counts as a rapid game.
int seconds_of(std::string_view time_control) {
    const auto seconds =
        static_cast<int>(time_control_part(time_control, 0) + 40 * time_control_part(time_control, 1));
    return seconds > 0 ? seconds : human::Conditions::rapid_seconds;
}

RatedGame rated_game_of(const formats::GameTree& record, int default_rating) {
    RatedGame game{record.start(), record.moves(), {}, seconds_of(record.tag("TimeControl"))};
    game.increment = time_control_part(record.tag("TimeControl"), 1);
    for (const formats::NodeId node : record.main_line()) {
        if (!record[node].clock) break;
        game.clocks.push_back(std::chrono::duration<double>{*record[node].clock}.count());
    }
    for (const Colour side : both_colours) {
        game.ratings[index(side)] = record.rating(side);
        if (!record.rating(side) && default_rating > 0) game.ratings[index(side)] = default_rating;
    }
    return game;
}

}  // namespace

Game RatedGame::game() const {
    Game result{start};
    for (const Move move : moves) result.play(move);
    return result;
}

std::optional<int> RatedGame::rating_at(std::size_t ply) const {
    return moves[ply] ? ratings[(index(start.side_to_move()) + ply) % 2] : std::nullopt;
}

std::vector<RatedGame> read_rated_games(const std::filesystem::path& file, int default_rating,
                                        std::ostream& out) {
    std::ifstream in{file, std::ios::binary};
    if (!in || std::filesystem::is_directory(file))
        throw Error(fmt::format("cannot read the file {}", file.string()));
    constexpr int gzip_mark = 0x1F;
    if (in.peek() == gzip_mark) throw Error(fmt::format("{} is compressed: unpack it first", file.string()));
    formats::PgnReader reader{in, file.string()};
    std::vector<RatedGame> games;
    int unrated = 0;
    while (reader.next_game()) {
        try {
            RatedGame game = rated_game_of(reader.read(), default_rating);
            game.held_out = reader.game_number() % held_out_every == 0;
            if (!game.ratings[0] && !game.ratings[1]) {
                ++unrated;
            } else if (!game.moves.empty()) {
                games.push_back(std::move(game));
            }
        } catch (const Error& error) {
            out << notation::terminal_safe(error.what()) << "; the game is left out\n";
        }
    }
    if (games.empty())
        throw Error(fmt::format("{} has no game with moves and a WhiteElo or BlackElo tag", file.string()));
    out << fmt::format("{}: {} games", file.string(), games.size())
        << (unrated > 0 ? fmt::format(", and {} left out for lack of a rating", unrated) : "") << std::endl;
    return games;
}

}  // namespace ivory::train
