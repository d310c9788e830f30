ivory_library(uci USES tools player formats notation)
target_compile_definitions(ivory_uci PRIVATE IVORY_VERSION="${PROJECT_VERSION}")
