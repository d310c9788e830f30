#include "human/forward.hpp"
#include "human/move_facts.hpp"
#include "human/position_facts.hpp"

namespace ivory::human::IVORY_TIER {
namespace {

class TierCore final : public Core {
public:
    void describe(History history, Inputs& inputs) override {
        const MoveList moves = moves_in(history.position());
        inputs.moves.assign(moves.begin(), moves.end());
        // The tiers generate moves in different orders.
        std::ranges::sort(inputs.moves, {}, [](Move move) { return move.bits(); });
        Scene scene{history};
        glance_at_all(inputs.moves, scene);

        inputs.rows.clear();
        describe_position(scene, inputs.rows);
        inputs.ends.assign(1, static_cast<std::uint32_t>(inputs.rows.size()));
        const EarlierTurns earlier{{history, 1}, {history, 2}, {history, 4}};
        for (std::size_t place = 0; place < inputs.moves.size(); ++place) {
            MoveFacts{scene, inputs.moves[place], inputs.rows}.describe(scene.glances[place], earlier);
            inputs.ends.push_back(static_cast<std::uint32_t>(inputs.rows.size()));
        }
    }

    std::vector<std::vector<float>> chances(const Weights& weights, const Inputs& inputs,
                                            std::span<const Conditions> conditions) override {
        for (std::size_t place = 0; place < conditions.size(); ++place)
            contexts_.set(place, weights.data(), inputs, conditions[place]);
        contexts_.run(weights.data(), conditions.size());
        moves_.set(weights.data(), inputs);
        std::vector<std::vector<float>> result(conditions.size());
        for (std::size_t place = 0; place < conditions.size(); ++place) {
            moves_.run(weights.data(), contexts_.modulations[place]);
            result[place] = moves_.chances;
        }
        return result;
    }

private:
    static void glance_at_all(std::span<const Move> moves, Scene& scene) {
        scene.best_value_from.fill(-mate_value);
        scene.glances.reserve(moves.size());
        for (const Move move : moves) {
            int& best = scene.best_value_from[move.from().index()];
            best = std::max(best, scene.glances.emplace_back(glance_at(scene.position, move)).value);
        }
        scene.best_value = std::ranges::max(scene.best_value_from);
    }

    ContextPass contexts_;
    MovePass moves_;
};

}  // namespace

std::unique_ptr<Core> make_core() { return std::make_unique<TierCore>(); }

}  // namespace ivory::human::IVORY_TIER
