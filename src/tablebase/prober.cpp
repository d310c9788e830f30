#include "tablebase/prober.hpp"

#include <algorithm>

namespace ivory::tablebase {

Value Settings::value_of(Wdl wdl, int ply) const {
    const Wdl min_win = obeys_fifty_move_rule ? Wdl::win : Wdl::cursed_win;
    if (wdl >= min_win) return Value::tb_win_in(ply);
    if (wdl <= -min_win) return -Value::tb_win_in(ply);
    // A cursed win is a draw in which only the opponent can go wrong.
    return Value{11 * static_cast<int>(wdl)};
}

Prober::Prober(const Syzygy& tables, Settings settings)
    : tables_(tables), settings_(settings), max_men_(std::min(settings.probe_limit, tables.max_men())) {
    // The depth is meant to spare the slowest tables, of just the limit's size.
    if (max_men_ < settings.probe_limit) settings_.probe_depth = 0;
}

std::optional<Value> Prober::probe(const Position& position, int ply) {
    const std::optional<Wdl> wdl = tables_.probe_wdl(position);
    if (!wdl) return {};
    hits_.fetch_add(1, std::memory_order_relaxed);
    return settings_.value_of(*wdl, ply);
}

}  // namespace ivory::tablebase
