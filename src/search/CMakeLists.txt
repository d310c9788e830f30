ivory_library(search HOT USES eval tablebase)
# The core is vectorised by hand. GCC's own attempts merge small stores into loads that stall.
ivory_tiered(search search_core.tier.cpp mate/prover.tier.cpp)
foreach(tier IN LISTS IVORY_TIERS)
    target_compile_options(ivory_search_${tier} PRIVATE -fno-tree-vectorize -fno-tree-slp-vectorize)
endforeach()
