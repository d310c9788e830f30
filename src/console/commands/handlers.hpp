#pragma once

// What the commands do. Each throws Error to refuse, having changed nothing.

#include "console/commands/table.hpp"

namespace ivory::console::handle {

// playing.cpp
Command::Handler game, new_game, play, again, resume, players, cvc, auto_reply, resign, draw, abort, clock,
    undo, redo, flip, score, board, time;

// study.cpp
Command::Handler study, revert, prev, next, go_to, comment, mark, promote, prune, history, hint, threat;

// coaching.cpp
Command::Handler review, chart, retry, drill, report;

// shapes.cpp
Command::Handler arrow, circle;

// exploring.cpp
Command::Handler explore, book;

// moving.cpp
Command::Handler move;

// files.cpp
Command::Handler save, load, tag, games, quit;
/// Its argument is the PGN text. It has no name: the console recognises a paste.
Command::Handler paste;

// setup.cpp
Command::Handler setup, place, remove, first_mover, start, clear, cancel, done, fen, chess960;

// debugging.cpp
Command::Handler position, moves, attackers, see, eval, analyse, key, raw_board;

// solving.cpp
Command::Handler solve, why;

// trace.cpp, probe.cpp, perft.cpp and settings.cpp
Command::Handler trace, probe, perft, set;

// go.cpp and rules.cpp
Command::Handler go, stats, rule;

// predict.cpp
Command::Handler predict;

// help.cpp
Command::Handler help;

}  // namespace ivory::console::handle
