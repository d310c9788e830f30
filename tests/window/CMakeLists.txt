if(NOT TARGET engine-window)
    return()
endif()

ivory_tests(window USES notation window NEEDS engine engine-window)
target_compile_definitions(test-window PRIVATE IVORY_ENGINE="$<TARGET_FILE:engine>")
