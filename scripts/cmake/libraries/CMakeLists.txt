# Builds static libraries from Debian's sources, where Debian's binaries do not fit: for another system, or for
# libc++. LIBRARIES lists the folders under SOURCES to build. See build_libraries in scripts/lib/libraries.sh.
cmake_minimum_required(VERSION 3.25)
project(IvoryLibraries LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_POLICY_VERSION_MINIMUM 3.5)

if(fmt IN_LIST LIBRARIES)
    set(FMT_INSTALL ON CACHE BOOL "")
    add_subdirectory("${SOURCES}/fmt" fmt)
endif()

if(pugixml IN_LIST LIBRARIES)
    add_subdirectory("${SOURCES}/pugixml" pugixml)
endif()

if(utf8proc IN_LIST LIBRARIES)
    add_library(utf8proc STATIC "${SOURCES}/utf8proc/utf8proc.c")
    target_compile_definitions(utf8proc PRIVATE UTF8PROC_STATIC)
    install(FILES "${SOURCES}/utf8proc/utf8proc.h" TYPE INCLUDE)
    install(TARGETS utf8proc)
endif()

if(fathom IN_LIST LIBRARIES)
    # As Debian builds it: the engine locks a table's first use itself, and must run on any CPU.
    add_library(fathom STATIC "${SOURCES}/fathom/src/tbprobe.c")
    target_include_directories(fathom PRIVATE "${SOURCES}/fathom/src")
    target_compile_definitions(fathom PRIVATE TB_NO_THREADS TB_NO_HW_POP_COUNT)
    install(FILES "${SOURCES}/fathom/src/tbprobe.h" "${SOURCES}/fathom/src/tbconfig.h" TYPE INCLUDE)
    install(TARGETS fathom)
endif()

if(libiconv IN_LIST LIBRARIES)
    # Windows has no iconv, and glibc's loads its tables at run time, which a static program cannot rely on.
    # This copy's header declares the input const, unlike POSIX.
    file(READ "${SOURCES}/libiconv/support/iconv.h" header)
    string(REPLACE "const char* * inbuf" "char* * inbuf" header "${header}")
    file(CONFIGURE OUTPUT iconv/iconv.h CONTENT "@header@" @ONLY)
    add_library(iconv STATIC "${SOURCES}/libiconv/deps/libiconv/lib/iconv.c"
                             "${SOURCES}/libiconv/support/localcharset.c")
    target_include_directories(iconv PRIVATE "${PROJECT_BINARY_DIR}/iconv" "${SOURCES}/libiconv/support")
    target_compile_definitions(iconv PRIVATE ICONV_CONST= ENABLE_EXTRA=1)
    target_compile_options(iconv PRIVATE -w)
    install(FILES "${PROJECT_BINARY_DIR}/iconv/iconv.h" TYPE INCLUDE)
    install(TARGETS iconv)
endif()

if(boost IN_LIST LIBRARIES)
    file(GLOB sources "${SOURCES}/boost/libs/program_options/src/*.cpp")
    add_library(boost_program_options STATIC ${sources})
    target_include_directories(boost_program_options SYSTEM PRIVATE "${CMAKE_INSTALL_PREFIX}/include")
    target_compile_definitions(boost_program_options PRIVATE BOOST_BIND_GLOBAL_PLACEHOLDERS)
    set_target_properties(boost_program_options PROPERTIES EXPORT_NAME program_options UNITY_BUILD ON
                                                           UNITY_BUILD_BATCH_SIZE 0)
    install(TARGETS boost_program_options EXPORT BoostConfig INCLUDES DESTINATION include)
    install(EXPORT BoostConfig NAMESPACE Boost:: DESTINATION lib/cmake/Boost)
endif()
