#include "train/fit/shuffler.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "support/files.hpp"

namespace ivory::train {
namespace {

/// Three shards of games of ten records. The scores number the records.
struct NumberedShards {
    static constexpr int size = 9000;
    static constexpr std::size_t two_blocks = 2 * Block::capacity * sizeof(Record);

    testing::ScratchFolder folder;
    std::vector<Shard> shards;

    NumberedShards() {
        std::vector<Record> records(size, Record::of(Position{}, 0, 0));
        for (int number = 0; number < size; ++number) {
            const int game = 1 + number / 10;
            records[number].score = static_cast<std::int16_t>(number);
            records[number].spare = {static_cast<std::uint8_t>(game), static_cast<std::uint8_t>(game >> 8),
                                     0};
        }
        write_shard(folder / "a.bin", std::span{records}.first(5000));
        write_shard(folder / "b.bin", std::span{records}.subspan(5000, 3990));
        write_shard(folder / "c.bin", std::span{records}.last(10));
        testing::write_file(folder / "._a.bin", "a note left by macOS");
        shards = find_shards(std::array{folder.path(), folder / "b.bin"});
    }
};

std::vector<Record> dealt(Shuffler& shuffler, std::size_t count) {
    std::vector<Record> records(count);
    shuffler.deal(records);
    return records;
}

TEST_CASE_FIXTURE(NumberedShards, "an epoch deals each record once, in a new order, whatever the memory") {
    const HoldOut hold_out{9};
    const std::vector<Record> held_out = held_out_records(shards, hold_out, size);
    CHECK(held_out.size() == 1000);

    for (const std::size_t memory : {two_blocks, 100 * two_blocks}) {
        Shuffler shuffler{shards, hold_out, memory, 1, {}};
        const std::vector<Record> first = dealt(shuffler, 8000);
        const std::vector<Record> second = dealt(shuffler, 8000);
        CHECK(first != second);

        std::vector<int> visits(size);
        for (const Record& record : held_out) visits[record.score] += 2;
        int neighbours = 0;
        for (std::size_t place = 0; place < first.size(); ++place) {
            ++visits[first[place].score];
            ++visits[second[place].score];
            if (place > 0 && first[place].game_tag() == first[place - 1].game_tag()) ++neighbours;
        }
        CHECK(std::count(visits.begin(), visits.end(), 2) == size);
        CHECK(neighbours < 100);
    }
}

TEST_CASE_FIXTURE(NumberedShards, "a shuffler goes on from another's place") {
    for (const std::size_t memory : {two_blocks, 100 * two_blocks}) {
        Shuffler original{shards, {}, memory, 1, {}};
        dealt(original, size + 1234);
        Shuffler resumed{shards, {}, memory, 1, original.place()};
        CHECK(dealt(resumed, 5000) == dealt(original, 5000));
    }
}

TEST_CASE_FIXTURE(NumberedShards, "holding out every game is refused") {
    Shuffler shuffler{shards, HoldOut{1}, two_blocks, 1, {}};
    CHECK_THROWS_WITH(dealt(shuffler, 1), doctest::Contains("every game is held out"));
}

}  // namespace
}  // namespace ivory::train
