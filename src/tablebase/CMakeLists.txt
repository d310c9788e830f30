ivory_library(tablebase HOT USES chess notation)
ivory_tiered(tablebase city_hash.tier.cpp)

find_package(Fathom)
if(Fathom_FOUND)
    target_link_libraries(ivory_tablebase PUBLIC Fathom::Fathom)
    target_compile_definitions(ivory_tablebase PRIVATE IVORY_HAS_FATHOM
                               IVORY_FATHOM_READS_WIDE_DTZ=$<BOOL:${Fathom_READS_WIDE_DTZ}>)
else()
    message(STATUS "Fathom was not found, so this build will have no tablebases")
endif()
