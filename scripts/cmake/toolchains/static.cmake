# A program that needs nothing beside it, linked against the libraries under CMAKE_FIND_ROOT_PATH alone.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(Iconv_IS_BUILT_IN OFF)
# lld cannot replace the linker of every cross-compiler.
set(IVORY_HAS_LLD OFF)
