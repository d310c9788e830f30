option(IVORY_WINDOW "Build the window, if Qt 6 is found" ON)
if(NOT IVORY_WINDOW)
    return()
endif()

find_package(Qt6 QUIET COMPONENTS Widgets GLOBAL)
if(NOT Qt6Widgets_FOUND)
    message(STATUS "Qt 6 was not found, so there will be no window")
    return()
endif()

ivory_library(window USES session LINKS Qt6::Widgets)
# Qt would otherwise take the names "signals" and "slots" for macros.
target_compile_definitions(ivory_window PUBLIC QT_NO_KEYWORDS)
ivory_executable(engine-window SOURCES main.cpp USES window console flags)
