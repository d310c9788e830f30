#include "formats/explorer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <tuple>
#include <utility>

#include "chess/rules.hpp"
#include "formats/pgn/reader.hpp"
#include "formats/player_name.hpp"
#include "formats/text_reader.hpp"
#include "notation/encoding.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::formats {
namespace {

bool is_chosen(const ChosenGames& choice, PgnReader& reader) {
    if (!choice.side) return true;
    GameTree header;
    header.tags = reader.read_tags();
    return std::ranges::count(sides_played_by(choice.player, header), *choice.side) != 0;
}

std::string choice_text(const ChosenGames& choice) {
    if (!choice.side) return {};
    return fmt::format(" with {} as {}", notation::terminal_safe(choice.player), name_of(*choice.side));
}

}  // namespace

bool has_pgn_ending(const std::filesystem::path& file) {
    return notation::equal_ignoring_case(file.extension().string(), ".pgn");
}

std::string ExploredMove::score_text() const {
    return finished == 0 ? "-" : fmt::format("{:.0f}%", 50.0 * half_points / finished);
}

Explorer::Explorer(ChosenGames choice, const Progress& progress) : choice_(std::move(choice)) {
    constexpr std::int64_t games_between_reports = 256;
    std::ifstream in = open_ordinary_file(choice_.file);
    const auto size = static_cast<double>(std::filesystem::file_size(choice_.file));
    for (PgnReader reader{in, display_name(choice_.file), choice_.options}; reader.next_game();) {
        if (progress && reader.game_number() % games_between_reports == 0 &&
            !progress(static_cast<double>(in.tellg()) / size))
            return;
        try {
            if (is_chosen(choice_, reader)) add(reader.game_number(), reader.read());
        } catch (const Error& fault) {
            if (++damaged_games_ == 1) first_damage_ = fault.what();
        }
    }
    if (!games_.empty()) return;
    throw Error{damaged_games_ > 0
                    ? first_damage_
                    : fmt::format("{} has no game{}", display_name(choice_.file), choice_text(choice_))};
}

void Explorer::add(std::int64_t number, const GameTree& tree) {
    const auto game = static_cast<std::uint32_t>(games_.size());
    games_.push_back(summary_of(number, tree));
    results_.push_back(tree.result());
    Position position = tree.start();
    const auto visit = [&](Move move) {
        buckets_[position.key() % buckets_.size()].push_back({position.key(), game, move});
    };
    for (const NodeId node : tree.main_line()) {
        visit(tree[node].move);
        position = position.after(tree[node].move);
    }
    visit({});
}

std::string Explorer::description() const {
    return fmt::format("{} {} of {}{}", games_.size(), games_.size() == 1 ? "game" : "games",
                       display_name(choice_.file.filename()), choice_text(choice_));
}

std::string Explorer::warning() const {
    if (damaged_games_ == 0) return {};
    if (damaged_games_ == 1) return "a damaged game is left out: " + first_damage_;
    return fmt::format("{} damaged games are left out; the first: {}", damaged_games_, first_damage_);
}

std::vector<Explorer::Visit> Explorer::visits(const Position& position) const {
    std::vector<Visit> found;
    for (const Visit& visit : buckets_[position.key() % buckets_.size()]) {
        if (visit.key == position.key()) found.push_back(visit);
    }
    return found;
}

std::vector<ExploredMove> Explorer::moves(const Position& position) const {
    const Result win = position.side_to_move() == Colour::white ? Result::white_wins : Result::black_wins;
    const std::vector<Visit> found = visits(position);
    std::vector<ExploredMove> played;
    for (const Move move : legal_moves(position)) {
        ExploredMove row{move};
        std::optional<std::uint32_t> last_game;
        for (const Visit& visit : found) {
            if (visit.move != move || std::exchange(last_game, visit.game) == visit.game) continue;
            const Result result = results_[visit.game];
            ++row.games;
            row.finished += result == Result::unfinished ? 0 : 1;
            row.half_points += result == win ? 2 : result == Result::draw ? 1 : 0;
        }
        if (row.games > 0) played.push_back(row);
    }
    std::ranges::sort(played, std::greater{}, [](const ExploredMove& row) {
        return std::tuple{row.games, row.half_points, row.move.bits()};
    });
    return played;
}

std::vector<const GameSummary*> Explorer::games(const Position& position) const {
    std::vector<const GameSummary*> found;
    for (const Visit& visit : visits(position)) {
        if (found.empty() || found.back() != &games_[visit.game]) found.push_back(&games_[visit.game]);
    }
    return found;
}

}  // namespace ivory::formats
