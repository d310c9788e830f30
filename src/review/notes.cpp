#include "review/notes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <iterator>

#include "notation/san.hpp"
#include "notation/words.hpp"
#include "review/evaluation.hpp"
#include "review/move_stats.hpp"
#include "review/people.hpp"
#include "review/reasons.hpp"

namespace ivory::review {
namespace {

std::string numbered_move(const Review& review, std::size_t ply) {
    return notation::to_san_line(review.game.positions()[ply], review.game.moves().subspan(ply, 1));
}

/// Empty if a saved review does not name it.
std::string better_move(const Review& review, std::size_t ply) {
    const std::vector<Move>& line = review.positions[ply].best_line;
    return line.empty() ? "" : notation::to_san(review.game.positions()[ply], line.front());
}

std::string described(const Review& review, std::size_t ply, std::string text, std::string_view best) {
    const Reason reason = reason_for(review, ply);
    const std::string better = better_move(review, ply);
    if (reason.text().empty() && better.empty()) return text + '.';
    text += ':';
    if (!reason.text().empty()) text += ' ' + reason.text() + '.';
    if (better.empty()) return text;
    if (!reason.names_better_move) text += fmt::format(" {} was {}.", better, best);
    return review.verdict(ply) >= Verdict::mistake ? text + ' ' + describe_difficulty(review, ply) : text;
}

bool is_from_tables(Score score) { return score.is_decisive() && !score.is_mate(); }

/// `0.30 to 2.85`, or words where the tablebases have spoken.
std::string change_of_score(const Review& review, std::size_t ply) {
    const Score before = review.score_for(review.mover(ply), ply);
    const Score after = review.score_for(review.mover(ply), ply + 1);
    if (!is_from_tables(before) && !is_from_tables(after)) {
        return fmt::format("{} to {}", evaluation_text(review.positions[ply].score),
                           evaluation_text(review.positions[ply + 1].score));
    }
    if (after.is_win()) return "wins more slowly";
    if (before.is_win()) return after.is_loss() ? "turns a win into a loss" : "throws away the win";
    return before == Score::draw() ? "throws away the draw" : "loses by force";
}

}  // namespace

std::string counted(int count, std::string_view one, std::string_view several) {
    return fmt::format("{} {}", count, count == 1 ? one : several);
}

std::string marked_move(const Review& review, std::size_t ply) {
    return numbered_move(review, ply).append(mark_of(review.verdict(ply)));
}

std::string describe_error(const Review& review, std::size_t ply) {
    std::string verdict{name_of(review.verdict(ply))};
    if (verdict.empty()) return {};
    verdict.front() = static_cast<char>(std::toupper(verdict.front()));
    return described(review, ply, verdict, "best");
}

std::string second_opinion(const Review& review, std::size_t ply) {
    return described(review, ply, "Ivory", "better");
}

std::string reason_in(std::string_view description) {
    const std::vector<std::string_view> words = notation::split_words(description);
    if (words.size() < 2) return {};
    // Each sentence after the reason starts with a move, and goes on with one of these.
    const auto starts_sentence = [](std::string_view word, std::string_view next) {
        return word == "was" || (word == "is" && next == "found");
    };
    const auto verb = std::ranges::adjacent_find(words.begin() + 2, words.end(), starts_sentence);
    std::string reason =
        fmt::format("{}", fmt::join(words.begin() + 1, verb == words.end() ? verb : verb - 1, " "));
    if (reason.ends_with('.')) reason.pop_back();
    return reason;
}

std::vector<std::string> error_lines(const Review& review, std::size_t ply) {
    const Verdict verdict = review.verdict(ply);
    if (verdict == Verdict::sound) return {};
    const std::string better = better_move(review, ply);
    std::vector<std::string> lines{fmt::format("{:<14} {:<11} {}{}", marked_move(review, ply),
                                               name_of(verdict), change_of_score(review, ply),
                                               better.empty() ? "" : ", and " + better + " was better")};
    if (const std::string reason = reason_for(review, ply).text(); !reason.empty())
        lines.push_back(fmt::format("{:<14} It {}.", "", reason));
    if (verdict >= Verdict::mistake && !better.empty())
        lines.push_back(fmt::format("{:<14} {}", "", describe_difficulty(review, ply)));
    return lines;
}

std::vector<std::string> list_errors(const Review& review) {
    std::vector<std::string> lines;
    for (std::size_t ply = 0; ply < review.game.moves().size(); ++ply)
        std::ranges::move(error_lines(review, ply), std::back_inserter(lines));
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

std::string describe_book(const Review& review) {
    if (review.book_plies == 0) return {};
    if (review.book_plies >= review.game.moves().size()) return "Still in the book: " + review.opening.text();
    return fmt::format("{} left the book: {}", numbered_move(review, review.book_plies),
                       review.opening.text());
}

std::vector<std::string> summary_lines(const Review& review) {
    std::vector<std::string> lines{summary_of(review, Colour::white), summary_of(review, Colour::black)};
    std::ranges::move(describe_ratings(review), std::back_inserter(lines));
    if (review.book_plies > 0) lines.push_back(describe_book(review));
    return lines;
}

}  // namespace ivory::review
