# The few kinds of target that the folders under src and tests declare.

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set(IVORY_TIERS baseline avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
    set(IVORY_TIERS baseline neon)
else()
    set(IVORY_TIERS baseline)
endif()
# platform/tier.cpp asks the CPU for these same features.
set(IVORY_FLAGS_baseline "")
set(IVORY_FLAGS_neon "")
set(IVORY_FLAGS_avx2 -mavx2 -mfma -mbmi -mbmi2 -mpopcnt)
set(IVORY_FLAGS_avx512 ${IVORY_FLAGS_avx2} -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi
                       -mavx512vbmi2 -mavx512bitalg -mavx512vnni)

# With sanitizers, -O1 takes twice as long to compile as -Og.
if(IVORY_SANITIZE)
    set(IVORY_HOT_LEVEL -Og)
    set(IVORY_TIER_LEVEL -Og)
else()
    set(IVORY_HOT_LEVEL -O1 CACHE STRING "How debug builds optimise the libraries marked HOT")
    set(IVORY_TIER_LEVEL -O2 CACHE STRING "How debug builds optimise the code compiled for each tier")
endif()

# Builds every *.tier.cpp for every tier.
add_custom_target(tiers)

add_library(ivory_options INTERFACE)
target_include_directories(ivory_options INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(ivory_options INTERFACE Threads::Threads fmt::fmt)
target_compile_options(ivory_options INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                               -Wno-sign-conversion
                                               $<$<BOOL:${IVORY_WARNINGS_AS_ERRORS}>:-Werror>)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC bug 105329: a false warning of overlap in every optimised "text" + std::string.
    target_compile_options(ivory_options INTERFACE -Wno-restrict)
endif()

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC bug 54412: AVX registers are spilled with aligned moves, but the stack is aligned to 16 bytes only.
    target_compile_options(ivory_options INTERFACE -Wa,-muse-unaligned-vector-move)
    # An unoptimised unity file has more sections than an ordinary object file can hold.
    target_compile_options(ivory_options INTERFACE -Wa,-mbig-obj)
endif()

# Adds every folder under `parent` that has a CMakeLists.txt.
function(ivory_add_folders parent)
    file(GLOB lists CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${parent}/*/CMakeLists.txt")
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory("${folder}")
    endforeach()
endfunction()

# The .cpp files of the current folder and its subfolders. Left out are main.cpp, which belongs to an
# executable, *.tier.cpp, which belongs to ivory_tiered, and the subfolders that only some systems build.
function(ivory_folder_sources result)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
    list(FILTER sources EXCLUDE REGEX "^main\\.cpp$|\\.tier\\.cpp$|^(posix|windows|libedit|plain)/")
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# ivory_library(NAME [HOT] [USES folder...] [LINKS library...]) makes the current folder the target
# ivory_NAME. A HOT library is optimised in debug builds too, since every test runs it.
function(ivory_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "" "USES;LINKS")
    ivory_folder_sources(sources)
    add_library(ivory_${name} OBJECT ${sources})
    set_target_properties(ivory_${name} PROPERTIES IVORY_USES "${arg_USES}" UNITY_BUILD_BATCH_SIZE 0)
    list(TRANSFORM arg_USES PREPEND ivory_)
    target_link_libraries(ivory_${name} PUBLIC ivory_options ${arg_USES} ${arg_LINKS})
    if(arg_HOT)
        target_compile_options(ivory_${name} PRIVATE $<$<CONFIG:Debug>:${IVORY_HOT_LEVEL}>)
    endif()
endfunction()

# ivory_tiered(NAME SOURCE...) compiles each SOURCE once per tier, as part of the library NAME. The macro
# IVORY_TIER names the tier's namespace.
function(ivory_tiered name)
    foreach(tier IN LISTS IVORY_TIERS)
        set(target ivory_${name}_${tier})
        string(TOUPPER ${tier} upper)
        add_library(${target} OBJECT ${ARGN})
        add_dependencies(tiers ${target})
        set_target_properties(${target} PROPERTIES UNITY_BUILD OFF INTERPROCEDURAL_OPTIMIZATION OFF)
        target_link_libraries(${target} PRIVATE ivory_options)
        target_compile_definitions(${target} PRIVATE IVORY_TIER=${tier} IVORY_TIER_${upper})
        target_compile_options(${target} PRIVATE ${IVORY_FLAGS_${tier}} $<$<CONFIG:Debug>:${IVORY_TIER_LEVEL}>)
    endforeach()
endfunction()

# ivory_embed(SOURCE VARIABLE) gives SOURCE the path in VARIABLE as the macro VARIABLE_FILE. Only the
# assembler reads that file, so its hash tells the build, and any compiler cache, of a change.
function(ivory_embed source variable)
    file(MD5 "${${variable}}" hash)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${${variable}}")
    set_property(SOURCE ${source} PROPERTY COMPILE_DEFINITIONS ${variable}_FILE="${${variable}}"
                                                               ${variable}_HASH=${hash})
endfunction()

# ivory_executable(NAME SOURCES file... USES folder...)
function(ivory_executable name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
    add_executable(${name} ${arg_SOURCES})
    set_target_properties(${name} PROPERTIES IVORY_USES "${arg_USES}" UNITY_BUILD_BATCH_SIZE 0)
    set_property(GLOBAL APPEND PROPERTY IVORY_UNLINKED ${name})
endfunction()

# ivory_tests(NAME USES folder... [NEEDS executable...] [THREADED pattern...]) makes the current folder
# the doctest program test-NAME. Given patterns, ThreadSanitizer runs only the test cases that match one.
function(ivory_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;NEEDS;THREADED")
    ivory_folder_sources(sources)
    ivory_executable(test-${name} SOURCES ${sources} USES support ${arg_USES})
    if(arg_NEEDS)
        add_dependencies(test-${name} ${arg_NEEDS})
    endif()
    set(filter "")
    if(arg_THREADED AND IVORY_SANITIZE STREQUAL "thread")
        list(JOIN arg_THREADED "," patterns)
        set(filter "--test-case=${patterns}")
    endif()
    add_test(NAME ${name} COMMAND test-${name} ${filter})
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 \\|")
endfunction()

# The folders that `target` uses, directly or through others.
function(ivory_all_uses target result)
    get_target_property(pending ${target} IVORY_USES)
    set(found "")
    while(pending)
        list(POP_FRONT pending folder)
        if(NOT folder IN_LIST found)
            list(APPEND found ${folder})
            get_target_property(more ivory_${folder} IVORY_USES)
            list(APPEND pending ${more})
        endif()
    endwhile()
    set(${result} ${found} PARENT_SCOPE)
endfunction()

# Of the copies of an inline function, the linker keeps the first. So the plain objects go first and
# the tiers follow from the lowest, or code for a newer CPU could end up on every path.
function(ivory_link_executables)
    get_property(executables GLOBAL PROPERTY IVORY_UNLINKED)
    set_property(GLOBAL PROPERTY IVORY_UNLINKED "")
    foreach(executable IN LISTS executables)
        ivory_all_uses(${executable} folders)
        list(TRANSFORM folders PREPEND ivory_)
        target_link_libraries(${executable} PRIVATE ${folders})
        foreach(tier IN LISTS IVORY_TIERS)
            foreach(folder IN LISTS folders)
                if(TARGET ${folder}_${tier})
                    target_link_libraries(${executable} PRIVATE $<TARGET_OBJECTS:${folder}_${tier}>)
                    add_dependencies(${executable} ${folder}_${tier})
                endif()
            endforeach()
        endforeach()
    endforeach()
endfunction()
