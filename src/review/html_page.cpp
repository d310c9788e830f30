#include "review/html_page.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <optional>
#include <sstream>
#include <vector>

#include "notation/san.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "review/diagram.hpp"
#include "review/html_game.hpp"
#include "review/markup.hpp"
#include "review/saved_review.hpp"

namespace ivory::review {
namespace {

using formats::GameTree;
using formats::NodeId;

constexpr std::string_view page_start =
    "<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\"/><meta name=\"generator\" content=\"Ivory\"/>";

constexpr const char* style_sheet = R"(
@page { margin: 16mm; }
body { max-width: 44rem; margin: 2rem auto; padding: 0 1rem; color: #111; background: #fff;
       font: 1rem/1.5 Georgia, 'DejaVu Serif', serif; overflow-wrap: break-word; }
h1, h2 { line-height: 1.2; margin: 1.6em 0 0.2em; break-after: avoid; }
h1 { font-size: 1.6em; } h2 { font-size: 1.25em; }
p { margin: 0.5em 0; }
.facts { margin-top: 0; color: #555; break-after: avoid; }
.move { white-space: nowrap; }
.game .move, .answer { font-weight: bold; }
.variation { margin-left: 1.2em; padding-left: 0.7em; border-left: 2px solid #ccc; color: #333; }
figure { margin: 1em 0; text-align: center; break-inside: avoid; }
figcaption { font-size: 0.9em; color: #444; }
svg { font-family: sans-serif; }
.definitions { position: absolute; width: 0; height: 0; }
.diagram { width: 20em; max-width: 100%; }
.chart { width: 100%; font-size: 15px; }
.questions figure { display: inline-block; width: 48%; min-width: 15em; margin: 0.6em 1%; vertical-align: top; }
.answers { break-before: page; }
li::marker { content: '(' counter(list-item) ') '; }
li { margin: 0.5em 0; break-inside: avoid; }
@media screen { .answers { margin-top: 100vh; } }
@media print {
  body { max-width: none; margin: 0; padding: 0; font-size: 10pt; }
  article { columns: 2; column-gap: 8mm; }
  article h2, .facts, .review { column-span: all; }
  .diagram { width: 62mm; }
}
)";

struct Question {
    Position position;
    std::string task;
    std::string moves;
    std::string explanation;
};

/// The line that starts with this move, as far as a reader can follow it without a board.
std::string answer_from(const GameTree& tree, NodeId first, const Position& position) {
    constexpr std::size_t most_plies = 7;
    std::vector<Move> moves;
    for (std::optional<NodeId> node = first; node && moves.size() < most_plies; node = tree.next(*node))
        moves.push_back(tree[*node].move);
    return printed_comments({notation::to_san_line(position, moves)});
}

/// What to play instead of a blunder, or else what follows a diagram.
std::optional<Question> question_at(const GameTree& tree, NodeId id, const Position& position) {
    const std::optional<NodeId> next = tree.next(id);
    if (!next) return std::nullopt;
    const std::string task = fmt::format("{} to move.", name_of(position.side_to_move()));
    const std::string notes = printed_comments(tree[*next].comments);
    if (is_blunder(tree[*next])) {
        const std::string blunder = notation::to_san(position, tree[*next].move);
        if (const std::optional<NodeId> better = better_line_of(tree, *next)) {
            return Question{position, fmt::format("{} Find a better move than {}.", task, blunder),
                            answer_from(tree, *better, position), fmt::format("Not {}?? {}", blunder, notes)};
        }
        if (!tree.next(*next)) return std::nullopt;
        return Question{position, fmt::format("{} What is wrong with {}?", task, blunder),
                        answer_from(tree, *next, position), notes};
    }
    if (!asks_for_diagram(tree[id]) && (id != GameTree::root || position == Position{})) return std::nullopt;
    return Question{position, task, answer_from(tree, *next, position),
                    printed_comments({printed_comments(tree[id].comments), notes})};
}

/// In the order of the printed game.
void collect_questions(const GameTree& tree, NodeId node, const Position& start,
                       std::vector<Question>& questions) {
    for (Position position = start;;) {
        if (const auto question = question_at(tree, node, position)) questions.push_back(*question);
        for (const NodeId variation : tree.variations(node))
            collect_questions(tree, variation, position.after(tree[variation].move), questions);
        const std::optional<NodeId> next = tree.next(node);
        if (!next) return;
        position = position.after(tree[*next].move);
        node = *next;
    }
}

void add_quiz(pugi::xml_node body, std::span<const GameTree> games) {
    std::vector<Question> questions;
    for (const GameTree& tree : games) collect_questions(tree, GameTree::root, tree.start(), questions);
    if (questions.empty())
        throw Error(
            "there is nothing to ask in a quiz: it needs a blunder, an arrow, a diagram sign or a set-up "
            "position, with moves after it");
    add_text(add_element(body, "h1"), "Questions");
    const pugi::xml_node sheet = add_element(body, "div", {{"class", "questions"}});
    add_text(add_element(body, "h1", {{"class", "answers"}}), "Answers");
    const pugi::xml_node answers = add_element(body, "ol");
    int number = 0;
    for (const Question& question : questions) {
        const pugi::xml_node figure = add_element(sheet, "figure");
        add_diagram(figure, {question.position, question.position.side_to_move()});
        add_text(add_element(figure, "figcaption"), fmt::format("({}) {}", ++number, question.task));
        const pugi::xml_node answer = add_element(answers, "li");
        add_text(add_element(answer, "span", {{"class", "answer"}}), question.moves);
        add_element(answer, "br");
        add_text(answer, question.explanation);
    }
}

std::string title_of_page(std::span<const GameTree> games) {
    if (games.size() == 1) return page_title_of(games.front());
    return std::string{
        games.empty() || games.front().tag("StudyName").empty() ? "Games" : games.front().tag("StudyName")};
}

}  // namespace

std::string html_page(std::span<const GameTree> games, PageKind kind) {
    pugi::xml_document document;
    const pugi::xml_node html = add_element(document, "html");
    const pugi::xml_node head = add_element(html, "head");
    add_element(head, "meta", {{"charset", "utf-8"}});
    add_element(head, "meta", {{"name", "generator"}, {"content", "Ivory"}});
    add_element(head, "meta", {{"name", "viewport"}, {"content", "width=device-width, initial-scale=1"}});
    add_text(add_element(head, "title"), title_of_page(games));
    add_element(head, "style").text() = style_sheet;
    const pugi::xml_node body = add_element(html, "body");
    add_diagram_definitions(body);
    if (kind == PageKind::quiz) add_quiz(body, games);
    for (const GameTree& tree : games) add_game(body, tree);

    std::ostringstream text;
    text << "<!DOCTYPE html>\n";
    document.save(text, "", pugi::format_raw | pugi::format_no_declaration);
    text << '\n';
    return text.str();
}

bool is_html_page(std::string_view first_bytes) { return first_bytes.starts_with(page_start); }

bool has_html_ending(const std::filesystem::path& file) {
    const std::string ending = notation::lower_case(file.extension().string());
    return ending == ".html" || ending == ".htm";
}

}  // namespace ivory::review
