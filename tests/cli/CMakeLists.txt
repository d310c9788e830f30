ivory_tests(cli USES eval notation tablebase NEEDS engine)
target_compile_definitions(test-cli PRIVATE IVORY_ENGINE="$<TARGET_FILE:engine>")
