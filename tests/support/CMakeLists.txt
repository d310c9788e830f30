ivory_library(support USES notation LINKS doctest::doctest)
target_include_directories(ivory_support PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(
    ivory_support
    PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
    PRIVATE IVORY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_source_files_properties(doctest_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
    # Here doctest 2.5 would name test cases by line number, and they would collide in a unity file.
    target_compile_definitions(ivory_support PUBLIC DOCTEST_COUNTER=__COUNTER__)
    # A later -Wpedantic would turn the warning on again, and CMake keeps only the first.
    target_compile_options(ivory_support PUBLIC -Wpedantic -Wno-c2y-extensions)
endif()
