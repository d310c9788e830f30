// sample, relabel, and the rounds that join them to fit.

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "command_runner.hpp"
#include "eval/embedded.hpp"
#include "notation/fen.hpp"
#include "notation/uci_move.hpp"
#include "support/networks.hpp"
#include "tablebase/syzygy.hpp"
#include "train/data/openings.hpp"

namespace ivory::train {
namespace {

struct DataRunner : CommandRunner {
    void write_program(std::string_view name, const std::string& script) const {
        testing::write_file(folder / name, "#!/bin/sh\n" + script);
        std::filesystem::permissions(folder / name, std::filesystem::perms::owner_all);
    }

    void write_positions(std::initializer_list<const char*> fens) const {
        std::vector<Record> records;
        for (const char* fen : fens) records.push_back(Record::of(notation::parse_fen(fen), 77, 5));
        write_shard(folder / "data.bin", records);
    }

    std::vector<int> scores_in(std::string_view path) const {
        std::vector<int> scores;
        for (const Record& record : records_in(path)) scores.push_back(record.score);
        return scores;
    }
};

TEST_CASE_FIXTURE(DataRunner, "sample makes varied legal positions, the same with any number of threads") {
    output_of("sample @one --positions 3000 --shard-size 1000");
    output_of("sample @two --positions 1000 --shard-size 1000");
    CHECK(output_of("sample @two --positions 3000 --shard-size 1000 --threads 2")
              .starts_with("resuming at 1000"));
    const std::vector<Record> records = records_in("one");
    REQUIRE(records.size() == 3000);
    CHECK((records == records_in("two")));
    CHECK(std::ranges::none_of(records, [](const Record& record) { return in_check(record.position()); }));
    std::set<Key> boards;
    std::set<std::uint32_t> games;
    for (const Record& record : records) {
        boards.insert(record.position().key());
        games.insert(record.game_tag());
    }
    CHECK(boards.size() > 2900);
    CHECK(games.size() > 6);
}

TEST_CASE_FIXTURE(DataRunner,
                  "a game gives few positions, and fewer with a lower share of walks or of trees") {
    const auto positions_a_game = [&](const std::string& name, const std::string& flags) {
        output_of("sample @" + name + " --positions 2000 " + flags);
        std::set<std::uint32_t> games;
        for (const Record& record : records_in(name)) games.insert(record.game_tag());
        return 2000.0 / static_cast<double>(games.size());
    };
    const double quick = positions_a_game("quick", "--trees 0");
    const double searched = positions_a_game("searched", "--trees 1");
    CHECK(quick < 40);
    CHECK(searched < 40);
    CHECK(positions_a_game("few-walks", "--trees 0 --walks 0.1") < quick / 2);
    CHECK(positions_a_game("few-kept", "--trees 1 --keep 0.02") < searched / 2);
}

TEST_CASE("some endgames start with the rook in front of its far pawn") {
    std::vector<Record> records;
    Random random{1};
    int rooks_in_front = 0;
    Starts{{.files = {}, .endgame_share = 1}}.play_until(records, 1000, random, [&](const Position& start) {
        records.emplace_back();
        const bool is_rook_in_front = std::ranges::any_of(all_squares, [&](Square square) {
            return square.rank() == 6 && start[square] == Piece{Colour::white, PieceType::pawn} &&
                   start[square + forward(Colour::white)] == Piece{Colour::white, PieceType::rook};
        });
        if (is_rook_in_front) ++rooks_in_front;
    });
    // Random squares alone would give about two.
    CHECK(rooks_in_front > 25);
    CHECK(rooks_in_front < 100);
}

TEST_CASE_FIXTURE(DataRunner, "sample starts most games from the positions that it is given") {
    testing::write_file(folder / "starts.epd", "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - -\r\n");
    output_of("sample @data --positions 4000 --starts @starts.epd");
    const auto has_only_pawns = [](const Record& record) {
        return record.men() > 12 && !record.position().has_pieces(Colour::white) &&
               !record.position().has_pieces(Colour::black);
    };
    CHECK(std::ranges::count_if(records_in("data"), has_only_pawns) > 200);
    testing::write_file(folder / "starts.epd", "no position\n");
    check_refusal("sample @data --starts @starts.epd", "starts.epd:1");
}

TEST_CASE_FIXTURE(DataRunner, "trees hold what the search evaluates, also where a man hangs") {
    // White wins a rook, so that capture is surely in the tree.
    const char* const fen = "r5k1/ppp2ppp/8/8/8/8/PPP2PPP/r2R2K1 w - -";
    testing::write_file(folder / "starts.epd", fen);
    const std::string command =
        "sample @data --starts @starts.epd --varied 0 --endings 0 --trees 1 --tree-plies 1 --keep 1 "
        "--keep-lopsided 1 ";
    output_of(command + "--positions 20");
    const Position start = notation::parse_fen(fen);
    const Record after_capture = Record::of(start.after(notation::find_uci_move(start, "d1a1")), 0, 0);
    CHECK(std::ranges::count(records_in("data"), after_capture.board(), &Record::board) == 1);

    testing::write_file(folder / "starts.epd", "7k/5Q2/6K1/8/8/8/8/8 b - -");
    check_refusal(command + "--seed 2", "the starts give no new positions");
}

TEST_CASE_FIXTURE(DataRunner,
                  "fit refuses shards without scores, and ignores results that were never played") {
    output_of("sample @raw --positions 300");
    const std::string options = " --width 128 --batch 100 --positions 300 --hold-out 0 --output ";
    check_refusal("fit @raw" + options + "@net", "has no scores");
    output_of("relabel @raw --output @data");
    // Copies have no note of their origin, like the shards of other programs.
    std::filesystem::copy(folder / "raw/1-000000.bin", folder / "raw.bin");
    std::filesystem::copy(folder / "data/1-000000.bin", folder / "data.bin");
    check_refusal("fit @raw.bin" + options + "@net", "has no scores");

    output_of("fit @data --result-share 0" + options + "@scores");
    output_of("fit @data --result-share 0.9" + options + "@noted");
    output_of("fit @data.bin --result-share 0.9" + options + "@bare");
    CHECK((testing::read_file(folder / "noted") == testing::read_file(folder / "scores")));
    CHECK((testing::read_file(folder / "bare") == testing::read_file(folder / "scores")));

    const std::string summary = output_of("inspect @data @scores");
    CHECK(summary.c_str() == doctest::Contains("shards with scores: 1\nshards with results: 0\n"));
    CHECK(number_after(summary, "scores: ", summary.find("error of")) > 0.001);
    output_of("relabel @raw --output @own --network @scores");
    CHECK(output_of("inspect @own @scores").ends_with("scores: 0.000000\n"));
}

TEST_CASE_FIXTURE(DataRunner, "a note does not speak for another shard of the same name") {
    output_of("sample @data --positions 200");
    write_shard(folder / "data/1-000000.bin", material_records(sample_positions(200)));
    CHECK(find_shards(std::array{folder / "data"}).at(0).has_scores);
    check_refusal("sample @data --positions 200", "an unknown command");
}

TEST_CASE_FIXTURE(DataRunner, "relabel by a network changes the scores and nothing else") {
    write_positions({"r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNB1KB1R b - -"});
    testing::write_file(folder / "net", testing::lively_network_file(testing::ladder.front()));
    output_of("relabel @data.bin --output @own");
    output_of("relabel @data.bin --output @other --network @net");
    Record expected = records_in("data.bin").at(0);
    expected.score =
        Record::score_of(Value{testing::plain_evaluation(eval::embedded_network(), expected.position())});
    CHECK(expected.score > 200);
    CHECK((records_in("own") == std::vector{expected}));
    const int units = testing::plain_evaluation(*eval::open_network(folder / "net"), expected.position());
    CHECK(scores_in("other") == std::vector{units * 160 / 400});
}

TEST_CASE_FIXTURE(DataRunner, "relabel by a search sees mates, only moves and finished games") {
    write_positions({"6k1/5ppp/8/8/8/8/8/R3K3 w - -", "R5k1/5ppp/8/8/8/8/8/4K3 b - -",
                     "7k/5Q2/6K1/8/8/8/8/8 b - -", "7k/8/6K1/8/8/8/8/R7 b - -"});
    output_of("relabel @data.bin --output @own --depth 3");
    output_of("relabel @data.bin --output @uci --depth 3 --teacher ENGINE");
    const std::vector expected{10'000, -10'000, 0, -10'000};
    CHECK(scores_in("own") == expected);
    CHECK(scores_in("uci") == expected);
}

TEST_CASE_FIXTURE(DataRunner, "relabel speaks the binary protocol") {
    write_positions({"4k3/8/8/8/8/8/8/3QK3 w - -", "4k3/8/8/8/8/8/8/3QK3 b - -"});
    const std::string heard = (folder / "heard").string();
    write_program("teacher", "head -c 8; head -c 68 > '" + heard + "'; printf '\\054\\001\\000\\200'; cat");
    output_of("relabel @data.bin --output @new --program @teacher");
    CHECK(scores_in("new") == std::vector{300, -10'000});
    CHECK(
        (testing::read_file(heard) == std::string("\2\0\0\0", 4) + testing::read_file(folder / "data.bin")));

    write_program("quitter", "head -c 8; head -c 68 > /dev/null");
    check_refusal("relabel @data.bin --output @none --program @quitter", "the teacher has quit");
    check_refusal("relabel @data.bin --output @none --program ENGINE", "does not speak the binary protocol");
    write_program("talker",
                  "head -c 8; head -c 68 > /dev/null; printf 'ok'; printf '\\054\\001\\000\\200'; cat");
    check_refusal("relabel @data.bin --output @none --program @talker", "more than its scores");
    CHECK(std::filesystem::is_empty(folder / "none"));
}

TEST_CASE_FIXTURE(DataRunner, "tablebases overrule the teacher where they cover a position" *
                                  doctest::skip(!tablebase::Syzygy::is_supported())) {
    const std::optional<std::filesystem::path> tables = testing::shared_data("syzygy");
    if (!tables) return;
    write_positions(
        {"1k6/8/8/8/8/P1B5/8/K7 w - -", "4k3/8/8/8/8/8/8/3QK3 b - -", "4k3/ppp5/8/8/8/8/8/3QK3 w - -"});
    output_of("relabel @data.bin --output @new --syzygy " + tables->string());
    CHECK(scores_in("new") == std::vector{0, -480, 77});
    CHECK(records_in("new").at(1).outcome == Wdl::loss);
}

TEST_CASE_FIXTURE(DataRunner, "relabel goes on where it was, and replaces nothing") {
    output_of("sample @raw --positions 200 --shard-size 100");
    output_of("relabel @raw/1-000000.bin --output @new");
    CHECK(output_of("relabel @raw --output @new").starts_with("resuming at 100 of 200"));
    check_refusal("relabel @raw --output @raw", "which is to be read");
    output_of("sample @other --positions 50");
    check_refusal("relabel @other --output @new", "was made by");
    check_refusal("relabel @raw --output @new --depth 1", "was made by");
    check_refusal("relabel @raw @other --output @both", "would both become");
    check_refusal("relabel @raw", "needs --output");
    check_refusal("relabel @raw --output @new --teacher ENGINE", "needs --depth or --nodes");
    check_refusal("relabel @raw --output @new --program ENGINE --depth 1", "cannot go with");
}

TEST_CASE_FIXTURE(DataRunner,
                  "rounds keep to the disk budget, and go on after a kill to the very same network") {
    testing::write_file(folder / "teacher", testing::lively_network_file(testing::ladder.front()));
    const std::string command =
        "rounds @shards --network @teacher --player @teacher --width 128 --batch 512 --shard-size 4096 "
        "--positions 36864 "
        "--checkpoint-every 8192 --disk 3 --output ";
    output_of("sample @shards --positions 100");
    const std::vector<Record> users = records_in("shards");
    const std::string log = output_of(command + "@whole");
    CHECK(log.starts_with("starting at 0 of 36864 positions, in rounds of 12288,"));
    CHECK(log.c_str() ==
          doctest::Contains("36864 labelled and 36864 learnt of 36864 positions (100%), 0:00:00 left"));
    CHECK(number_after(log, "validation ", log.rfind("loss")) < number_after(log, "validation ", 0));
    CHECK((records_in("shards") == users));
    check_refusal(command + "@teacher", "add --force");

    kill_after_lines(command + "@parts", 5);
    std::uintmax_t bytes = 2 * std::filesystem::file_size(folder / "parts.checkpoint") +
                           std::filesystem::file_size(folder / "whole");
    for (const auto& entry : std::filesystem::directory_iterator{folder / "shards"})
        bytes += entry.file_size();
    CHECK(bytes <= 3 << 20);
    CHECK(output_of(command + "@parts --threads 2").starts_with("resuming at"));
    CHECK((testing::read_file(folder / "parts") == testing::read_file(folder / "whole")));

    check_refusal(command + "@small --disk 2", "--disk must be at least 3");
    check_refusal(command + "@small --memory 1", "--memory must be at least");
    check_refusal("rounds @shards --output @small", "needs a teacher");
}

}  // namespace
}  // namespace ivory::train
