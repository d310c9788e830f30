#include "formats/game_file.hpp"

#include <doctest/doctest.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <sstream>

#include "formats/full_disk.hpp"
#include "formats/pgn/reader.hpp"
#include "formats/pgn/syntax.hpp"
#include "formats/pgn/writer.hpp"
#include "formats/spellings.hpp"
#include "formats/text_reader.hpp"
#include "notation/fen.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ivory::formats {
namespace {

namespace fs = std::filesystem;

std::string final_fen(const GameTree& record) { return notation::to_fen(record.game().position()); }

TEST_CASE("random games come back from both formats as they were saved") {
    const testing::ScratchFolder folder;
    Random random{4};
    for (int round = 0; round < 24; ++round) {
        const Position opening = round % 3 == 0 ? Position{} : testing::random_chess960_start(random);
        const Position start = testing::random_game(random, round % 2 * round, opening).position();
        const GameTree record{testing::random_game(random, 10 * round, start)};
        for (const auto* name : {"a.pgn", "a.XML"}) {
            save_game(folder / name, record);
            const LoadedGame loaded = load_game(folder / name);
            CHECK(loaded.tree.start() == record.start());
            CHECK(loaded.tree.has_same_movetext(record));
            CHECK(loaded.warnings.empty());
        }
    }
    CHECK(testing::read_file(folder / "a.XML").starts_with("<chessgame"));
}

TEST_CASE("a shuffled start is saved with the tags that other programs look for") {
    GameTree record{Position{Setup::chess960(0)}};
    CHECK(
        to_pgn(record).ends_with("[FEN \"bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1\"]\n[SetUp "
                                 "\"1\"]\n[Variant \"Chess960\"]\n\n*\n\n"));
}

TEST_CASE("a game is picked by its number") {
    const testing::ScratchFolder folder;
    const auto refusal = [&](const fs::path& file, int number) {
        return testing::refusal_of([&] { load_game(file, number); });
    };
    testing::write_file(folder / "a.pgn", "1. Ke2 * 1. e4 1-0 1. d4 0-1");
    CHECK(load_game(folder / "a.pgn", 2).more_games_follow);
    CHECK(!load_game(folder / "a.pgn", 3).more_games_follow);
    CHECK(load_game(folder / "a.pgn", 3).tree.result() == Result::black_wins);
    CHECK(refusal(folder / "a.pgn", 4).ends_with("a.pgn: there is no game 4: the file holds 3"));
    CHECK(refusal(folder / "a.pgn", 0) == "games are numbered from 1");
    CHECK(refusal(folder / "\x1B.pgn", 1).ends_with("?.pgn: No such file or directory"));
    CHECK(refusal(folder.path(), 1).ends_with("it is a folder"));
    testing::write_file(folder / "a.pgn", "");
    CHECK(refusal(folder / "a.pgn", 1).ends_with("a.pgn: there is no game in the file"));
}

TEST_CASE("a collection is known for one even if its first game is damaged") {
    const testing::ScratchFolder folder;
    testing::write_file(folder / "two.pgn", "1. Ke2 * 1. e4 1-0");
    testing::write_file(folder / "one.pgn", "1. e4 1-0\n");
    CHECK(holds_several_games(folder / "two.pgn"));
    CHECK(!holds_several_games(folder / "one.pgn"));
    CHECK(!holds_several_games(folder / "missing.pgn"));
    CHECK(!holds_several_games(folder.path()));
}

TEST_CASE("a collection is listed by its tags, damaged games too") {
    const testing::ScratchFolder folder;
    testing::write_file(folder / "a.pgn",
                        "[White \"A\x1B\"][Black \"B\"][Date \"2020\"][Event \"E\"][Result \"1–0\"] 1. Ke2\n"
                        "[White \"C\"]\n[Black \"open\n1. e4 *\n1. d4 (1. c4 1-0) 0-1\n1. a3");
    std::vector<std::string> rows;
    list_games(folder / "a.pgn", {}, [&rows](const GameSummary& game) {
        rows.push_back(std::to_string(game.number) + game.white + game.black + game.date + game.event +
                       game.result);
        return game.number < 3;
    });
    CHECK(rows == std::vector<std::string>{"1A?B2020E1-0", "2C", "30-1"});
}

TEST_CASE("pasted text loads like a file, with the warnings from either side of its game") {
    const LoadedGame loaded = load_pgn_text("Not 1. d4 but\n1. e4 *\nor 1... c5\n1. c4");
    CHECK(loaded.tree.main_line().size() == 1);
    CHECK(loaded.more_games_follow);
    CHECK(loaded.warnings ==
          std::vector<std::string>{"the text:1: text that looks like moves was skipped: '1. d4 but'",
                                   "the text:3: text that looks like moves was skipped: '1... c5'"});
    CHECK_THROWS_WITH(load_pgn_text("Then 9. e4"),
                      "there is no game; the text:1: text that looks like moves was skipped: '9. e4'");
}

TEST_CASE("a file of FEN or EPD lines loads as games without moves") {
    const testing::ScratchFolder folder;
    const std::string fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    for (const std::string& bytes : testing::saved_forms(fen + "\n")) {
        testing::write_file(folder / "a.fen", bytes);
        CHECK(final_fen(load_game(folder / "a.fen").tree) == fen);
    }
    CHECK(!holds_several_games(folder / "a.fen"));
    testing::write_file(folder / "a.epd",
                        "# Two\n8/8/8/8/8/8/8/8 w - -\n4k3/8/8/8/8/8/8/4K2R w K - bm O-O; id \"x\";");
    const LoadedGame second = load_game(folder / "a.epd", 2);
    CHECK(final_fen(second.tree) == fen);
    CHECK(second.tree.tag("Event") == "x");
    CHECK(second.tree[GameTree::root].comments == std::vector<std::string>{"bm O-O;"});
    CHECK(!second.bookmark);
    CHECK(holds_several_games(folder / "a.epd"));
    CHECK(testing::refusal_of([&] { load_game(folder / "a.epd"); }).ends_with("a.epd:2: White has no king"));
    CHECK(load_pgn_text(fen + "\n1. e4").warnings.size() == 1);
}

TEST_CASE("a compressed file is named as such") {
    const testing::ScratchFolder folder;
    for (const auto& [bytes, program] : {std::pair{"\x1F\x8B\x08\n1. e4", "gzip"},
                                         {"BZh51AY&SY", "bzip2"},
                                         {"PK\3\4", "zip"},
                                         {"\x28\xB5\x2F\xFD", "zstd"}}) {
        testing::write_file(folder / "a.pgn", bytes);
        CHECK(testing::refusal_of([&] {
                  load_game(folder / "a.pgn");
              }).ends_with(std::string{"a.pgn is compressed with "} + program + ": unpack it first"));
    }
}

TEST_CASE("a filter matches in any letter case of any script") {
    const GameSummary game{1, "Müller, K", "Карпов", "1990", "1-0", "Βόλος"};
    for (const auto* words : {"MÜLLER", "карпов", "ΒΟΛΟΣ 1990", "muller", "Mu\u0308ller", ""})
        CHECK_MESSAGE(game.matches(words), words);
    CHECK(!game.matches("müller каспаров"));
}

TEST_CASE("a name that is shown holds nothing that XML cannot") {
    CHECK(summary_of(1, load_pgn_text("[White \"a\xEF\xBF\xBF\xEF\xBF\xBE\"] *").tree).white == "a??");
}

TEST_CASE("what XML drops is named, and a picture's name is refused") {
    CHECK(dropped_by_xml(load_pgn_text("[Site \"?\"] 1. f3 e5 2. g4 Qh4# 0-1").tree).empty());
    CHECK(dropped_by_xml(load_pgn_text("1. e4 1-0").tree) == "the result");
    CHECK(dropped_by_xml(load_pgn_text("[White \"A\"] 1. e4! {[%clk 0:01:00] x} (1. d4) *").tree) ==
          "the tags, the comments, the marks, the variations and the clock times");
    const testing::ScratchFolder folder;
    for (const auto* name : {"a.png", "a.JPG", "a.svg", "a.pdf"})
        CHECK_THROWS_AS(save_game(folder / name, GameTree{}), Error);
    CHECK(fs::is_empty(folder.path()));
}

TEST_CASE("a named pipe is refused, not waited for") {
    const testing::ScratchFolder folder;
    for (const auto* name : {"a.pgn", "a.xml"}) {
        REQUIRE(mkfifo((folder / name).c_str(), 0600) == 0);
        CHECK(testing::refusal_of([&] { load_game(folder / name); }).ends_with("it is not an ordinary file"));
        CHECK_THROWS_AS(list_games(folder / name, {}, [](const GameSummary&) { return true; }), Error);
        CHECK(!holds_several_games(folder / name));
    }
}

TEST_CASE("a save that fails leaves the old file whole, and nothing beside it") {
    const testing::ScratchFolder folder;
    testing::write_file(folder / "a.pgn", "1. e4 *");
    const std::string refusal = testing::refusal_of([&] {
        const FullDisk full;
        save_game(folder / "a.pgn", GameTree{});
    });
    CHECK(refusal.ends_with("a.pgn: File too large"));
    CHECK(testing::read_file(folder / "a.pgn") == "1. e4 *");
    CHECK(std::distance(fs::directory_iterator{folder.path()}, fs::directory_iterator{}) == 1);
    CHECK_THROWS_AS(save_game(folder / "missing/a.pgn", GameTree{}), Error);
    CHECK_THROWS_AS(save_game(folder.path(), GameTree{}), Error);
}

TEST_CASE("a kill during a save leaves the old file whole, and a draft beside it") {
    const testing::ScratchFolder folder;
    testing::write_file(folder / "a.pgn", "1. e4 *");
    const pid_t saver = fork();
    if (saver == 0) {
        const FullDisk full;
        // The signal comes with the first byte too many, so the moment is exact.
        std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
        testing::refusal_of([&] { save_game(folder / "a.pgn", GameTree{}); });
        _exit(0);
    }
    int status = 0;
    REQUIRE(waitpid(saver, &status, 0) == saver);
    CHECK(WTERMSIG(status) == SIGKILL);
    CHECK(testing::read_file(folder / "a.pgn") == "1. e4 *");
    CHECK(std::distance(fs::directory_iterator{folder.path()}, fs::directory_iterator{}) == 2);
}

TEST_CASE("a game of too many plies, counting its variations, is neither loaded nor saved") {
    const testing::ScratchFolder folder;
    std::string passes;
    for (std::size_t ply = 1; ply < pgn::most_plies; ++ply) passes += "-- ";
    testing::write_file(folder / "a.pgn", "1. e4 (" + passes + ")\ne5\n2. d4 *");
    CHECK(testing::refusal_of([&] {
              load_game(folder / "a.pgn");
          }).ends_with("a.pgn:2: the game is longer than the limit of 200000 plies"));

    GameTree too_long;
    for (std::size_t ply = 0; ply <= pgn::most_plies; ++ply) too_long.extend_main_line(Move{});
    CHECK_THROWS_WITH(save_game(folder / "a.pgn", too_long),
                      "the game is longer than the limit of 200000 plies, and would not load");
}

TEST_CASE("a save follows a link and keeps the permissions") {
    const testing::ScratchFolder folder;
    testing::write_file(folder / "a.pgn", "old");
    fs::permissions(folder / "a.pgn", fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("a.pgn", folder / "link.pgn");
    save_game(folder / "link.pgn", GameTree{});
    CHECK(fs::is_symlink(folder / "link.pgn"));
    CHECK(testing::read_file(folder / "a.pgn") == to_pgn(GameTree{}));
    CHECK(fs::status(folder / "a.pgn").permissions() == (fs::perms::owner_read | fs::perms::owner_write));
}

TEST_CASE("the public PGN files hold the games and moves that python-chess finds") {
    const auto data = testing::shared_data("pgn");
    if (!data) return;
    struct Expected {
        std::string name;
        int games;
        std::size_t plies;
    };
    const std::initializer_list<Expected> files{{"chessbase-annotated-latin1", 25, 2087},
                                                {"chessbase-bom-crlf", 1, 61},
                                                {"chessbase-empty-line", 1, 134},
                                                {"chesscom-clocks", 8, 578},
                                                {"cutechess-fischerrandom", 4, 396},
                                                {"cutechess-standard", 1, 154},
                                                {"kasparov-deep-blue-1997", 6, 519},
                                                {"lichess-clocks-evals", 30, 1742},
                                                {"null-move-Z0", 1, 84},
                                                {"uci-moves", 1, 113},
                                                {"utf8-bom-no-moves", 2, 0}};
    for (const Expected& expected : files) {
        std::ifstream in = open_input(*data / (expected.name + ".pgn"));
        PgnReader reader{in, expected.name};
        std::size_t plies = 0;
        while (reader.next_game()) {
            const GameTree record = reader.read();
            plies += record.main_line().size();
            std::istringstream saved{to_pgn(record)};
            PgnReader again{saved, "saved"};
            REQUIRE(again.next_game());
            CHECK(to_pgn(again.read()) == saved.str());
            CHECK(reader.take_warnings().size() ==
                  (expected.name.ends_with("latin1") && reader.game_number() == 1 ? 1 : 0));
        }
        CHECK(reader.game_number() == expected.games);
        CHECK(plies == expected.plies);
    }
    CHECK(load_game(*data / "chessbase-annotated-latin1.pgn").tree.tag("Black") == "Van Nüss, Alfred");
}

TEST_CASE("the public XML saves load, or name their fault") {
    const auto data = testing::shared_data("xml");
    if (!data) return;
    struct Expected {
        std::string name;
        int plies;  ///< Negative if the file is refused.
        std::string_view message;
    };
    const std::initializer_list<Expected> files{
        {"accolver-quickSave", 3, ""},
        {"amorrow-fewmoves", 14, ""},
        {"garfieldnate-proj2_1", 8, ""},
        {"jeffnuss-stalemate", 19, ""},
        {"jeffnuss-undonegame", 0, ""},
        {"irregular/accolver-closeToEnd", -1, "the pawn on h8 cannot stand on rank 8"},
        {"irregular/garfieldnate-saved", 0, "a piece has no type"},
        {"irregular/jeffnuss-black-first", 2, "Black moves first in this game"},
        {"irregular/jeffnuss-wrong-colour", -1, "Black has 17 men, and may have at most 16"},
        {"irregular/lucassong-try", 4, "such as '-', was ignored"}};
    for (const Expected& expected : files) {
        int plies = -1;
        std::string message;
        const std::string refusal = testing::refusal_of([&] {
            const LoadedGame loaded = load_game(*data / (expected.name + ".xml"));
            plies = static_cast<int>(loaded.tree.main_line().size());
            for (const std::string& warning : loaded.warnings) message += warning;
        });
        message += refusal;
        CHECK_MESSAGE(plies == expected.plies, expected.name);
        CHECK_MESSAGE((expected.message.empty() ? message.empty() : message.ends_with(expected.message)),
                      message);
    }
    CHECK(final_fen(load_game(*data / "jeffnuss-stalemate.xml").tree) ==
          "5bnr/4p1pq/4Qpkr/7p/7P/4P3/PPPP1PP1/RNB1KBNR b KQ - 2 10");
}

}  // namespace
}  // namespace ivory::formats
