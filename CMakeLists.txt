cmake_minimum_required(VERSION 3.25)
project(
    Ivory
    VERSION 1.1.0
    DESCRIPTION "A chess engine on a vectorised 0x88 board"
    LANGUAGES CXX)

if(WIN32)
    enable_language(RC)
endif()

option(IVORY_TESTS "Build the tests" OFF)
option(IVORY_WINDOW "Build engine-window, if Qt 6 is found" ON)
option(IVORY_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(IVORY_TUNING "Offer each tunable of the search as a UCI option" OFF)
option(IVORY_QUICK_BUILD "Precompile the common headers and link with lld, if it is found" OFF)
set(IVORY_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize names them")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/scripts/cmake/modules")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)

if(IVORY_TUNING)
    add_compile_definitions(IVORY_TUNING)
endif()
if(IVORY_SANITIZE)
    # Assertions are on, whatever the build type.
    add_compile_options(-fsanitize=${IVORY_SANITIZE} -fno-sanitize-recover=all -g1 -UNDEBUG)
    add_link_options(-fsanitize=${IVORY_SANITIZE})
endif()

include(scripts/cmake/targets.cmake)

ivory_add_folders(src)
ivory_link_executables()
include(scripts/cmake/package.cmake)

if(IVORY_TESTS)
    enable_testing()
    find_package(doctest REQUIRED)
    ivory_add_folders(tests)
    ivory_link_executables()
endif()

if(IVORY_QUICK_BUILD)
    include(scripts/cmake/quick_build.cmake)
endif()
