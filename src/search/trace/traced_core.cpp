// The core once more, for any CPU and with its hooks switched on. Every tier searches the same tree, so this
// one shows what any of them does.

#define IVORY_TIER traced
#define IVORY_TRACED

#include "search/search_core.tier.cpp"
