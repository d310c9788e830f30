#pragma once

// One game's part of an HTML page.

#include <pugixml.hpp>
#include <string>
#include <vector>

#include "formats/game_tree.hpp"

namespace ivory::review {

/// The chapter's name, or else the players, or else the event.
std::string page_title_of(const formats::GameTree& tree);

/// Whether the author wants the position after this move shown: it has an arrow, a circle or a diagram sign.
bool asks_for_diagram(const formats::GameTree::Node& node);
bool is_blunder(const formats::GameTree::Node& node);

/// The comments as they are printed, without commands or the diagram sign.
std::string printed_comments(const std::vector<std::string>& comments);

/// The heading, the chart if the game has a review, and all moves, notes and diagrams.
void add_game(pugi::xml_node parent, const formats::GameTree& tree);

}  // namespace ivory::review
