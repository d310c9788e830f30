#include "formats/collection.hpp"

#include <doctest/doctest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <set>
#include <thread>

#include "formats/full_disk.hpp"
#include "formats/pgn_helpers.hpp"
#include "notation/encoding.hpp"
#include "notation/words.hpp"
#include "support/files.hpp"

namespace ivory::formats {
namespace {

struct OnDisk {
    testing::ScratchFolder folder;
    std::filesystem::path file = folder / "games.pgn";
    Collection collection{file};

    void write(const std::string& bytes) const { testing::write_file(file, bytes); }
    std::string bytes() const { return testing::read_file(file); }
    std::string refusal(const GameTree& game) const {
        return testing::refusal_of([&] { collection.save(game); });
    }
};

std::string game_text(const GameTree& game) { return std::string{notation::trimmed(to_pgn(game))}; }

TEST_CASE_FIXTURE(OnDisk, "games are added to a collection, and replaced in their places") {
    collection.list([](const GameSummary&) -> bool { throw Error("there is no game yet"); });
    const GameTree first = first_game("1. e4");
    const GameTree second = first_game("1. d4");
    const SavedGame added = collection.save(first);
    CHECK(collection.save(second).bookmark.number == 2);
    CHECK((!added.replaced && !added.changed_on_disk));
    CHECK(collection.load(1).bookmark == added.bookmark);

    const GameTree longer = first_game("1. e4 e5 {A long comment.} 1-0");
    const SavedGame again = collection.save(longer, added.bookmark);
    CHECK((again.replaced && again.bookmark.number == 1));
    CHECK(bytes() == to_pgn(longer) + to_pgn(second));

    std::vector<Bookmark> bookmarks;
    CHECK(collection
              .load_each([&](const LoadedGame& game) { return bookmarks.push_back(*game.bookmark), true; })
              .empty());
    const std::vector<GameToSave> games{{second, bookmarks.at(0)}, {longer}, {first, bookmarks.at(1)}};
    CHECK(collection.save_all(games).at(1).bookmark.number == 3);
    CHECK(bytes() == to_pgn(second) + to_pgn(first) + to_pgn(longer));
}

TEST_CASE_FIXTURE(OnDisk, "a save keeps every other byte, and the file's encoding and line ends") {
    const GameTree game = first_game("[White \"Réti\"] 1. c4 {très\nbien}");
    const auto in_file = [](const std::string& text, const std::string& encoding, const std::string& ending) {
        const std::string mark = encoding.starts_with("UTF-16") ? "\uFEFF" : "";
        return notation::encode(mark + testing::replaced(text, "\n", ending), encoding).value();
    };
    for (const std::string encoding : {"UTF-8", "CP1252", "UTF-16LE", "UTF-16BE"}) {
        for (const std::string ending : {"\n", "\r\n", "\r"}) {
            for (const std::string gap : {"\n\n", " "}) {
                const std::string before = "Leçon\n1.e4  Ke7?? {é} 1–0" + gap;
                const std::string after = gap + "[Event \"ü\"]\n1.a3 {never closed";
                INFO(encoding, ending.size(), gap.size());
                write(in_file(before + "[Event \"b\"]\n1.d4 {à} 0-1" + after, encoding, ending));
                CHECK(collection.save(game, collection.load(2).bookmark).replaced);
                CHECK(collection.save(game).bookmark.number == 4);
                CHECK(bytes() ==
                      in_file(before + game_text(game) + after + "\n\n" + to_pgn(game), encoding, ending));
            }
        }
    }
    write("\uFEFF1. e4 *");
    collection.save(game, collection.load(1).bookmark);
    CHECK(bytes() == "\uFEFF" + game_text(game));
}

TEST_CASE_FIXTURE(OnDisk, "an empty file takes a game") {
    const GameTree game = first_game("1. d4");
    write("");
    Collection{file}.save(game);
    CHECK(bytes() == to_pgn(game));
}

TEST_CASE_FIXTURE(OnDisk, "text that the file's encoding cannot hold is refused") {
    const std::string old = "[White \"\xC8\xE2\xE0\xED\"] 1. e4 *\n";
    const GameTree game = first_game("[White \"Иван\"] 1. d4");
    write(old);
    CHECK(
        refusal(game).ends_with("games.pgn: the file is read as Windows-1252, which cannot hold 'И'; name "
                                "its encoding with --encoding, or save to another file"));
    CHECK(bytes() == old);
    Collection{file, {.encoding = "windows-1251"}}.save(game);
    CHECK(bytes() == old + '\n' + testing::replaced(to_pgn(game), "Иван", "\xC8\xE2\xE0\xED"));
}

TEST_CASE_FIXTURE(OnDisk,
                  "a game is found wherever another program has moved it, and kept if that changed it") {
    write("1. e4 *\n\n1. d4 *\n");
    const auto bookmark = collection.load(2).bookmark;
    const GameTree game = first_game("1. d4 d5");
    write("1. c4 *\n\n1. e4 *\n\n1. d4 *\n\n1. a3 *");
    CHECK(collection.save(game, bookmark).bookmark.number == 3);
    CHECK(bytes() == "1. c4 *\n\n1. e4 *\n\n" + game_text(game) + "\n\n1. a3 *");

    write("1. e4 *\n\n1. d4 {theirs} *\n");
    CHECK(collection.save(game, bookmark).changed_on_disk);
    CHECK(bytes() == "1. e4 *\n\n1. d4 {theirs} *\n\n" + to_pgn(game));

    write("1. d4 *\n\n1. d4 *\n\n1. d4 *\n");
    CHECK(collection.save(game, bookmark).bookmark.number == 2);
}

TEST_CASE_FIXTURE(OnDisk, "a file that holds no games is not added to") {
    for (const std::string other :
         {"Dear diary", "{\n\"a\": 1\n}", "[section]\nkey=1", "4k3/8/8/8/8/8/8/4K2R w K -", "* a list"}) {
        write(other);
        CHECK(refusal(GameTree{}).ends_with("games.pgn is not a file of games; add --force to replace it"));
        CHECK(bytes() == other);
    }
}

TEST_CASE_FIXTURE(OnDisk, "saves at the same time keep all their games") {
    constexpr int savers = 4;
    constexpr int games_each = 5;
    std::vector<std::thread> threads;
    threads.reserve(savers);
    for (int saver = 0; saver < savers; ++saver) {
        threads.emplace_back([this, saver] {
            for (int round = 0; round < games_each; ++round) {
                GameTree game;
                const Bookmark bookmark = collection.save(game).bookmark;
                game.set_tag("White", std::to_string(games_each * saver + round));
                collection.save(game, bookmark);
            }
        });
    }
    for (std::thread& thread : threads) thread.join();
    std::multiset<std::string> names;
    collection.list([&names](const GameSummary& game) { return names.insert(game.white), true; });
    CHECK(names.size() == savers * games_each);
    for (int name = 0; name < savers * games_each; ++name) CHECK(names.count(std::to_string(name)) == 1);
}

TEST_CASE_FIXTURE(OnDisk, "a full disk or a kill leaves a collection as it was, and unlocked") {
    write("1. e4 *");
    {
        const FullDisk full;
        CHECK(refusal(GameTree{}).ends_with("games.pgn: File too large"));
    }
    const pid_t saver = fork();
    if (saver == 0) {
        const FullDisk full;
        std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
        refusal(GameTree{});
        _exit(0);
    }
    int status = 0;
    REQUIRE(waitpid(saver, &status, 0) == saver);
    CHECK(WTERMSIG(status) == SIGKILL);
    CHECK(bytes() == "1. e4 *");
    CHECK(collection.save(GameTree{}).bookmark.number == 2);
}

}  // namespace
}  // namespace ivory::formats
