# Fathom, the Syzygy probing library, as the target Fathom::Fathom. It installs no CMake files of its own.

find_library(FATHOM_LIBRARY fathom)
find_path(FATHOM_INCLUDE_DIR tbprobe.h)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Fathom REQUIRED_VARS FATHOM_LIBRARY FATHOM_INCLUDE_DIR)

if(Fathom_FOUND AND NOT TARGET Fathom::Fathom)
    add_library(Fathom::Fathom UNKNOWN IMPORTED GLOBAL)
    set_target_properties(Fathom::Fathom PROPERTIES IMPORTED_LOCATION "${FATHOM_LIBRARY}"
                                                    INTERFACE_INCLUDE_DIRECTORIES "${FATHOM_INCLUDE_DIR}")
endif()

# Until October 2022, Fathom misread DTZ tables with wide value maps. It has no version number, but a library that
# keeps probe_table to itself is from December 2024 or later.
if(Fathom_FOUND)
    include(CheckCXXSourceCompiles)
    include(CMakePushCheckState)
    cmake_push_check_state(RESET)
    set(CMAKE_REQUIRED_LIBRARIES Fathom::Fathom Threads::Threads)
    set(CMAKE_REQUIRED_QUIET ON)
    check_cxx_source_compiles([[extern "C" int probe_table(); int main() { return probe_table(); }]]
                              FATHOM_EXPORTS_PROBE_TABLE)
    check_cxx_source_compiles([[extern "C" void tb_free(); int main() { tb_free(); }]] FATHOM_LINKS)
    cmake_pop_check_state()
    if(FATHOM_LINKS AND NOT FATHOM_EXPORTS_PROBE_TABLE)
        set(Fathom_READS_WIDE_DTZ ON)
    endif()
endif()
