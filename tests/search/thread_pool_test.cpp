#include "search/thread_pool.hpp"

#include <doctest/doctest.h>

#include "search/searcher.hpp"

namespace ivory::search {
namespace {

Line line_on(int file, Value score, int depth) {
    return {{}, Bound::exact, depth, depth, {Move{Square::at(file, 1), Square::at(file, 2)}}, score};
}

TEST_CASE("two threads outvote one, a mate outvotes them, and a thread that never began has no say") {
    std::vector lines{line_on(0, Value{32}, 12), line_on(1, Value{30}, 11), line_on(1, Value{30}, 11)};
    CHECK(best_thread(lines) == 1);
    lines.push_back(line_on(2, Value{900}, 0));
    CHECK(best_thread(lines) == 1);
    lines.push_back(line_on(3, Value::mate_in(9), 6));
    CHECK(best_thread(lines) == 4);
}

TEST_CASE("threads clear the whole hash between them, and the pool can grow and shrink") {
    Searcher searcher{best_tier()};
    Limits limits;
    limits.depth = 8;
    const std::uint64_t fresh = searcher.search(Game{}, limits).nodes;
    for (const int threads : {3, 2, 5}) {
        searcher.set_threads(threads);
        CHECK(searcher.search(Game{}, limits).missing_threads == 0);
        searcher.clear();
        searcher.set_threads(1);
        CHECK(searcher.search(Game{}, limits).nodes == fresh);
    }
}

}  // namespace
}  // namespace ivory::search
