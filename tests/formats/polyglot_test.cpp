#include "formats/polyglot/book.hpp"

#include <doctest/doctest.h>

#include "formats/spellings.hpp"
#include "notation/fen.hpp"
#include "notation/letters.hpp"
#include "notation/uci_move.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ivory::formats {
namespace {

std::string book_entry(std::uint64_t key, std::string_view squares, int weight, int promotion = 0) {
    const int move = promotion << 12 | notation::square_from_name(squares.substr(0, 2)).index() << 6 |
                     notation::square_from_name(squares.substr(2)).index();
    std::string bytes;
    for (int shift = 56; shift >= 0; shift -= 8) bytes += static_cast<char>(key >> shift);
    for (const int field : {move, weight, 0, 0})
        bytes += {static_cast<char>(field >> 8), static_cast<char>(field)};
    return bytes;
}

std::string listing(const std::vector<BookEntry>& entries) {
    std::string text;
    for (const BookEntry& entry : entries)
        text += notation::to_uci(entry.move) + std::to_string(entry.weight);
    return text;
}

TEST_CASE("Polyglot keys are those that python-chess computes") {
    const auto key = [](std::string_view moves) { return polyglot_key(testing::game_of(moves)); };
    CHECK(key("") == 0x463B96181691FC9C);
    CHECK(key("e2e4") == 0x823C9B50FD114196);
    CHECK(key("e2e4 d7d5 e4e5 f7f5") == 0x22A48B5A8E47FF78);
    CHECK(key("e2e4 d7d5 e4e5 f7f5 e1e2") == 0x652A607CA3F242C1);
    CHECK(key("a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3") == 0x5C3F9B829B279560);
    const Position pinned_pawn = notation::parse_fen("7k/3p4/8/K3P2r/8/8/8/8 b - -");
    CHECK(polyglot_key(testing::game_of("d7d5", pinned_pawn)) == 0xCCFDCC7C6D1AC29C);
}

TEST_CASE("a FEN whose en passant capturer is pinned is found, but a legal capture is never assumed") {
    const testing::ScratchFolder folder;
    const auto entries_in = [&](std::string_view before, std::string_view after) {
        const Game played = testing::game_of("d7d5", notation::parse_fen(before));
        testing::write_file(folder / "a.bin", book_entry(polyglot_key(played), "a5a6", 1));
        return listing(Book{folder / "a.bin"}.entries(Game{notation::parse_fen(after)}));
    };
    CHECK(entries_in("7k/3p4/8/K3P2r/8/8/8/8 b", "7k/8/8/K2pP2r/8/8/8/8 w - d6") == "a5a61");
    CHECK(entries_in("7k/3p4/8/K3P3/8/8/8/8 b", "7k/8/8/K2pP3/8/8/8/8 w - d6") == "a5a61");
    CHECK(entries_in("7k/3p4/8/K3P3/8/8/8/8 b", "7k/8/8/K2pP3/8/8/8/8 w - -").empty());
}

TEST_CASE("a book gives its legal moves, and chooses among them by weight") {
    const testing::ScratchFolder folder;
    const Game game{notation::parse_fen("4k3/P7/8/8/8/8/8/R3K2R w KQ -")};
    const std::uint64_t key = polyglot_key(game);
    testing::write_file(folder / "a.bin", book_entry(key - 1, "h1h2", 9) + book_entry(key, "a7a8", 100, 1) +
                                              book_entry(key, "e1h1", 600) + book_entry(key, "e1c1", 300) +
                                              book_entry(key, "e1e3", 9) + book_entry(key, "h1h3", 0) +
                                              book_entry(key + 1, "h1h4", 9));
    const Book book{folder / "a.bin"};
    CHECK(listing(book.entries(game)) == "e1g1600e1c1300a7a8n100");

    Random random{1};
    int promotions = 0;
    for (int round = 0; round < 500; ++round) promotions += book.choose(game, random).is_promotion() ? 1 : 0;
    CHECK((promotions > 30 && promotions < 70));
    CHECK(!book.choose(Game{}, random));
    std::filesystem::remove(folder / "a.bin");
    CHECK(book.entries(game).empty());
}

TEST_CASE("only so many entries are read for one position") {
    const testing::ScratchFolder folder;
    std::string bytes;
    for (std::uint64_t count = 0; count <= Book::most_entries_a_position; ++count)
        bytes += book_entry(polyglot_key(Game{}), "e2e4", 1);
    testing::write_file(folder / "a.bin", bytes);
    CHECK(Book{folder / "a.bin"}.entries(Game{}).size() == Book::most_entries_a_position);
}

TEST_CASE("a file that is not a book is refused") {
    const testing::ScratchFolder folder;
    const auto refusal = [&](const std::string& bytes) {
        testing::write_file(folder / "a.bin", bytes);
        return testing::refusal_of([&] { return Book{folder / "a.bin"}; });
    };
    CHECK(refusal("").ends_with("it is empty"));
    CHECK(refusal("1. e4 e5").ends_with("its size is not a multiple of 16 bytes"));
    CHECK(refusal(book_entry(2, "e2e4", 1) + book_entry(1, "e2e4", 1))
              .ends_with("its entries are out of order"));
    CHECK_THROWS_AS(Book{folder / "missing.bin"}, Error);
}

TEST_CASE("random walks through a public book meet the keys, moves and weights that python-chess does") {
    const auto file = testing::shared_data("books/performance.bin");
    if (!file) return;
    const Book book{*file};
    Random random{5};
    int positions = 0;
    std::uint64_t digest = 0;
    for (int walk = 0; walk < 100; ++walk) {
        for (Game game; game.moves().size() < 60;) {
            const std::vector<BookEntry> entries = book.entries(game);
            ++positions;
            digest = digest * 31 + polyglot_key(game);
            for (const char letter : listing(entries)) digest = digest * 31 + letter;
            if (entries.empty()) break;
            game.play(entries[random.below(entries.size())].move);
        }
    }
    // From the same walks made with python-chess 1.11.
    CHECK(positions == 1452);
    CHECK(digest == 0xB2CBEA9078631497);
}

}  // namespace
}  // namespace ivory::formats
