#include "tablebase/prober.hpp"

#include <algorithm>

namespace ivory::tablebase {
namespace {

/// Whether any position since the last capture or pawn move has stood twice.
bool has_repetition(const Game& game) {
    const auto plies = std::min<std::size_t>(game.position().halfmove_clock(), game.moves().size());
    std::vector<Key> keys;
    for (const Position& position : game.positions().last(plies + 1)) keys.push_back(position.key());
    std::ranges::sort(keys);
    return std::ranges::adjacent_find(keys) != keys.end();
}

}  // namespace

Prober::Prober(const Syzygy& tables, Settings settings)
    : tables_(tables), settings_(settings), max_men_(std::min(settings.probe_limit, tables.max_men())) {
    // The depth is meant to spare the slowest tables, of just the limit's size.
    if (max_men_ < settings.probe_limit) settings_.probe_depth = 0;
}

Value Prober::value_of(Wdl wdl, int ply) const {
    const Wdl min_win = settings_.obeys_fifty_move_rule ? Wdl::win : Wdl::cursed_win;
    if (wdl >= min_win) return Value::tb_win_in(ply);
    if (wdl <= -min_win) return -Value::tb_win_in(ply);
    // A cursed win is a draw in which only the opponent can go wrong.
    return Value{3 * static_cast<int>(wdl)};
}

std::optional<Value> Prober::probe(const Position& position, int ply) {
    const std::optional<Wdl> wdl = tables_.probe_wdl(position);
    if (!wdl) return {};
    hits_.fetch_add(1, std::memory_order_relaxed);
    return value_of(*wdl, ply);
}

std::optional<RankedMove> Prober::rank_by_wdl(const Position& position, Move move) const {
    const std::optional<Wdl> reply = tables_.probe_wdl(position.after(move));
    if (!reply) return {};
    return RankedMove{move, -static_cast<int>(*reply), value_of(-*reply, 1)};
}

std::optional<RankedMove> Prober::rank_by_dtz(Game& game, Move move, bool has_repeated) const {
    constexpr int best_rank = 100'000;
    // Wins that zero the counter by this ply are equals, so that the search can play naturally.
    constexpr int unhurried_plies = 50;

    game.play(move);
    const Position next = game.position();
    const Ending ending = game.ending();
    game.undo();
    if (ending == Ending::checkmate) return RankedMove{move, best_rank, Value::tb_win_in(1)};
    if (ending != Ending::none && (ending != Ending::fifty_moves || settings_.obeys_fifty_move_rule)) {
        return RankedMove{move, 0, Value::draw()};
    }
    const std::optional<int> distance = tables_.probe_dtz(next);
    if (!distance) return {};
    if (*distance == 0) return RankedMove{move, 0, Value::draw()};

    // What the counter will read when it is next zeroed, which may be by this very move.
    const bool is_cursed = std::abs(*distance) > fifty_move_plies;
    const int counter =
        next.halfmove_clock() == 0 && !is_cursed ? 0 : next.halfmove_clock() + std::abs(*distance);
    const bool is_in_time = counter <= fifty_move_plies;
    const Wdl winners = is_in_time ? Wdl::win : Wdl::cursed_win;
    if (*distance > 0)
        return RankedMove{move, -best_rank + (is_in_time ? 0 : counter), value_of(-winners, 1)};
    return RankedMove{move, best_rank - std::max(counter, has_repeated ? 1 : unhurried_plies),
                      value_of(winners, 1)};
}

std::vector<RankedMove> Prober::rank_root(const Game& game, std::span<const Move> moves) {
    if (game.position().men() > max_men_ || game.position().castling().any()) return {};
    const auto rank_all = [&](auto rank) {
        std::vector<RankedMove> ranked;
        for (const Move move : moves) {
            const std::optional<RankedMove> entry = rank(move);
            if (!entry) return std::vector<RankedMove>{};
            ranked.push_back(*entry);
        }
        std::ranges::stable_sort(ranked, std::greater{}, &RankedMove::rank);
        hits_ += ranked.size();
        return ranked;
    };

    Game trial = game;
    const bool has_repeated = has_repetition(game);
    std::vector<RankedMove> ranked =
        rank_all([&](Move move) { return rank_by_dtz(trial, move, has_repeated); });
    if (ranked.empty()) return rank_all([&](Move move) { return rank_by_wdl(game.position(), move); });
    max_men_ = 0;
    return ranked;
}

}  // namespace ivory::tablebase
