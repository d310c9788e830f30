#pragma once

// The notes of Ivory's first release have no signature. Some can be told by their form, and the rest must
// stay.

#include <string>

#include "formats/game_tree.hpp"

namespace ivory::review {

/// Whether the whole comment is a reason in that release's words.
bool is_unsigned_reason(const std::string& comment);

/// Whether the main line's evaluations are that release's. It shows in the better lines: each repeats the
/// evaluation of the move before it.
bool has_unsigned_evaluations(const formats::GameTree& tree);

/// Takes out those reasons and evaluations. A mark could be a person's, and a line could have been added to.
void remove_unsigned_notes(formats::GameTree& tree);

}  // namespace ivory::review
