#pragma once

#include "cli/arguments.hpp"

namespace ivory::cli {

int run_bench(const Arguments& arguments);
int run_perft(const Arguments& arguments);
int run_epd(const Arguments& arguments);
int run_annotate(const Arguments& arguments);
int run_syzygy(const Arguments& arguments);

}  // namespace ivory::cli
