ivory_library(search HOT USES eval tablebase)
# The core is vectorised by hand. GCC's own attempts merge small stores into loads that stall.
ivory_tiered(search search_core.tier.cpp mate/prover.tier.cpp)
foreach(tier IN LISTS IVORY_TIERS)
    target_compile_options(ivory_search_${tier} PRIVATE -fno-tree-vectorize -fno-tree-slp-vectorize)
endforeach()
# The traced core is built like the baseline tier, since the linker may keep its copy of an inline function.
set_source_files_properties(trace/traced_core.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "-fno-lto;-fno-tree-vectorize;-fno-tree-slp-vectorize")
