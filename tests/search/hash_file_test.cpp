#include "search/hash_file.hpp"

#include <doctest/doctest.h>

#include <string>
#include <utility>
#include <vector>

#include "platform/error.hpp"
#include "platform/random.hpp"
#include "search/searcher.hpp"
#include "search/transposition_table.hpp"
#include "support/files.hpp"

namespace ivory::search {
namespace {

constexpr std::uint64_t some_network = 0xABC;

/// Fills the table, and gives the keys that it still holds.
std::vector<Key> fill_table(TranspositionTable& tt, int count) {
    Random random{7};
    std::vector<Key> keys;
    for (int number = 0; number < count; ++number) {
        keys.push_back(random.next());
        tt.store(keys.back(),
                 {Move{}, Value{number % 999}, Value{5}, number % 100 == 0 ? 40 : 3, Bound::lower, false});
    }
    std::erase_if(keys, [&](Key key) { return !tt.probe(key); });
    return keys;
}

TEST_CASE("a saved table comes back whole, and into a smaller one with its deepest entries") {
    const testing::ScratchFolder folder;
    TranspositionTable saved;
    saved.resize(2);
    saved.new_search(Score{-20});
    const std::vector<Key> keys = fill_table(saved, 60'000);
    save_hash_file(folder / "hash", saved, some_network);

    for (const int megabytes : {1, 2, 3, 4}) {
        CAPTURE(megabytes);
        TranspositionTable loaded;
        loaded.resize(megabytes);
        CHECK(load_hash_file(folder / "hash", loaded, some_network) == 2);
        CHECK(loaded.white_contempt() == Score{-20});
        CHECK(loaded.generation() == saved.generation());
        const bool keeps_all = megabytes % 2 == 0;
        int lost = 0;
        for (const Key key : keys) {
            const TTEntry entry = saved.probe(key);
            if ((keeps_all || entry.depth() == 40) && loaded.probe(key).bits() != entry.bits()) ++lost;
        }
        CHECK(lost == 0);
    }
}

TEST_CASE("a bad hash file is refused with its cause, and the table stays") {
    const testing::ScratchFolder folder;
    TranspositionTable tt;
    tt.resize(1);
    save_hash_file(folder / "empty", tt, some_network);
    const std::string good = testing::read_file(folder / "empty");
    fill_table(tt, 1000);
    const std::string before{tt.bytes()};

    const auto flipped = [&](std::size_t place) {
        std::string bytes = good;
        bytes[place] ^= 2;
        return bytes;
    };
    for (const auto& [bytes, cause] : {std::pair{std::string{}, "it is empty"},
                                       {"[Event \"?\"]", "not an Ivory hash file"},
                                       {good.substr(0, 20), "cut short"},
                                       {good.substr(0, good.size() - 1), "cut short"},
                                       {good + '\n', "longer"},
                                       {flipped(8), "version 3"},
                                       {flipped(15), "cut short"},
                                       {flipped(16), "damaged"},
                                       {flipped(good.size() / 2), "damaged"}}) {
        testing::write_file(folder / "bad", bytes);
        CHECK_THROWS_WITH_AS(load_hash_file(folder / "bad", tt, some_network), doctest::Contains(cause),
                             Error);
    }
    CHECK_THROWS_WITH_AS(load_hash_file(folder / "empty", tt, 0xDEF), doctest::Contains("0000000000000abc"),
                         Error);
    CHECK_THROWS_WITH_AS(load_hash_file(folder / "none", tt, some_network), doctest::Contains("no such file"),
                         Error);
    CHECK((tt.bytes() == before));
}

TEST_CASE("saving replaces no other kind of file, and nothing with an empty hash") {
    const testing::ScratchFolder folder;
    Searcher searcher{best_tier()};
    searcher.resize_hash(1);
    CHECK_THROWS_WITH_AS(searcher.save_hash(folder / "hash"), doctest::Contains("empty"), Error);
    Limits limits;
    limits.depth = 2;
    searcher.search(Game{}, limits);
    testing::write_file(folder / "games.pgn", "1. e4 *");
    CHECK_THROWS_WITH_AS(searcher.save_hash(folder / "games.pgn"), doctest::Contains("no hash file"), Error);
    CHECK(testing::read_file(folder / "games.pgn") == "1. e4 *");
}

TEST_CASE("an analysis goes on from a loaded hash, also after a new game has been announced") {
    const testing::ScratchFolder folder;
    Limits limits;
    limits.depth = 12;
    Searcher today{best_tier()};
    today.resize_hash(2);
    const Report first = today.search(Game{}, limits);
    today.save_hash(folder / "hash");

    Searcher tomorrow{best_tier()};
    tomorrow.resize_hash(2);
    tomorrow.load_hash(folder / "hash");
    tomorrow.new_game();
    const Position next = Position{}.after(first.best_move());
    CHECK(tomorrow.tt_entry(next).depth() >= 8);
    limits.depth = 9;
    const std::uint64_t resumed = tomorrow.search(Game{}, limits).nodes;
    tomorrow.new_game();
    CHECK_FALSE(tomorrow.tt_entry(next));
    CHECK(resumed < tomorrow.search(Game{}, limits).nodes);
}

}  // namespace
}  // namespace ivory::search
