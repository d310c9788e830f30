#include "review/saved_review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "formats/comments.hpp"
#include "notation/words.hpp"
#include "review/evaluation.hpp"
#include "review/notes.hpp"
#include "review/signature.hpp"
#include "review/unsigned_notes.hpp"

namespace ivory::review {
namespace {

using formats::GameTree;
using formats::Nag;
using formats::NodeId;

/// Better lines are cut here, because the end of a short search's line is unreliable.
constexpr std::size_t max_line_plies = 10;
/// By Verdict.
constexpr std::array verdict_nags{Nag{}, Nag::dubious, Nag::mistake, Nag::blunder};

bool judges_move(Nag nag) { return nag >= Nag::good && nag <= Nag::dubious; }

Verdict marked_verdict(const GameTree::Node& node) {
    for (const Verdict verdict : {Verdict::blunder, Verdict::mistake, Verdict::inaccuracy})
        if (std::ranges::count(node.nags, verdict_nags[static_cast<std::size_t>(verdict)]) > 0)
            return verdict;
    return Verdict::sound;
}

bool has_evaluation(const GameTree::Node& node) {
    return formats::find_command(node.comments, "eval").has_value();
}

std::vector<Move> line_at(const GameTree& tree, NodeId first) {
    std::vector<Move> moves;
    for (std::optional<NodeId> node = first; node; node = tree.next(*node)) moves.push_back(tree[*node].move);
    return moves;
}

/// Empty if there is none.
std::string_view ivorys_comment_on(const GameTree::Node& node) {
    const std::string fingerprint = signature_in(node.comments).text;
    for (const std::string& comment : node.comments)
        if (const std::string_view text = find_signed_text(comment, fingerprint); !text.empty()) return text;
    const auto found = std::ranges::find_if(node.comments, is_unsigned_reason);
    return found == node.comments.end() ? std::string_view{} : *found;
}

void remove_signed_notes(GameTree::Node& node, const Signature& signature) {
    for (std::string& comment : node.comments) {
        const std::string_view text = find_signed_text(comment, signature.text);
        if (text.empty()) continue;
        const auto start = static_cast<std::size_t>(text.data() - comment.data());
        comment.erase(start, comment.find_first_not_of(" \n", start + text.size()) - start);
        comment = std::string{notation::trimmed(comment)};
        break;
    }
    if (signature.mark) std::erase(node.nags, *signature.mark);
    if (signature.has_evaluation) formats::erase_command(node.comments, "eval");
    erase_signature(node.comments);
}

/// Whether nobody has added a note, a branch or a move to the line that starts here.
bool is_untouched_line(const GameTree& tree, NodeId first, std::string_view fingerprint) {
    for (std::optional<NodeId> node = first; node; node = tree.next(*node))
        if (tree[*node].has_notes() || tree[*node].clock || tree[*node].children.size() > 1) return false;
    return tree.variation_start(first) == first && fingerprint_of(line_at(tree, first)) == fingerprint;
}

void sign(GameTree::Node& node, const Signature& signature, Score score) {
    std::string commands = signature.command();
    if (signature.has_evaluation) commands.insert(0, fmt::format("[%eval {}] ", evaluation_text(score)));
    if (!commands.empty()) node.comments.insert(node.comments.begin(), commands);
}

void add_better_line(GameTree& tree, NodeId parent, const PositionScore& best, bool with_evaluation) {
    if (best.best_line.empty() || tree.child(parent, best.best_line.front())) return;
    const auto moves = std::span{best.best_line}.first(std::min(best.best_line.size(), max_line_plies));
    const NodeId first = tree.append(parent, moves.front());
    NodeId node = first;
    for (const Move move : moves.subspan(1)) node = tree.append(node, move);
    // The score is written after the line's first move, so a mate is one ply nearer.
    sign(tree[first], {.has_evaluation = with_evaluation, .line = fingerprint_of(moves)},
         best.score.nearer_by(1));
}

/// White's score in each position of the main line, up to the last that has one. A gap repeats the score
/// before it. Empty if most have none.
std::vector<PositionScore> saved_scores(const GameTree& tree, const Game& game) {
    std::vector<std::optional<Score>> scores{std::nullopt};
    for (const NodeId node : tree.main_line())
        scores.push_back(evaluation_in(tree[node].comments, game.positions()[scores.size()].side_to_move()));
    // Lichess gives a checkmate no evaluation.
    if (game.ending() == Ending::checkmate && scores.size() > 1 &&
        (scores.back() || scores[scores.size() - 2]))
        scores.back() =
            game.position().side_to_move() == Colour::white ? Score::mated_in(0) : Score::mate_in(0);
    while (!scores.empty() && !scores.back()) scores.pop_back();
    const auto is_given = [](const std::optional<Score>& score) { return score.has_value(); };
    if (scores.empty() || 2 * std::ranges::count_if(scores, is_given) < std::ssize(scores)) return {};

    constexpr Score whites_first_move{15};
    Score score =
        game.start() == Position{} ? whites_first_move : std::ranges::find_if(scores, is_given)->value();
    std::vector<PositionScore> positions;
    positions.reserve(scores.size());
    for (const std::optional<Score>& given : scores) positions.push_back({score = given.value_or(score)});
    return positions;
}

void read_move(const GameTree& tree, std::size_t ply, bool has_marks, Review& review) {
    const NodeId id = tree.main_line()[ply];
    const GameTree::Node& node = tree[id];
    PositionScore& position = review.positions[ply];
    Verdict verdict = marked_verdict(node);
    if (signature_in(node.comments).is_best) position.best_line = {node.move};
    if (const auto line = verdict == Verdict::sound ? std::nullopt : better_line_of(tree, id)) {
        position.best_line = line_at(tree, *line);
        // What follows a pass is no best play.
        position.best_line.erase(std::ranges::find(position.best_line, Move{}), position.best_line.end());
        // No move leads to the start, so only this line can hold its score.
        const auto score = evaluation_in(tree[*line].comments, ~review.mover(ply));
        if (ply == 0 && score) position.score = score->nearer_by(-1);
    }
    const Score before = review.score_for(review.mover(ply), ply);
    const Score after = review.score_for(review.mover(ply), ply + 1);
    // Ivory marks a slower move only after a proof. Lichess's search is deep enough to go by.
    position.is_mate_missed = before.is_mate() && before.is_win() &&
                              before.moves_to_mate() <= short_mate_moves && after.nearer_by(-1) < before &&
                              (verdict != Verdict::sound || review.scale == Scale::lichess);
    if (!has_marks && review.scale == Scale::lichess)
        verdict = verdict_on(review.scale, before, after, review.loss(ply), position.is_mate_missed);
    review.saved[ply] = {verdict, reason_in(ivorys_comment_on(node))};
}

}  // namespace

std::optional<NodeId> better_line_of(const GameTree& tree, NodeId move) {
    const NodeId parent = tree[move].parent;
    const std::span<const NodeId> lines = tree.variations(parent);
    if (lines.empty() || tree.next(parent) != move) return std::nullopt;
    const auto evaluated = std::ranges::find_if(lines, [&](NodeId line) {
        return has_evaluation(tree[line]) || !signature_in(tree[line].comments).line.empty();
    });
    return evaluated == lines.end() ? lines.front() : *evaluated;
}

void remove_notes(GameTree& tree) {
    remove_unsigned_notes(tree);
    std::vector<std::pair<NodeId, std::string>> lines;
    for (const NodeId id : tree.nodes()) {
        const Signature signature = signature_in(tree[id].comments);
        if (!signature.command().empty()) remove_signed_notes(tree[id], signature);
        if (!signature.line.empty()) lines.emplace_back(id, signature.line);
    }
    for (const auto& [first, fingerprint] : lines)
        if (tree.contains(first) && is_untouched_line(tree, first, fingerprint)) tree.remove(first);
}

void add_notes(GameTree& tree, const Review& review) {
    remove_notes(tree);
    if (tree.tag("Annotator").empty()) tree.set_tag("Annotator", "Ivory");
    const std::vector<NodeId> moves{tree.main_line().begin(), tree.main_line().end()};
    // Another program's numbers are on another scale, and a move that it left unmarked is one that it found
    // sound.
    const bool evaluates = std::ranges::none_of(moves, [&](NodeId id) { return has_evaluation(tree[id]); });
    const bool has_marks =
        std::ranges::any_of(moves, [&](NodeId id) { return marked_verdict(tree[id]) != Verdict::sound; });

    for (std::size_t ply = 0; ply < std::min(moves.size(), review.game.moves().size()); ++ply) {
        GameTree::Node& node = tree[moves[ply]];
        const PositionScore& best = review.positions[ply];
        const bool is_judged =
            std::ranges::any_of(node.nags, judges_move) || (has_marks && has_evaluation(node));
        const bool is_error =
            review.verdict(ply) != Verdict::sound && (!is_judged || marked_verdict(node) != Verdict::sound);
        Signature signature{.has_evaluation = evaluates,
                            .is_best = !best.best_line.empty() && best.best_line.front() == node.move};
        if (is_error && !is_judged) {
            signature.mark = verdict_nags[static_cast<std::size_t>(review.verdict(ply))];
            node.nags.insert(node.nags.begin(), *signature.mark);
        }
        if (is_error) {
            node.comments.push_back(is_judged ? second_opinion(review, ply) : describe_error(review, ply));
            signature.text = fingerprint_of(node.comments.back());
        }
        sign(node, signature, review.positions[ply + 1].score);
        if (is_error) add_better_line(tree, node.parent, best, evaluates);
    }
}

std::optional<Review> read_review(const GameTree& tree) {
    const std::span<const NodeId> moves = tree.main_line();
    if (std::ranges::none_of(moves, [&](NodeId id) { return has_evaluation(tree[id]); })) return std::nullopt;
    Review review{tree.game(), {}};
    review.positions = saved_scores(tree, review.game);
    if (review.positions.empty()) return std::nullopt;
    while (review.game.positions().size() > review.positions.size()) review.game.undo();

    const bool is_ivorys = has_unsigned_evaluations(tree) || std::ranges::any_of(moves, [&](NodeId id) {
                               return signature_in(tree[id].comments).has_evaluation;
                           });
    review.scale = is_ivorys ? Scale::human : Scale::lichess;
    review.ratings = {tree.rating(Colour::white), tree.rating(Colour::black)};
    review.saved.resize(review.game.moves().size());
    const bool has_marks =
        std::ranges::any_of(moves, [&](NodeId id) { return marked_verdict(tree[id]) != Verdict::sound; });
    for (std::size_t ply = 0; ply < review.saved.size(); ++ply) read_move(tree, ply, has_marks, review);
    return review;
}

}  // namespace ivory::review
