find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

add_custom_target(test-manual)
add_dependencies(test-manual engine engine-train)
if(NOT IVORY_SANITIZE)
    add_test(NAME manual COMMAND Python3::Interpreter -B "${PROJECT_SOURCE_DIR}/scripts/check-manual"
                                 "${PROJECT_SOURCE_DIR}" "$<TARGET_FILE_DIR:engine>")
endif()
