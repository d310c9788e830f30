#include "train/data/playout.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "eval/evaluator.hpp"

namespace ivory::train::IVORY_TIER {
namespace {

constexpr int max_game_plies = 160;
constexpr int max_halfmove_clock = 24;

/// The side that is behind weighs more moves than the side that leads, which keeps most games close.
constexpr std::size_t quiets_when_behind = 13;
constexpr std::size_t quiets_when_level = 8;
constexpr std::size_t quiets_when_ahead = 3;

// In the network's units.
constexpr int clear_lead = 100;
constexpr int decisive_lead = 700;
constexpr int units_per_centipawn = 3;
/// Trades bring a game to its later phases before it stalls.
constexpr int capture_bonus = 50;
/// At each ply with a decisive lead.
constexpr double resignation_chance = 0.15;

/// Many games share a start, and a network would learn its neighbourhood by heart.
constexpr int unrecorded_plies = 3;
/// A search evaluates what lies a few arbitrary moves from a sound position, so records come from walks.
constexpr int walk_plies = 5;
/// The share that is recorded of the positions in which a capture wins material.
constexpr double tactical_share = 0.15;
/// Close positions decide games, so only this share of the lopsided ones is recorded.
constexpr double lopsided_share = 0.3;
constexpr int lopsided_lead = 400;

MoveList moves_in(const Position& position) {
    MoveList moves;
    fast::Generator{position}.generate<MoveKind::any>(moves);
    return moves;
}

/// A capture or promotion that wins material by static exchange, and about how much.
struct WinningCapture {
    Move move;
    int centipawns = 0;
};

WinningCapture best_capture(const Position& position) {
    constexpr int pawn = piece_value(PieceType::pawn);
    MoveList captures;
    fast::Generator{position}.generate<MoveKind::noisy>(captures);
    WinningCapture best;
    for (const Move move : captures) {
        while (fast::see_ge(position, move, best.centipawns + pawn)) best = {move, best.centipawns + pawn};
    }
    return best;
}

/// Plays games at one ply and a static exchange, and records positions on and beside their course.
class Playout {
public:
    Playout(const eval::Network& network, double walk_share, std::uint64_t seed)
        : network_(network), walk_share_(walk_share), random_(seed) {}

    std::vector<Record> run(const Starts& starts, std::size_t count) {
        starts.play_until(records_, count, random_, [this](const Position& start) { play_game(start); });
        return std::move(records_);
    }

private:
    struct Candidate {
        Move move;
        int value = 0;
        bool counts_reply = false;
    };

    void play_game(const Position& start) {
        tag_ = static_cast<std::uint32_t>(1 + random_.below(Record::largest_game_tag));
        path_[0] = start;
        evaluator_.start(network_, path_[0]);
        int lead = 0;
        for (int ply = 0; ply < max_game_plies; ++ply) {
            const Position& position = path_[ply];
            MoveList moves = moves_in(position);
            if (moves.empty() || position.halfmove_clock() > max_halfmove_clock) return;
            if (position.has_insufficient_material()) return;
            if (ply >= unrecorded_plies && random_.fraction() < walk_share_) walk_from(ply);
            const Candidate choice = choose(ply, moves, lead);
            lead = -choice.value;
            if (std::abs(lead) > decisive_lead && random_.fraction() < resignation_chance) return;
            make_move(ply, choice.move);
        }
    }

    const Position& make_move(int ply, Move move) {
        Position& child = path_[ply + 1];
        evaluator_.push(ply + 1, child.make_move<fast::BoardEditor>(path_[ply], move), child);
        return child;
    }

    /// One that hangs nothing by static exchange, if a few tries find one.
    Move random_safe_move(const Position& position, const MoveList& moves) {
        for (int tries_left = 3;; --tries_left) {
            const Move move = moves[random_.below(moves.size())];
            if (tries_left == 0 || fast::see_ge(position, move, 0)) return move;
        }
    }

    /// Rates the safe captures and some safe quiet moves.
    std::span<Candidate> rate_moves(int ply, MoveList& moves, int lead) {
        const Position& position = path_[ply];
        const SquareSet threatened = fast::Generator{position}.threatened();
        std::size_t quiets = lead > clear_lead    ? quiets_when_ahead
                             : lead < -clear_lead ? quiets_when_behind
                                                  : quiets_when_level;
        candidates_.clear();
        for (std::size_t left = moves.size(); left > 0; --left) {
            std::swap(moves.begin()[random_.below(left)], moves.begin()[left - 1]);
            const Move move = moves[left - 1];
            const bool is_quiet = !position.is_noisy(move) && !move.is_castling();
            if (is_quiet && quiets == 0) continue;
            if (threatened.contains(move.to()) && !fast::see_ge(position, move, 0)) continue;
            if (is_quiet) --quiets;
            const int value = -evaluator_.evaluate(ply + 1, make_move(ply, move)).value();
            candidates_.push_back({move, value + (position.is_capture(move) ? capture_bonus : 0)});
        }
        return candidates_;
    }

    /// A move's rating falls by what the reply wins. That is dear to find, so the best ratings go first.
    Candidate choose(int ply, MoveList& moves, int lead) {
        const std::span<Candidate> candidates = rate_moves(ply, moves, lead);
        if (candidates.empty()) return {moves[0], lead};
        for (;;) {
            Candidate& best = *std::ranges::max_element(candidates, {}, &Candidate::value);
            if (std::exchange(best.counts_reply, true)) return best;
            best.value -= units_per_centipawn * best_capture(make_move(ply, best.move)).centipawns;
        }
    }

    /// Records one position a few moves after `ply`. A man that hangs is taken; other moves are random.
    void walk_from(int ply) {
        const int last = ply + walk_plies;
        const int earliest = ply + static_cast<int>(random_.below(walk_plies));
        for (;; ++ply) {
            const Position& position = path_[ply];
            const Move capture = best_capture(position).move;
            if (ply >= earliest && !fast::Generator::in_check(position) &&
                (!capture || random_.fraction() < tactical_share)) {
                const bool is_close =
                    capture || std::abs(evaluator_.evaluate(ply, position).value()) <= lopsided_lead;
                if (is_close || random_.fraction() < lopsided_share) record(position);
                return;
            }
            const MoveList moves = moves_in(position);
            if (ply == last || moves.empty()) return;
            make_move(ply, capture ? capture : random_safe_move(position, moves));
        }
    }

    void record(const Position& position) {
        const Key key = position.key();
        if (std::exchange(recent_keys_[key % recent_keys_.size()], key) != key)
            records_.push_back(Record::of(position, 0, tag_));
    }

    static_assert(max_game_plies + walk_plies < max_ply);

    std::array<Position, max_ply> path_;
    std::array<Key, 1024> recent_keys_{};  ///< Walks and games often meet.
    eval::Evaluator evaluator_;
    const eval::Network& network_;
    double walk_share_;
    Random random_;
    std::uint32_t tag_ = 0;
    std::vector<Candidate> candidates_;
    std::vector<Record> records_;
};

}  // namespace

std::vector<Record> sample_walks(const eval::Network& network, const Starts& starts, double walk_share,
                                 std::size_t count, std::uint64_t seed) {
    return std::make_unique<Playout>(network, walk_share, seed)->run(starts, count);
}

void evaluate_records(const eval::Network& network, std::span<Record> records) {
    const auto evaluator = std::make_unique<eval::Evaluator>();
    for (Record& record : records) {
        const Position position = record.position();
        evaluator->start(network, position);
        record.score = Record::score_of(evaluator->evaluate(0, position));
    }
}

}  // namespace ivory::train::IVORY_TIER
