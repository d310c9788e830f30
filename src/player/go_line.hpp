#pragma once

#include <functional>
#include <string_view>

#include "notation/word_span.hpp"
#include "player/player.hpp"

namespace ivory::player {

using Warn = std::function<void(std::string_view)>;

/// Fills in a request, which has its game, from the words after UCI's `go`. It warns of what it cannot use
/// and skips that, since every `go` needs its answer.
void read_go(notation::Words words, Request& request, const Warn& warn);

}  // namespace ivory::player
