#pragma once

// The commands that have a file of their own. Each takes the words after its name, and may throw Error.

#include "uci/engine.hpp"
#include "uci/words.hpp"

namespace ivory::uci {

// go_command.cpp
void go(Engine& engine, Words words);

// options.cpp
void declare_options(Output& output);
void set_option(Engine& engine, Words words);
/// The tunables of a tuning build, as OpenBench takes them.
void show_spsa_input(Engine& engine, Words words);

// inspection.cpp
void show_perft(Engine& engine, Words words);
void show_board(Engine& engine, Words words);
void show_evaluation(Engine& engine, Words words);

}  // namespace ivory::uci
