#include "search/endings/oracle.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "chess/game.hpp"
#include "chess/rules.hpp"
#include "eval/kbnk_table.hpp"

namespace ivory::search {
namespace {

std::vector<MoveDistance> kbnk_distances(const eval::KbnkTable& table, const Position& position) {
    const int sign = position.is_bare(position.side_to_move()) ? -1 : 1;
    std::vector<MoveDistance> moves;
    for (const Move move : legal_moves(position)) {
        const std::optional<int> plies =
            position.is_capture(move) ? std::nullopt : table.plies_to_mate(position.after(move));
        moves.push_back({move, plies ? sign * (*plies + 1) : 0});
    }
    return moves;
}

std::vector<MoveDistance> wdl_distances(const tablebase::Syzygy& tables, const Position& position) {
    using tablebase::Wdl;
    std::vector<MoveDistance> moves;
    for (const Move move : legal_moves(position)) {
        const Position next = position.after(move);
        const std::optional<Wdl> reply = tables.probe_wdl(next);
        if (!reply) return {};
        const bool is_cursed = reply == Wdl::cursed_win || reply == Wdl::blessed_loss;
        const bool zeroes = next.halfmove_clock() == 0 || legal_moves(next).empty();
        const int plies = (zeroes ? 1 : 2) + (is_cursed ? fifty_move_plies : 0);
        moves.push_back({move, reply == Wdl::draw ? 0 : reply < Wdl::draw ? plies : -plies});
    }
    return moves;
}

}  // namespace

Oracle::Oracle(const tablebase::Syzygy& tables, int max_men, const eval::KbnkTable* kbnk)
    : tables_(tables), max_men_(std::min(max_men, tables.max_men())), kbnk_(kbnk) {}

bool Oracle::is_solved(const Position& position) const { return kbnk_ != nullptr && eval::is_kbnk(position); }

bool Oracle::is_at_hand(const Position& position) const {
    return is_solved(position) || answers_.contains(position.key());
}

bool Oracle::may_know(const Position& position) const {
    return (position.men() <= max_men_ && !position.castling().any()) || is_solved(position);
}

const Distances& Oracle::distances(const Position& position) {
    auto known = answers_.find(position.key());
    if (known == answers_.end()) known = answers_.emplace(position.key(), look_up(position)).first;
    return known->second;
}

Distances Oracle::look_up(const Position& position) const {
    using enum Distances::Metric;
    if (!may_know(position)) return {};
    if (is_solved(position)) return {dtm, kbnk_distances(*kbnk_, position)};
    if (std::vector<MoveDistance> moves = tables_.probe_moves(position); !moves.empty())
        return {dtz, std::move(moves)};
    return {wdl, wdl_distances(tables_, position)};
}

}  // namespace ivory::search
