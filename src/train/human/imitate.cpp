#include "train/human/imitate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>
#include <utility>

#include "human/core.hpp"
#include "human/model_file.hpp"
#include "platform/atomic_file.hpp"
#include "platform/error.hpp"
#include "train/human/learner.hpp"
#include "train/human/rated_games.hpp"
#include "train/progress.hpp"
#include "train/workers.hpp"

namespace ivory::train {
namespace {

constexpr std::size_t batch_size = 768;
constexpr std::size_t games_per_round = 500;

using Games = std::vector<const RatedGame*>;

human::Weights random_weights(Random& random) {
    human::Weights weights(human::weight_count, 0);
    const auto fill = [&](int start, int end, double bound) {
        for (int place = start; place < end; ++place)
            weights[place] = static_cast<float>(bound * (2 * random.fraction() - 1));
    };
    fill(0, human::move_layer.end(), 0.05);
    fill(human::context_layer.start, human::context_layer.biases(), 0.05);
    for (const human::Layer& layer : {human::first_layer, human::second_layer})
        fill(layer.start, layer.biases(), std::sqrt(6.0 / layer.inputs));
    fill(human::logit_layer.start, human::logit_layer.end(), 0.4);
    return weights;
}

std::vector<RatedGame> read_all(const ImitateSettings& settings, std::ostream& out) {
    std::vector<RatedGame> games;
    for (const bool other_pool : {false, true}) {
        for (const std::filesystem::path& file : other_pool ? settings.other_pool : settings.games) {
            for (RatedGame& game : read_rated_games(file, settings.default_rating, out)) {
                game.other_pool = other_pool;
                games.push_back(std::move(game));
            }
        }
    }
    return games;
}

/// The games in the order of training. The other pool's come first, so that it ends on those to be imitated.
Games schedule(const std::vector<RatedGame>& games, const ImitateSettings& settings, Random& random) {
    Games all;
    for (const bool other_pool : {true, false}) {
        Games pool;
        for (const RatedGame& game : games) {
            if (!game.held_out && game.other_pool == other_pool) pool.push_back(&game);
        }
        const double epochs = other_pool ? settings.other_epochs : settings.epochs;
        const std::size_t end =
            all.size() + static_cast<std::size_t>(std::ceil(epochs * static_cast<double>(pool.size())));
        while (all.size() < end) {
            shuffle(pool, random);
            all.insert(all.end(), pool.begin(), pool.end());
        }
        all.resize(end);
    }
    return all;
}

std::uint64_t plies_in(std::span<const RatedGame* const> games) {
    std::uint64_t plies = 0;
    for (const RatedGame* game : games) plies += game->moves.size();
    return plies;
}

/// The choices made in some games. Their memory is used again for the next games.
class Choices {
public:
    void describe(human::Core& core, std::span<const RatedGame* const> games, std::size_t first_ply = 0) {
        store_.resize(std::max<std::size_t>(store_.size(), plies_in(games)));
        list.clear();
        for (const RatedGame* rated : games) {
            const Game game = rated->game();
            for (std::size_t ply = first_ply; ply < rated->moves.size(); ++ply) {
                const std::optional<int> rating = rated->rating_at(ply);
                if (!rating) continue;
                Choice& choice = store_[list.size()];
                core.describe({game, ply}, choice.inputs);
                choice.conditions = {*rating, rated->seconds, rated->other_pool};
                choice.played =
                    std::ranges::find(choice.inputs.moves, rated->moves[ply]) - choice.inputs.moves.begin();
                list.push_back(&choice);
            }
        }
    }

    std::vector<const Choice*> list;

private:
    std::vector<Choice> store_;
};

std::string describe(const Agreement& agreement) {
    return fmt::format("likeliest move played {:.1f}%, cross-entropy {:.4f}",
                       100 * agreement.hits / agreement.choices, agreement.surprise / agreement.choices);
}

std::span<const RatedGame* const> round_of(const Games& games, std::size_t round) {
    const std::size_t first = std::min(round * games_per_round, games.size());
    return std::span{games}.subspan(first, std::min(games_per_round, games.size() - first));
}

/// One thread describes the next round of games while another learns from the last.
void learn_from(human::Weights& weights, human::Core& core, const Games& games, double peak_rate,
                Random& random, std::ostream& out) {
    constexpr double warm_up = 0.02;
    constexpr std::size_t rounds_per_report = 10;
    const std::unique_ptr<Learner> learner = IVORY_FOR_TIER(best_tier(), make_learner)(weights);
    const std::uint64_t total = plies_in(games);
    const Progress progress{0, total};
    std::uint64_t done = 0;
    Agreement agreement;
    const auto learn = [&](std::vector<const Choice*>& choices, std::uint64_t plies) {
        shuffle(choices, random);
        for (std::size_t first = 0; first < choices.size(); first += batch_size) {
            const std::uint64_t reached = done + plies * first / choices.size();
            const double share = static_cast<double>(reached + 1) / static_cast<double>(total + 1);
            const double rate = peak_rate * std::min(share / warm_up, 1 - share);
            learner->learn(std::span{choices}.subspan(first, std::min(batch_size, choices.size() - first)),
                           static_cast<float>(rate), agreement);
        }
    };

    Workers workers{2};
    std::array<Choices, 2> choices;
    for (std::size_t round = 0; done < total; ++round) {
        const std::uint64_t plies = round > 0 ? plies_in(round_of(games, round - 1)) : 0;
        workers.for_each(2, [&](std::size_t task, std::size_t /*thread*/) {
            if (task == 0) choices[round % 2].describe(core, round_of(games, round));
            if (task == 1 && round > 0) learn(choices[(round - 1) % 2].list, plies);
        });
        done += plies;
        if (agreement.choices > 0 && (round % rounds_per_report == 0 || done == total))
            out << progress.describe(done) << ": " << describe(std::exchange(agreement, {})) << std::endl;
    }
}

void test_on_held_out(const human::Weights& weights, human::Core& core, const std::vector<RatedGame>& games,
                      std::ostream& out) {
    Agreement agreement;
    Choices choices;
    for (const RatedGame& game : games) {
        if (!game.held_out || game.other_pool) continue;
        choices.describe(core, Games{&game}, opening_plies);
        for (const Choice* choice : choices.list)
            agreement.add(core.chances(weights, choice->inputs, {&choice->conditions, 1}).front(),
                          choice->played);
    }
    if (agreement.choices > 0)
        out << fmt::format("Held out, {:.0f} moves from ply {} on: {}\n", agreement.choices,
                           opening_plies + 1, describe(agreement));
}

}  // namespace

void Agreement::add(std::span<const float> chances, std::size_t played) {
    ++choices;
    if (std::ranges::max_element(chances) == chances.begin() + static_cast<std::ptrdiff_t>(played)) ++hits;
    surprise -= std::log(chances[played]);
}

void imitate(const ImitateSettings& settings, std::ostream& out) {
    if (!settings.force && std::filesystem::exists(settings.output))
        throw Error(fmt::format("the output {} exists; add --force to replace it", settings.output.string()));
    if (const auto folder = std::filesystem::absolute(settings.output).parent_path();
        !std::filesystem::is_directory(folder))
        throw Error(fmt::format("there is no folder {}", folder.string()));
    Random random{settings.seed};
    human::Weights weights = !settings.start.empty() ? human::load_model(settings.start)
                             : settings.refine       ? human::embedded_model()
                                                     : random_weights(random);
    const std::vector<RatedGame> games = read_all(settings, out);
    const std::unique_ptr<human::Core> core = human::core_for(best_tier());
    const double usual_rate = settings.refine || !settings.start.empty() ? 0.0005 : 0.003;
    const double rate = settings.rate > 0 ? settings.rate : usual_rate;
    learn_from(weights, *core, schedule(games, settings, random), rate, random, out);

    const std::string bytes = human::to_bytes(weights);
    // Reading it back refuses a run that diverged, and rounds the weights as users will get them.
    weights = human::from_bytes(bytes);
    write_atomically(settings.output, bytes);
    test_on_held_out(weights, *core, games, out);
    out << "Wrote " << settings.output.string() << '\n';
}

}  // namespace ivory::train
