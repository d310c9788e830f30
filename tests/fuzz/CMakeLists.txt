set(parsers uci console eval human)

if(NOT IVORY_FUZZ)
    ivory_tests(fuzz USES ${parsers})
    return()
endif()

# libFuzzer brings the main function, so doctest's is left out.
ivory_folder_sources(sources)
list(FILTER sources EXCLUDE REGEX "_test\\.cpp$")
ivory_executable(fuzzer SOURCES ${sources} ../support/files.cpp USES ${parsers})
target_include_directories(fuzzer PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(fuzzer PRIVATE IVORY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
# Coverage of the search would reward every new position, and slow each one.
foreach(folder notation formats eval human uci session console)
    target_compile_options(ivory_${folder} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
