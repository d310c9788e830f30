#include "train/data/record.hpp"

#include <doctest/doctest.h>

#include "notation/fen.hpp"

namespace ivory::train {
namespace {

Record sparse_record() {
    return Record::of(notation::parse_fen("6k1/5p2/8/8/8/8/1N6/R3K3 b - -"), -300, 0x030201);
}

TEST_CASE("a record has bulletformat's bytes") {
    Record record = sparse_record();
    record.outcome = Wdl::win;
    // Turned for Black: its king g1 and pawn f2; the opponent's knight b7, rook a8 and king e8.
    constexpr std::array<std::uint8_t, 32> expected{0x40, 0x20, 0, 0, 0, 0, 0x02, 0x11, 0x05, 0xB9, 0x0D, 0,
                                                    0,    0,    0, 0, 0, 0, 0,    0,    0,    0,    0,    0,
                                                    0xD4, 0xFE, 2, 6, 4, 1, 2,    3};
    CHECK(std::bit_cast<std::array<std::uint8_t, 32>>(record) == expected);
    CHECK(record.game_tag() == 0x030201);
}

TEST_CASE("a record is the same with the colours swapped") {
    CHECK(sparse_record() ==
          Record::of(notation::parse_fen("r3k3/1n6/8/8/8/8/5P2/6K1 w - -"), -300, 0x030201));
}

TEST_CASE("a mate's score is clamped") {
    CHECK(Record::of(Position{}, -32'000, 1).score == -Record::largest_score);
}

TEST_CASE("records that would mislead the trainer are unsound") {
    const auto is_sound_after = [](auto damage) {
        Record record = sparse_record();
        damage(record);
        return record.is_sound();
    };
    CHECK(is_sound_after([](Record&) {}));
    CHECK(Record::of(Position{}, 0, 1).is_sound());
    CHECK_FALSE(is_sound_after([](Record& record) { record = {}; }));
    CHECK_FALSE(is_sound_after([](Record& record) { record.occupied = ~std::uint64_t{0}; }));
    CHECK_FALSE(is_sound_after([](Record& record) { record.pieces[1] = 0xB6; }));
    CHECK_FALSE(is_sound_after([](Record& record) { record.outcome = Wdl{3}; }));
    CHECK_FALSE(is_sound_after([](Record& record) { record.king = 13; }));
    CHECK_FALSE(is_sound_after([](Record& record) { record.opponent_king = 200; }));
}

}  // namespace
}  // namespace ivory::train
