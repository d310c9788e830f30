find_package(rapidcheck QUIET)
if(NOT rapidcheck_FOUND)
    add_custom_target(test-properties)
    add_test(NAME properties COMMAND "${CMAKE_COMMAND}" -E echo "SKIPPED: the property tests, without RapidCheck")
    return()
endif()

ivory_tests(properties USES tier_probe formats)
target_link_libraries(test-properties PRIVATE rapidcheck)
