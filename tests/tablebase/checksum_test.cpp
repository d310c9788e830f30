#include "tablebase/checksum.hpp"

#include <doctest/doctest.h>

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "notation/fen.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "tablebase/city_hash.hpp"
#include "tablebase/table_file.hpp"
#include "tablebase/tables.hpp"

namespace ivory::tablebase {
namespace {

constexpr std::chrono::hours ample_time{1};

bool to_the_end(std::uint64_t /*bytes*/) { return true; }

std::string noise(std::size_t size) {
    std::string bytes(size, '\0');
    std::uint32_t state = 1;
    for (char& byte : bytes) byte = static_cast<char>((state = state * 1664525 + 1013904223) >> 24);
    return bytes;
}

template <typename Hash>
std::string bytes_of(const Hash& hash) {
    return {reinterpret_cast<const char*>(hash.data()), sizeof hash};
}

// The values here are what the generator's own code gives.
TEST_CASE("the hash of hashes is right for tables of every size") {
    CHECK(city_hash_128(noise(32)) == Hash128{0xC77AA32C0E4B1D42, 0x1B45B75E6B924B32});
    CHECK(city_hash_128(noise(64)) == Hash128{0x67A90BB9AA375386, 0x4C76DDACC49FF1B9});
    CHECK(city_hash_128(noise(128)) == Hash128{0xA07DEDAFC151F036, 0x4463891436F4A90F});
    CHECK(city_hash_128(noise(160)) == Hash128{0x71A6374B1B4083E8, 0xBE8B9DC2B1D73B11});
    CHECK(city_hash_128(noise(256)) == Hash128{0x68552E5BDE75D7DC, 0x9F2ADD71E3F8D9D5});
    CHECK(city_hash_128(noise(896)) == Hash128{0x44D13114FFF0CBF5, 0xE6B33A1D2E05463D});
    CHECK(city_hash_128(noise(928)) == Hash128{0x310261003286CA41, 0xE6352D18F804F8F5});
}

TEST_CASE("a file of several chunks is verified on every tier, unless that is cut short") {
    const testing::ScratchFolder scratch;
    const std::filesystem::path file = scratch / "large";
    testing::write_file(file,
                        noise((32 << 20) + 64) + bytes_of(Hash128{0xD003197F33CFB37C, 0x79AB292E7992403C}));
    for (const Tier tier : testing::runnable_tiers()) CHECK(checksum_fault(file, to_the_end, tier) == "");
    CHECK_FALSE(checksum_fault(file, [](std::uint64_t bytes) { return bytes < 3 << 20; }));
    CHECK(checksum_fault(scratch / "absent", to_the_end) == "cannot be read");
}

TEST_CASE("every public table matches its checksum, and none does with one bit flipped") {
    const auto folder = testing::shared_data("syzygy");
    if (!folder) return;
    const testing::ScratchFolder scratch;
    Random random{3};
    for (const Listing::File& file : Listing{folder->string()}.smallest_first()) {
        INFO(file.path.filename().string());
        CHECK(checksum_fault(file.path, to_the_end) == "");
        std::string bytes = testing::read_file(file.path);
        char& byte = bytes[random.below(bytes.size())];
        byte = static_cast<char>(byte ^ 1 << random.below(8));
        testing::write_file(scratch / "flipped", bytes);
        CHECK(checksum_fault(scratch / "flipped", to_the_end) == "does not match its checksum");
    }
}

TEST_CASE("a table with a hole is left out by name, and the summary says what was not verified") {
    const auto folder = tables_folder();
    if (!folder) return;
    const testing::ScratchFolder scratch;
    for (const char* name : {"KRvK.rtbw", "KRvK.rtbz", "KQvK.rtbw"})
        std::filesystem::copy(*folder / name, scratch.path());
    std::string bytes = testing::read_file(*folder / "KQvKR.rtbw");
    testing::write_file(scratch / "KQvKR.rtbw", bytes.replace(8192, 4096, 4096, '\0'));
    REQUIRE(table_fault(scratch / "KQvKR.rtbw").empty());

    Syzygy tables;
    CHECK(tables.open(scratch.path().string(), ample_time) ==
          std::vector{"the tablebase file " + (scratch / "KQvKR.rtbw").string() +
                      " does not match its checksum, and is not used"});
    CHECK(tables.summary() == "found 2 WDL and 1 DTZ tables, of up to 3 men");
    CHECK_FALSE(tables.probe_wdl(notation::parse_fen("8/8/2k5/8/2r5/8/5Q2/6K1 b")));

    CHECK(tables.open(folder->string(), {}).empty());
    CHECK(tables.summary().starts_with(
        "found 35 WDL and 35 DTZ tables, of up to 4 men; there was no time to verify 70"));
}

TEST_CASE("a DTZ table with wide maps is read rightly, or not at all") {
    const auto folder = tables_folder();
    if (!folder) return;
    const testing::ScratchFolder scratch;
    std::filesystem::copy(*folder / "KRvK.rtbw", scratch.path());
    CHECK_FALSE(has_wide_maps(*folder / "KRvK.rtbz"));

    // One part, for Black to move, with a constant value. Its four wide maps have one entry each: the second
    // says that a loss takes 7 moves, and an old Fathom reads the third.
    std::string bytes = testing::read_file(*folder / "KRvK.rtbz").substr(0, 10) + '\x93' + '\0';
    for (const char entry : {'\1', '\7', '\20', '\30'}) bytes += {'\1', '\0', entry, '\0'};
    bytes.resize(64);
    bytes += bytes_of(city_hash_128(bytes_of(baseline::city_hash_256(bytes))));
    testing::write_file(scratch / "KRvK.rtbz", bytes);
    CHECK(has_wide_maps(scratch / "KRvK.rtbz"));

    Syzygy tables;
    CHECK(tables.open(scratch.path().string()).empty());
    const bool is_distrusted = tables.summary().find("the wide DTZ tables are not used") != std::string::npos;
    for (const char* fen : {"8/8/3k4/8/8/8/8/KR6 b", "kr6/8/8/8/8/3K4/8/8 w"}) {
        const Position position = notation::parse_fen(fen);
        CHECK(tables.probe_wdl(position) == Wdl::loss);
        CHECK(tables.probe_dtz(position) == (is_distrusted ? std::nullopt : std::optional{-15}));
    }
}

}  // namespace
}  // namespace ivory::tablebase
