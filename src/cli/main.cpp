#include <exception>
#include <iostream>
#include <new>

#include "cli/command_line.hpp"
#include "platform/standard_streams.hpp"

int main(int count, char** words) {
    constexpr int error_status = 2;  // As with diff and grep, 1 is left for a check that ran and failed.
    try {
        ivory::set_up_terminal_output();
        return ivory::cli::run_command_line({words + 1, words + count});
    } catch (const std::bad_alloc&) {
        std::cerr << "engine: out of memory\n";
    } catch (const std::exception& error) {
        std::cerr << "engine: " << error.what() << '\n';
    }
    return error_status;
}
