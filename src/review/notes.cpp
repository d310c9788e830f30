#include "review/notes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "formats/comments.hpp"
#include "notation/san.hpp"
#include "notation/words.hpp"
#include "review/move_stats.hpp"
#include "review/people.hpp"
#include "review/reasons.hpp"

namespace ivory::review {
namespace {

using formats::Nag;

/// Better lines are cut here, because the end of a short search's line is unreliable.
constexpr std::size_t max_line_plies = 10;

Nag nag_of(Verdict verdict) {
    if (verdict == Verdict::inaccuracy) return Nag::dubious;
    return verdict == Verdict::mistake ? Nag::mistake : Nag::blunder;
}

void add_evaluation(formats::GameTree::Node& node, Score score) {
    if (!formats::find_command(node.comments, "eval"))
        formats::set_command(node.comments, "eval", score_text(score));
}

void add_verdict(formats::GameTree::Node& ply, Verdict verdict) {
    const auto judges_move = [](Nag nag) { return nag >= Nag::good && nag <= Nag::dubious; };
    if (std::ranges::none_of(ply.nags, judges_move)) ply.nags.insert(ply.nags.begin(), nag_of(verdict));
}

std::string capitalised(Verdict verdict) {
    std::string name{name_of(verdict)};
    name.front() = static_cast<char>(std::toupper(name.front()));
    return name;
}

/// Whether a comment holds the words of describe_error(), perhaps wrapped or among a user's own.
bool holds_reason(const std::string& comment) {
    const std::string text = fmt::format("{}", fmt::join(notation::split_words(comment), " "));
    const auto has = [&text](const std::string& part) { return text.find(part) != std::string::npos; };
    return std::ranges::any_of(std::array{Verdict::inaccuracy, Verdict::mistake, Verdict::blunder},
                               [&](Verdict verdict) {
                                   return has(capitalised(verdict) + ": misses ") ||
                                          (has(capitalised(verdict) + ':') && has(" was best."));
                               });
}

void add_better_line(formats::GameTree& tree, formats::NodeId fork, const PositionScore& best) {
    if (tree.child(fork, best.best_line.front())) return;
    formats::NodeId last = fork;
    for (std::size_t ply = 0; ply < std::min(best.best_line.size(), max_line_plies); ++ply) {
        last = tree.append(last, best.best_line[ply]);
        // The score is written after the line's first move, so a mate is one ply nearer.
        if (ply == 0) add_evaluation(tree[last], best.score.nearer_by(1));
    }
}

std::string counted(int count, std::string_view one, std::string_view several) {
    return fmt::format("{} {}", count, count == 1 ? one : several);
}

}  // namespace

std::string score_text(Score score) {
    if (score.is_mate())
        return fmt::format("#{}", (score.plies_to_mate() + 1) / 2 * (score.is_win() ? 1 : -1));
    constexpr int tablebase_win = 20'000;
    return fmt::format("{:.2f}", std::clamp(score.value(), -tablebase_win, tablebase_win) / 100.0);
}

std::string marked_move(const Review& review, std::size_t ply) {
    return notation::to_san_line(review.game.positions()[ply], review.game.moves().subspan(ply, 1))
        .append(mark_of(review.verdict(ply)));
}

std::string describe_error(const Review& review, std::size_t ply) {
    if (review.verdict(ply) == Verdict::sound) return {};
    const Reason reason = reason_for(review, ply);
    std::string text = capitalised(review.verdict(ply)) + ':';
    if (!reason.text().empty()) text += ' ' + reason.text() + '.';
    if (!reason.names_better_move) {
        text += fmt::format(" {} was best.", notation::to_san(review.game.positions()[ply],
                                                              review.positions[ply].best_line.front()));
    }
    return review.verdict(ply) >= Verdict::mistake ? text + ' ' + describe_difficulty(review, ply) : text;
}

void add_notes(formats::GameTree& record, const Review& review) {
    if (record.tag("Annotator").empty()) record.set_tag("Annotator", "Ivory");
    const std::size_t plies = std::min(record.main_line().size(), review.game.moves().size());
    for (std::size_t at = 0; at < plies; ++at) {
        formats::GameTree::Node& ply = record[record.main_line()[at]];
        add_evaluation(ply, review.positions[at + 1].score);
        if (review.verdict(at) == Verdict::sound) continue;
        add_verdict(ply, review.verdict(at));
        if (std::ranges::none_of(ply.comments, holds_reason))
            ply.comments.push_back(describe_error(review, at));
        add_better_line(record, ply.parent, review.positions[at]);
    }
}

std::vector<std::string> list_errors(const Review& review) {
    std::vector<std::string> lines;
    for (std::size_t ply = 0; ply < review.game.moves().size(); ++ply) {
        const Verdict verdict = review.verdict(ply);
        if (verdict == Verdict::sound) continue;
        const Position& position = review.game.positions()[ply];
        lines.push_back(fmt::format("{:<14} {:<11} {} to {}, and {} was better", marked_move(review, ply),
                                    name_of(verdict), score_text(review.positions[ply].score),
                                    score_text(review.positions[ply + 1].score),
                                    notation::to_san(position, review.positions[ply].best_line.front())));
        if (const std::string reason = reason_for(review, ply).text(); !reason.empty())
            lines.push_back(fmt::format("{:<14} It {}.", "", reason));
        if (verdict >= Verdict::mistake)
            lines.push_back(fmt::format("{:<14} {}", "", describe_difficulty(review, ply)));
    }
    return lines;
}

std::string summary_of(const Review& review, Colour colour) {
    const MoveStats stats{review, colour};
    const auto accuracy = stats.accuracy();
    if (!accuracy) return fmt::format("{}: no moves", name_of(colour));
    return fmt::format("{}: accuracy {:.0f}%, {}, {}, {}", name_of(colour), *accuracy,
                       counted(stats.count(Verdict::inaccuracy), "inaccuracy", "inaccuracies"),
                       counted(stats.count(Verdict::mistake), "mistake", "mistakes"),
                       counted(stats.count(Verdict::blunder), "blunder", "blunders"));
}

}  // namespace ivory::review
