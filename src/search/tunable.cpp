#include "search/tunable.hpp"

#include <algorithm>

namespace ivory::search {
namespace {

std::vector<Tunable>& registry() {
    static std::vector<Tunable> entries;
    return entries;
}

}  // namespace

std::span<const Tunable> tunables() { return registry(); }

bool register_tunable(const char* name, int& variable, int min, int max) {
    auto entry = std::ranges::find(registry(), std::string_view{name}, &Tunable::name);
    if (entry == registry().end()) entry = registry().insert(entry, {name, variable, min, max, {}});
    entry->copies.push_back(&variable);
    return true;
}

}  // namespace ivory::search
