set(IVORY_HUMAN_MODEL "${CMAKE_CURRENT_SOURCE_DIR}/default.human" CACHE FILEPATH "The human model to embed")

ivory_library(human HOT USES eval)
ivory_tiered(human core.tier.cpp)
ivory_embed(embedded.cpp IVORY_HUMAN_MODEL)
