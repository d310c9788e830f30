ivory_library(cli USES uci console tools flags)

set(commit_file "${CMAKE_CURRENT_BINARY_DIR}/commit.cpp")
add_custom_target(
    commit BYPRODUCTS "${commit_file}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${commit_file}" -P
            "${PROJECT_SOURCE_DIR}/scripts/cmake/commit.cmake")
add_dependencies(ivory_cli commit)
target_sources(ivory_cli PRIVATE "${commit_file}")
set_source_files_properties("${commit_file}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

ivory_executable(engine SOURCES main.cpp USES cli)
if(WIN32)
    target_sources(engine PRIVATE ../platform/windows/resources.rc)
endif()
