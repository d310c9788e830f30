# Run before each build, with SOURCE and OUTPUT set. OUTPUT is written only if the commit has changed.

set(commit "")
find_program(git git)
# A copy of the sources may lie within some other repository.
if(git AND EXISTS "${SOURCE}/.git")
    execute_process(COMMAND "${git}" describe --always --dirty --exclude=* WORKING_DIRECTORY "${SOURCE}"
                    OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT [[
#include "cli/version.hpp"

std::string_view ivory::cli::source_commit() { return "${commit}"; }
]])
