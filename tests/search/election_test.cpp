#include "search/election.hpp"

#include <doctest/doctest.h>

namespace ivory::search {
namespace {

Line line_on(int file, Value score, int depth) {
    return {{}, Bound::exact, depth, depth, {Move{Square::at(file, 1), Square::at(file, 2)}}, score};
}

TEST_CASE("two threads outvote one, a mate outvotes them, and a thread that never began has no say") {
    std::vector lines{line_on(0, Value{32}, 12), line_on(1, Value{30}, 11), line_on(1, Value{30}, 11)};
    CHECK(elect(lines) == 1);
    lines.push_back(line_on(2, Value{900}, 0));
    CHECK(elect(lines) == 1);
    lines.push_back(line_on(3, Value::mate_in(9), 6));
    CHECK(elect(lines) == 4);
}

}  // namespace
}  // namespace ivory::search
