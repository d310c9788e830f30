#include "probe.hpp"

#include "eval/evaluator.hpp"

namespace ivory::testing::IVORY_TIER {
namespace {

MoveList moves(const Position& position, MoveKind kind) {
    MoveList list;
    const fast::Generator generator{position};
    if (kind == MoveKind::noisy) generator.generate<MoveKind::noisy>(list);
    if (kind == MoveKind::quiet) generator.generate<MoveKind::quiet>(list);
    if (kind == MoveKind::any) generator.generate<MoveKind::any>(list);
    return list;
}

Position after(const Position& position, Move move) {
    Position child;
    child.make_move<fast::BoardEditor>(position, move);
    return child;
}

std::vector<int> evaluations(const Game& game, const eval::Network& network, int stride) {
    eval::Evaluator evaluator;
    evaluator.start(network, game.start());
    std::vector<int> values;
    Position child;
    for (int frame = 1; frame <= std::ssize(game.moves()); ++frame) {
        evaluator.push(
            frame, child.make_move<fast::BoardEditor>(game.positions()[frame - 1], game.moves()[frame - 1]),
            game.positions()[frame]);
        if (frame % stride == 0) values.push_back(evaluator.evaluate(frame, child).value());
    }
    return values;
}

}  // namespace

Probe probe() {
    return {moves,
            [](const Position& position, Move move) { return fast::Generator{position}.is_legal(move); },
            fast::Generator::in_check,
            [](const Position& position) { return fast::Generator{position}.threatened(); },
            [](const Position& position) { return fast::Generator{position}.threatened_by_cheaper(); },
            [](const Position& position) { return fast::Generator{position}.checking_squares(); },
            fast::see_ge,
            after,
            evaluations};
}

}  // namespace ivory::testing::IVORY_TIER
