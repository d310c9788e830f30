find_package(Iconv REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
ivory_library(notation USES chess LINKS Iconv::Iconv "${UTF8PROC_LIBRARY}")
target_include_directories(ivory_notation SYSTEM PRIVATE "${UTF8PROC_INCLUDE_DIR}")
if(WIN32)
    # Without it, the header asks for a DLL.
    target_compile_definitions(ivory_notation PRIVATE UTF8PROC_STATIC)
endif()
