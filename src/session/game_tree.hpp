#pragma once

#include "formats/game_tree.hpp"

namespace ivory::session {

using formats::GameTree;
using formats::NodeId;

}  // namespace ivory::session
