#include "search/transposition_table.hpp"

#include <doctest/doctest.h>

#include <map>

namespace ivory::search {
namespace {

constexpr Move some_move{Square::at(4, 1), Square::at(4, 3)};

TTEntry entry_of(Move move, Depth depth, Bound bound = Bound::lower) {
    return {move, Value{-25}, Value{-310}, depth, bound, false};
}

TEST_CASE("an entry comes back whole, with a mate counted from the new root") {
    TranspositionTable table;
    table.resize(1);
    table.store(77, {some_move, Value::mated_in(9).nearer_by(4), Value{-310}, 12, Bound::upper, true});
    const TTEntry entry = table.probe(77);
    CHECK(entry.move() == some_move);
    CHECK(entry.value(2) == Value::mated_in(7));
    CHECK(entry.raw_eval() == Value{-310});
    CHECK(entry.depth() == 12);
    CHECK(entry.bound() == Bound::upper);
    CHECK(entry.tt_pv());
    CHECK_FALSE(table.probe(76));
    table.clear();
    CHECK_FALSE(table.probe(77));
}

TEST_CASE("a full bucket gives up its shallowest entry") {
    TranspositionTable table;
    table.resize(1);
    for (const int key : {5, 2, 9, 7}) table.store(key, entry_of(some_move, key));
    CHECK_FALSE(table.probe(2));
    for (const int key : {5, 9, 7}) CHECK(table.probe(key).depth() == key);
}

TEST_CASE("a deep entry outlives a shallow bound until the next search, and its move outlives both") {
    TranspositionTable table;
    table.resize(1);
    table.store(1, entry_of(some_move, 15));
    table.store(1, entry_of(Move{}, 2));
    CHECK(table.probe(1).depth() == 15);
    table.new_search();
    table.store(1, entry_of(Move{}, 2));
    CHECK(table.probe(1).depth() == 2);
    CHECK(table.probe(1).move() == some_move);
}

TEST_CASE("the transposition table agrees with a map, except for what it has evicted") {
    TranspositionTable table;
    table.resize(1);
    std::map<Key, TTEntry> reference;
    std::vector<Key> keys(60'000);
    Random random{4};
    for (Key& key : keys) key = random.next();
    for (int round = 0; round < 100'000; ++round) {
        const Key key = keys[random.below(keys.size())];
        const Value value{static_cast<int>(random.below(2000)) - 1000};
        reference[key] = {some_move,    value,         -value, static_cast<Depth>(random.below(30)),
                          Bound::exact, round % 2 == 0};
        table.store(key, reference[key]);
    }
    std::size_t kept = 0;
    std::size_t wrong = 0;
    for (const auto& [key, entry] : reference) {
        if (const TTEntry found = table.probe(key)) ++(found.bits() == entry.bits() ? kept : wrong);
    }
    CHECK(wrong == 0);
    CHECK(kept > reference.size() * 9 / 10);
    CHECK(std::abs(table.hashfull() - static_cast<int>(kept * 1000 / (3 << 15))) < 60);

    for (std::size_t part = 0; part < 7; ++part) table.clear(part, 7);
    CHECK(std::ranges::none_of(keys, [&](Key key) { return static_cast<bool>(table.probe(key)); }));
}

}  // namespace
}  // namespace ivory::search
