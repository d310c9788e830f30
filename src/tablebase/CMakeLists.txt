ivory_library(tablebase USES chess notation)

find_package(Fathom)
if(Fathom_FOUND)
    target_link_libraries(ivory_tablebase PUBLIC Fathom::Fathom)
    target_compile_definitions(ivory_tablebase PRIVATE IVORY_HAS_FATHOM)
else()
    message(STATUS "Fathom was not found, so this build will have no tablebases")
endif()
