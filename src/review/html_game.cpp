#include "review/html_game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

#include "formats/comments.hpp"
#include "formats/glyphs.hpp"
#include "formats/shapes.hpp"
#include "notation/san.hpp"
#include "notation/words.hpp"
#include "notation/wrapping.hpp"
#include "review/diagram.hpp"
#include "review/markup.hpp"
#include "review/notes.hpp"
#include "review/saved_review.hpp"
#include "review/svg_chart.hpp"

namespace ivory::review {
namespace {

using formats::GameTree;
using formats::Nag;
using formats::NodeId;

/// ChessBase writes it in a comment.
constexpr std::string_view diagram_sign = "[#]";

/// ChessBase's, and the two that other programs use for White's and Black's view.
bool is_diagram_nag(Nag nag) { return nag == Nag::diagram || nag == Nag{220} || nag == Nag{221}; }

/// Without PGN's `?` for what is unknown.
std::string_view known_tag(const GameTree& tree, std::string_view name) {
    std::string_view value = tree.tag(name);
    while (value.ends_with(".??")) value.remove_suffix(3);
    return value.find_first_not_of("?-") == std::string_view::npos ? "" : value;
}

std::string players_of(const GameTree& tree) {
    if (known_tag(tree, "White").empty() && known_tag(tree, "Black").empty()) return {};
    const auto player = [&](Colour side) {
        const std::string name{known_tag(tree, name_of(side)).empty() ? name_of(side)
                                                                      : tree.tag(name_of(side))};
        const std::optional<int> rating = tree.rating(side);
        return rating ? fmt::format("{} ({})", name, *rating) : name;
    };
    return player(Colour::white) + " – " + player(Colour::black);
}

void add_heading(pugi::xml_node article, const GameTree& tree) {
    const std::string title = page_title_of(tree);
    add_text(add_element(article, "h2"), title);
    std::vector<std::string> facts{players_of(tree)};
    for (const char* tag : {"Event", "Site", "Date", "ECO", "Opening"})
        facts.emplace_back(known_tag(tree, tag));
    if (!known_tag(tree, "Annotator").empty())
        facts.push_back(fmt::format("Notes by {}", tree.tag("Annotator")));
    std::erase_if(facts, [&](const std::string& fact) { return fact.empty() || fact == title; });
    if (!facts.empty())
        add_text(add_element(article, "p", {{"class", "facts"}}), fmt::format("{}", fmt::join(facts, " · ")));
}

void add_review(pugi::xml_node article, const Review& review) {
    const pugi::xml_node figure = add_element(article, "figure", {{"class", "review"}});
    add_chart(figure, review);
    const pugi::xml_node caption = add_element(figure, "figcaption");
    add_text(caption, summary_of(review, Colour::white));
    add_element(caption, "br");
    add_text(caption, summary_of(review, Colour::black));
}

/// Writes the main line in paragraphs. Its variations get a paragraph each, and theirs go in brackets.
class MoveWriter {
public:
    MoveWriter(pugi::xml_node article, const GameTree& tree)
        : article_(article),
          tree_(tree),
          bottom_(notation::equal_ignoring_case(tree.tag("Orientation"), "black") ? Colour::black
                                                                                  : Colour::white) {}

    void write_game() {
        const GameTree::Node& root = tree_[GameTree::root];
        write_comments(root.comments);
        if (tree_.start() != Position{} || asks_for_diagram(root)) {
            write_diagram({tree_.start(), bottom_, formats::shapes_in(root.comments)},
                          fmt::format("{} to move", name_of(tree_.start().side_to_move())));
        }
        write_line(GameTree::root, tree_.start());
        if (tree_.result() != formats::Result::unfinished)
            write_word(tree_.result() == formats::Result::draw ? "½–½" : to_text(tree_.result()), "move");
    }

private:
    /// The moves after a node, with their variations.
    void write_line(NodeId node, const Position& start) {
        for (Position position = start;;) {
            const std::optional<NodeId> next = tree_.next(node);
            if (next) write_move(*next, position);
            for (const NodeId variation : tree_.variations(node)) write_variation(variation, position);
            if (!next) return;
            position = position.after(tree_[*next].move);
            node = *next;
        }
    }

    void write_variation(NodeId first, const Position& position) {
        const bool has_brackets = ++depth_ > 1;
        if (has_brackets) {
            open_paragraph();
            add_text(paragraph_, "(");
        } else {
            end_paragraph();
        }
        needs_number_ = true;
        write_comments(tree_[first].comments_before);
        write_move(first, position);
        write_line(first, position.after(tree_[first].move));
        if (has_brackets) {
            open_paragraph();
            if (paragraph_.last_child().type() == pugi::node_pcdata)
                paragraph_.remove_child(paragraph_.last_child());
            add_text(paragraph_, ") ");
        } else {
            end_paragraph();
        }
        --depth_;
        needs_number_ = true;
        write_comments(tree_[first].comments_after);
    }

    void write_move(NodeId id, const Position& position) {
        const GameTree::Node& node = tree_[id];
        std::vector<Nag> nags = node.nags;
        std::erase_if(nags, is_diagram_nag);
        const std::string number = notation::move_label(position) + "\u00A0";
        const std::string move = notation::to_san(position, node.move) + formats::glyph_text(nags, true);
        if (is_blunder(node) && node.move)
            write_diagram(blunder_diagram(id, position), "Before " + number + move);
        const bool has_number =
            std::exchange(needs_number_, false) || position.side_to_move() == Colour::white;
        write_word(has_number ? number + move : move, "move");
        write_comments(node.comments);
        if (asks_for_diagram(node))
            write_diagram({position.after(node.move), bottom_, formats::shapes_in(node.comments)},
                          "After " + number + move);
    }

    /// The blunder in red, and the first move that is given instead in green.
    Diagram blunder_diagram(NodeId id, const Position& position) const {
        const auto arrow = [](Move move, formats::ShapeColour colour) {
            return formats::Shape{move.from(), move.is_castling() ? move.king_destination() : move.to(),
                                  colour};
        };
        Diagram diagram{position, bottom_, {arrow(tree_[id].move, formats::ShapeColour::red)}};
        if (const auto better = better_line_of(tree_, id); better && tree_[*better].move)
            diagram.shapes.push_back(arrow(tree_[*better].move, formats::ShapeColour::green));
        return diagram;
    }

    void write_comments(const std::vector<std::string>& comments) {
        const std::string text = printed_comments(comments);
        if (text.empty()) return;
        write_word(text, "comment");
        needs_number_ = true;
    }

    void write_diagram(const Diagram& diagram, std::string_view caption) {
        end_paragraph();
        const pugi::xml_node figure = add_element(article_, "figure");
        add_diagram(figure, diagram);
        add_text(add_element(figure, "figcaption"), caption);
    }

    void write_word(std::string_view text, const char* style) {
        open_paragraph();
        add_text(add_element(paragraph_, "span", {{"class", style}}), text);
        add_text(paragraph_, " ");
    }

    void open_paragraph() {
        if (!paragraph_)
            paragraph_ = add_element(article_, "p", {{"class", depth_ == 0 ? "game" : "variation"}});
    }

    void end_paragraph() {
        paragraph_ = {};
        needs_number_ = true;
    }

    pugi::xml_node article_;
    const GameTree& tree_;
    Colour bottom_;
    pugi::xml_node paragraph_;
    int depth_ = 0;
    bool needs_number_ = true;
};

}  // namespace

std::string page_title_of(const GameTree& tree) {
    if (!known_tag(tree, "ChapterName").empty()) return std::string{tree.tag("ChapterName")};
    if (!players_of(tree).empty()) return players_of(tree);
    return std::string{known_tag(tree, "Event").empty() ? "Game" : tree.tag("Event")};
}

bool asks_for_diagram(const GameTree::Node& node) {
    const auto has_sign = [](const std::string& comment) {
        return comment.find(diagram_sign) != std::string::npos;
    };
    return std::ranges::any_of(node.nags, is_diagram_nag) || std::ranges::any_of(node.comments, has_sign) ||
           !formats::shapes_in(node.comments).empty();
}

bool is_blunder(const GameTree::Node& node) { return std::ranges::count(node.nags, Nag::blunder) > 0; }

std::string printed_comments(const std::vector<std::string>& comments) {
    const std::string prose = formats::prose_of(comments);
    std::string text;
    for (const std::string& word : notation::unbreakable_words(prose, "\u00A0"))
        if (word != diagram_sign) text += (text.empty() ? "" : " ") + word;
    return text;
}

void add_game(pugi::xml_node parent, const GameTree& tree) {
    const pugi::xml_node article = add_element(parent, "article");
    add_heading(article, tree);
    if (const std::optional<Review> review = read_review(tree)) add_review(article, *review);
    MoveWriter{article, tree}.write_game();
}

}  // namespace ivory::review
