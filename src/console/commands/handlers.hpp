#pragma once

// What the commands do. Each throws Error to refuse, having changed nothing.

#include "console/commands/table.hpp"

namespace ivory::console::handle {

// playing.cpp
Command::Handler game, players, cvc, auto_reply, resign, draw, abort, clock, undo, redo, flip, hint, history,
    review, score, board, time;

// moving.cpp
Command::Handler move;

// files.cpp
Command::Handler save, load, quit;

// setup.cpp
Command::Handler setup, place, remove, first_mover, start, clear, cancel, done, fen, chess960;

// debugging.cpp
Command::Handler moves, attackers, see, perft, eval, analyse, key, book, raw_board;

// help.cpp
Command::Handler help;

}  // namespace ivory::console::handle
