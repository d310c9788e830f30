#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "chess/rules.hpp"
#include "console/commands/arguments.hpp"
#include "console/commands/handlers.hpp"
#include "console/commands/rules.hpp"
#include "console/context.hpp"
#include "console/formatting.hpp"
#include "console/search_text.hpp"
#include "notation/san.hpp"
#include "notation/typed_move.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "search/trace/tracer.hpp"

namespace ivory::console {
namespace {

using search::TraceStep;

constexpr int deepest_trace = 100;

/// Move numbers are skipped, so that a line can be copied from `analyse`.
std::vector<Move> read_line_of_moves(Game game, std::string_view text) {
    std::vector<Move> line;
    for (std::string_view word : notation::split_words(text)) {
        const std::size_t number_end = word.find_first_not_of("0123456789");
        if (number_end != std::string_view::npos && word[number_end] == '.')
            word.remove_prefix(std::min(word.find_first_not_of('.', number_end), word.size()));
        if (word.empty()) continue;
        if (std::ssize(line) == deepest_trace)
            throw Error(fmt::format("a line has at most {} moves", deepest_trace));
        try {
            const bool passes = word == "--" && !in_check(game.position());
            line.push_back(passes ? Move{} : notation::parse_move(game, word).move);
        } catch (const Error& error) {
            throw Error(fmt::format("move {} of the line, {}: {}", line.size() + 1, notation::excerpt(word),
                                    error.what()));
        }
        game.play(line.back());
    }
    return line;
}

/// Puts a trace into words, a line for each step, indented under its visit.
class TraceWriter {
public:
    TraceWriter(const Position& root, int depth, std::span<const Move> line) : line_(root), depth_(depth) {
        for (const Move move : line) line_.play(move);
    }

    std::string text_of(const TraceStep& step) {
        ply_ = step.ply;
        reached_ply_ = std::max(reached_ply_, ply_);
        const std::string indent(2 * open_visits_, ' ');
        return indent + std::visit([this](const auto& event) { return describe(event); }, step.event);
    }

    /// Empty if the steps so far have reached the end of the line.
    std::string first_unreached_move() const {
        return reached_ply_ < std::ssize(line_.moves()) ? move_at(reached_ply_) : "";
    }

private:
    const Position& position() const { return line_.positions()[ply_]; }
    std::string move_at(int ply) const {
        return notation::to_san_line(line_.positions()[ply], line_.moves().subspan(ply, 1));
    }
    /// On the root's scale at every ply, so that a value keeps its figure on the way up.
    std::string score(Value value) const { return value_text(value, line_.start()); }

    std::string describe(const TraceStep::Entry& entry) {
        ++open_visits_;
        std::string name = ply_ > 0               ? move_at(ply_ - 1)
                           : entry.depth < depth_ ? "Root, re-search reduced after a fail high"
                           : std::exchange(has_entered_root_, true) ? "Root, re-search"
                                                                    : "Root";
        if (entry.excluded)
            name += ", singular search without " + notation::to_san(position(), entry.excluded);
        const std::string window =
            entry.window.is_null()
                ? "null window at " + score(entry.window.beta)
                : fmt::format("window {} to {}", score(entry.window.alpha), score(entry.window.beta));
        return fmt::format("{}: depth {}{}, {}, static {}, table: {}", name, entry.depth,
                           entry.depth == 0 ? " (quiescence)" : "", window,
                           entry.static_eval ? score(*entry.static_eval) : "none (in check)",
                           entry_text(entry.tt, position(), score(entry.tt.value(ply_))));
    }

    std::string describe(const TraceStep::Rule& rule) const {
        const int plies = std::abs(rule.plies);
        const std::string change = fmt::format("{} by {} {}", rule.plies < 0 ? "reduced" : "extended", plies,
                                               plies == 1 ? "ply" : "plies");
        switch (rule.effect) {
            case TraceStep::Effect::changes_node_depth: return fmt::format("{}: {}", change, rule.name);
            case TraceStep::Effect::raises_alpha: return fmt::format("alpha is raised: {}", rule.name);
            case TraceStep::Effect::lowers_beta: return fmt::format("beta is lowered: {}", rule.name);
            case TraceStep::Effect::searches_node_again: return fmt::format("searched again: {}", rule.name);
            case TraceStep::Effect::tries_move:
                return fmt::format("{} is tried at depth {}: {}", move_at(ply_), rule.plies, rule.name);
            case TraceStep::Effect::changes_move_depth:
                return fmt::format("{} is {}: {}", move_at(ply_), change, rule.name);
            case TraceStep::Effect::searches_move_again:
                return fmt::format("{} is searched again: {}", move_at(ply_), rule.name);
            case TraceStep::Effect::prunes_move: break;
        }
        return fmt::format("{} is not searched: {}", move_at(ply_), rule.name);
    }

    std::string describe(const TraceStep::Cut& cut) {
        --open_visits_;
        return fmt::format("cut with {}: {}", score(cut.value), cut.rule);
    }

    std::string describe(const TraceStep::Result& result) {
        --open_visits_;
        const std::string value = score(result.value);
        if (!result.best_move) return fmt::format("returns {}: no move beats alpha", value);
        return fmt::format("{} {} by {}",
                           result.bound == search::Bound::lower ? "fails high with" : "returns", value,
                           notation::to_san(position(), result.best_move));
    }

    Game line_;
    int depth_;
    int ply_ = 0;
    int open_visits_ = 0;
    int reached_ply_ = 0;
    bool has_entered_root_ = false;
};

}  // namespace

void handle::trace(Context& context, std::string_view arguments) {
    const auto [depth_word, moves] = split_first(arguments);
    const int depth = read_number(depth_word, 1, deepest_trace, "the depth");
    const Game& subject = context.session.game();
    const std::vector<Move> line = read_line_of_moves(subject, moves);
    if (legal_moves(subject.position()).empty()) return context.display.say("No legal moves.");
    search::Limits limits;
    limits.depth = depth;
    limits.disabled_rules = announced_disabled_rules(context);
    context.session.run([game = subject, depth, limits, line](auto& searcher, auto& signals, auto& say) {
        const search::Trace trace = searcher.trace(game, limits, line, signals);
        if (signals.stop) return;
        say(fmt::format("Iteration {}. Scores are for the side to move at each node.", depth));
        TraceWriter writer{game.position(), depth, line};
        for (const TraceStep& step : trace.steps) say(writer.text_of(step));
        if (const std::string move = writer.first_unreached_move(); !move.empty())
            say(fmt::format("This iteration never played {}.", move));
        say(fmt::format("Best after {} nodes: {}  {}", trace.report.nodes,
                        score_text(trace.report.best().score),
                        notation::to_san_line(game.position(), trace.report.best().moves)));
    });
}

}  // namespace ivory::console
