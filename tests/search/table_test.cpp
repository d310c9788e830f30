#include "search/table.hpp"

#include <doctest/doctest.h>

namespace ivory::search {
namespace {

constexpr Move some_move{Square::at(4, 1), Square::at(4, 3)};

Entry entry_of(Move move, Depth depth, Bound bound = Bound::lower) {
    return {move, Value{-25}, Value{-310}, depth, bound, false};
}

TEST_CASE("an entry comes back whole, with a mate counted from the new root") {
    Table table;
    table.resize(1);
    table.store(77, {some_move, Value::mated_in(9).nearer_by(4), Value{-310}, 12, Bound::upper, true});
    const Entry entry = table.find(77);
    CHECK(entry.move() == some_move);
    CHECK(entry.score(2) == Value::mated_in(7));
    CHECK(entry.evaluation() == Value{-310});
    CHECK(entry.depth() == 12);
    CHECK(entry.bound() == Bound::upper);
    CHECK(entry.was_principal());
    CHECK_FALSE(table.find(76));
    table.clear();
    CHECK_FALSE(table.find(77));
}

TEST_CASE("a full bucket gives up its shallowest entry") {
    Table table;
    table.resize(1);
    for (const int key : {5, 2, 9, 7}) table.store(key, entry_of(some_move, key));
    CHECK_FALSE(table.find(2));
    for (const int key : {5, 9, 7}) CHECK(table.find(key).depth() == key);
}

TEST_CASE("a deep entry outlives a shallow bound until the next search, and its move outlives both") {
    Table table;
    table.resize(1);
    table.store(1, entry_of(some_move, 15));
    table.store(1, entry_of(Move{}, 2));
    CHECK(table.find(1).depth() == 15);
    table.start_search();
    table.store(1, entry_of(Move{}, 2));
    CHECK(table.find(1).depth() == 2);
    CHECK(table.find(1).move() == some_move);
}

}  // namespace
}  // namespace ivory::search
