#include "tablebase/prober.hpp"

#include <algorithm>

namespace ivory::tablebase {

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
    return Value{11 * static_cast<int>(wdl)};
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

std::optional<RankedMove> Prober::rank_by_dtz(Game& game, Move move) const {
    constexpr int mate_rank = 100'000;
    game.play(move);
    const Position next = game.position();
    const Ending ending = game.ending();
    game.undo();
    if (ending == Ending::checkmate) return RankedMove{move, mate_rank, Value::tb_win_in(1)};
    if (ending != Ending::none && (ending != Ending::fifty_moves || settings_.obeys_fifty_move_rule)) {
        return RankedMove{move, 0, Value::draw()};
    }
    const std::optional<int> reply_dtz = tables_.probe_dtz(next);
    if (!reply_dtz) return {};
    if (*reply_dtz == 0) return RankedMove{move, 0, Value::draw()};

    // What the fifty-move counter will read when it is next zeroed, which may be by this very move.
    const bool zeroes_now = next.halfmove_clock() == 0 && std::abs(*reply_dtz) <= fifty_move_plies;
    const int counter = zeroes_now ? 0 : next.halfmove_clock() + std::abs(*reply_dtz);
    const Wdl winners = counter <= fifty_move_plies ? Wdl::win : Wdl::cursed_win;
    const int rank = mate_rank - 1 - std::min(counter, mate_rank / 2);
    if (*reply_dtz > 0) return RankedMove{move, -rank, value_of(-winners, 1)};
    return RankedMove{move, rank, value_of(winners, 1)};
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
    std::vector<RankedMove> ranked = rank_all([&](Move move) { return rank_by_dtz(trial, move); });
    if (ranked.empty()) return rank_all([&](Move move) { return rank_by_wdl(game.position(), move); });
    max_men_ = 0;
    return ranked;
}

}  // namespace ivory::tablebase
