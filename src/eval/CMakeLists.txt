set(IVORY_NETWORK "${CMAKE_CURRENT_SOURCE_DIR}/default.nnue" CACHE FILEPATH "The network to embed")

ivory_library(eval HOT USES chess)
ivory_embed(embedded.cpp IVORY_NETWORK)
