ivory_tests(console USES console NEEDS engine)
target_compile_definitions(test-console PRIVATE IVORY_ENGINE="$<TARGET_FILE:engine>")

find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
add_test(NAME console-terminal COMMAND Python3::Interpreter -B -m unittest discover "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(console-terminal PROPERTIES ENVIRONMENT "IVORY_ENGINE=$<TARGET_FILE:engine>")
