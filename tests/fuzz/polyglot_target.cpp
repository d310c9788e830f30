#include <algorithm>
#include <functional>
#include <string>

#include "chess/rules.hpp"
#include "formats/polyglot/book.hpp"
#include "fuzz/checks.hpp"
#include "fuzz/targets.hpp"
#include "notation/fen.hpp"
#include "support/files.hpp"

namespace ivory::fuzz {
namespace {

constexpr std::size_t book_entry_bytes = 16;

/// Between them they have every special move.
const std::array<Game, 4>& book_subjects() {
    static const std::array games{Game{},
                                  Game{notation::parse_fen("r3k2r/1P4P1/8/2pP4/8/8/8/R3K2R w KQkq c6")},
                                  Game{notation::parse_fen("1r1k2r1/8/8/8/8/8/p7/1R3KR1 b GBgb -")},
                                  Game{notation::parse_fen("7k/5Q2/8/8/8/8/8/K7 b")}};
    return games;
}

std::string stored_key(const Game& game) {
    std::string bytes;
    for (int shift = 56; shift >= 0; shift -= 8)
        bytes += static_cast<char>(formats::polyglot_key(game) >> shift);
    return bytes;
}

/// No mutation would hit on a key, so an entry's first byte picks a subject, and then the entries are sorted.
std::string aimed_at_subjects(std::string_view input) {
    std::vector<std::string> entries;
    for (; input.size() >= book_entry_bytes; input.remove_prefix(book_entry_bytes)) {
        const Game& subject = book_subjects()[static_cast<unsigned char>(input[0]) % book_subjects().size()];
        entries.push_back(stored_key(subject).append(input.substr(8, 8)));
    }
    std::ranges::sort(entries);
    std::string book;
    for (const std::string& entry : entries) book += entry;
    return book;
}

/// False if the book is refused.
bool consult_book(std::string_view bytes) {
    static const testing::ScratchFolder folder;
    // Truncating a file makes some file systems write it out.
    std::filesystem::remove(folder / "book.bin");
    testing::write_file(folder / "book.bin", bytes);
    const auto book = accepted([] { return formats::Book{folder / "book.bin"}; });
    if (!book) return false;
    Random random{bytes.size()};
    for (const Game& game : book_subjects()) {
        const std::vector<formats::BookEntry> entries = book->entries(game);
        for (const formats::BookEntry& entry : entries)
            require(is_legal(game.position(), entry.move) && entry.weight > 0,
                    "a book move is legal, and has weight");
        require(std::ranges::is_sorted(entries, std::greater{}, &formats::BookEntry::weight),
                "the heaviest move is first");
        require(entries.empty() || holds(bytes, stored_key(game)), "a book has moves only for its own keys");
        const Move choice = book->choose(game, random);
        require(
            entries.empty() ? !choice : std::ranges::count(entries, choice, &formats::BookEntry::move) > 0,
            "a book chooses one of its moves");
    }
    return true;
}

}  // namespace

void try_polyglot(std::string_view input) {
    consult_book(input);
    require(consult_book(aimed_at_subjects(input)) || input.size() < book_entry_bytes,
            "a sorted book is taken");
}

}  // namespace ivory::fuzz
