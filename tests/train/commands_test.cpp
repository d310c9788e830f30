#include "train/commands.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <set>
#include <utility>

#include "command_runner.hpp"
#include "eval/embedded.hpp"
#include "eval/network_file.hpp"
#include "notation/fen.hpp"
#include "notation/uci_move.hpp"
#include "notation/words.hpp"
#include "platform/child_process.hpp"
#include "search/searcher.hpp"
#include "support/files.hpp"
#include "support/networks.hpp"
#include "train/data/shards.hpp"
#include "train/fit/fit.hpp"
#include "train/progress.hpp"

namespace ivory::train {
namespace {

TEST_CASE_FIXTURE(CommandRunner, "label, fit, export, load and play, in miniature") {
    output_of("label @data --depth 1 --lines 8 --positions 3000 --shard-size 1500 --threads 2");
    output_of("label @data --teacher ENGINE --depth 1 --lines 8 --positions 200 --seed 2");
    // So few games say nothing about others, so the loss is measured on the same ones.
    const std::string log = output_of(
        "fit @data --validate @data --output @net --width 128 --positions 12000 --batch 128 --hold-out 0 "
        "--threads 2");
    const double first_loss = number_after(log, "validation ", log.find("starting"));
    CHECK(number_after(log, "validation ", log.rfind("loss")) < first_loss / 2);
    CHECK(output_of("inspect @net").c_str() == doctest::Contains("width: 128"));

    search::Searcher searcher{best_tier()};
    search::Limits limits;
    limits.depth = 3;
    const search::Report usual = searcher.search(Game{}, limits);
    searcher.load_network(folder / "net");
    const search::Report expected = searcher.search(Game{}, limits);
    CHECK((expected.nodes != usual.nodes || expected.best().score != usual.best().score));

    ChildProcess engine{{IVORY_ENGINE}};
    engine.write("setoption name EvalFile value " + (folder / "net").string() + "\ngo depth 3\n");
    std::string last_info;
    std::string line;
    while (!line.starts_with("bestmove")) {
        last_info = std::exchange(line, engine.read_line(std::chrono::minutes{2}).value());
    }
    CHECK(number_after(last_info, "score cp ", 0) == expected.best().score.value());
    CHECK(notation::split_words(line).at(1) == notation::to_uci(expected.best_move()));
}

TEST_CASE_FIXTURE(CommandRunner, "label goes on after a kill, with no damaged or repeated game") {
    kill_after_lines("label @data --depth 1 --lines 4 --shard-size 50 --threads 2 --positions 1e6", 3);
    const std::vector<Shard> before = find_shards(std::array{folder / "data"});
    const std::string kept = testing::read_file(before.back().file);
    const std::uint64_t wanted = total_size(before) + 500;
    const std::string command =
        "label @data --depth 1 --lines 4 --shard-size 50 --positions " + std::to_string(wanted);
    CHECK(output_of(command).starts_with("resuming at " + std::to_string(total_size(before))));

    const std::vector<Shard> after = find_shards(std::array{folder / "data"});
    CHECK(total_size(after) >= wanted);
    CHECK(testing::read_file(before.back().file) == kept);
    std::set<std::uint32_t> first_games;
    for (const Shard& shard : after)
        CHECK(first_games.insert(Block{&shard, 0}.read().at(0).game_tag()).second);
    output_of(command);
    CHECK(find_shards(std::array{folder / "data"}).size() == after.size());
    check_refusal(command + " --depth 2", "--depth 1 --lines 4");
    check_refusal(command + " --teacher ENGINE", "was made by");
}

TEST_CASE_FIXTURE(CommandRunner, "fit goes on after a kill to the very same network") {
    write_material_shard();
    const std::string command =
        "fit @data.bin --width 128 --batch 64 --positions 1280 --checkpoint-every 320 --output ";
    output_of(command + "@whole");
    kill_after_lines(command + "@parts", 3);
    CHECK(output_of(command + "@parts").c_str() == doctest::Contains("resuming at"));
    CHECK((testing::read_file(folder / "parts") == testing::read_file(folder / "whole")));

    check_refusal(command + "@parts --rate 0.5", "other settings");
    std::string checkpoint = testing::read_file(folder / "parts.checkpoint");
    checkpoint[1000] ^= 1;
    testing::write_file(folder / "parts.checkpoint", checkpoint);
    check_refusal(command + "@parts", "checksum");
    std::filesystem::resize_file(folder / "parts.checkpoint", 1000);
    check_refusal(command + "@parts", "cut short");
    check_refusal(command + "@other --start-from @data.bin", "not an Ivory checkpoint");

    output_of(command + "@copy --start-from @whole.checkpoint --rate 0 --validate @data.bin");
    CHECK((testing::read_file(folder / "copy") == testing::read_file(folder / "whole")));
}

TEST_CASE_FIXTURE(CommandRunner, "a finished run is not taken for one on new data or from another start") {
    write_material_shard();
    const std::string command = "fit @data.bin --width 128 --batch 64 --positions 128 --output @net";
    const auto network_after = [&](const std::string& line) {
        output_of(line);
        return testing::read_file(folder / "net");
    };
    const std::string first = network_after(command);
    CHECK(output_of(command).c_str() == doctest::Contains("resuming at 128 of 128"));

    write_shard(folder / "more.bin", std::vector(200, Record::of(Position{}, 500, 1)));
    check_refusal(command + " @more.bin", "this run did not write it");
    CHECK((testing::read_file(folder / "net") == first));
    const std::string on_more = network_after(command + " @more.bin --force");
    CHECK((on_more != first));
    std::filesystem::copy(folder / "net", folder / "start");
    CHECK((network_after(command + " @more.bin --start-from @start --force") != on_more));

    kill_after_lines(command + "2 --positions 1e9 --start-from @start", 2);
    check_refusal(command + "2 --positions 1e9 --start-from @net", "other settings");
}

TEST_CASE_FIXTURE(CommandRunner, "a run takes the shape of its start, and says if it ends worse") {
    write_material_shard();
    const eval::Architecture shape{128, 3, true, eval::Head::pairwise};
    testing::write_file(folder / "start", testing::lively_network_file(shape));
    const std::string command = "fit @data.bin --validate @data.bin --batch 100 --positions 2000 ";
    const std::string gentle = output_of(command + "--start-from @start --output @same");
    CHECK(gentle.find("worse") == std::string::npos);
    CHECK(eval::LoadedNetwork{folder / "same"}.network().architecture() == shape);

    const std::string wild = output_of(command + "--start-from @same --output @grown --zones 4 --rate 1");
    CHECK(wild.c_str() == doctest::Contains("ended worse than it began"));
    CHECK(eval::LoadedNetwork{folder / "grown"}.network().architecture() ==
          eval::Architecture{128, 4, true, eval::Head::pairwise});

    TrainingSettings settings;
    settings.start_from = "builtin";
    CHECK(shape_of_start(settings) == eval::embedded_network().architecture());
}

TEST_CASE_FIXTURE(CommandRunner, "a run removes the drafts that a kill left of its files, and no others") {
    write_material_shard();
    const auto leave_draft_of = [&](const char* name) {
        std::filesystem::path draft =
            folder / fmt::format(".ivory-{:x}-0.tmp", std::filesystem::hash_value(name));
        testing::write_file(draft, "half");
        return draft;
    };
    const std::filesystem::path own = leave_draft_of("net.checkpoint");
    const std::filesystem::path other = leave_draft_of("other.checkpoint");
    output_of("fit @data.bin --width 128 --batch 64 --positions 64 --output @net");
    CHECK_FALSE(std::filesystem::exists(own));
    CHECK(std::filesystem::exists(other));
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && defined(__linux__)
TEST_CASE_FIXTURE(CommandRunner, "a refused thread is reported") {
    write_material_shard();
    // Each thread's stack counts against the limit, of which a sanitizer would need far more.
    ChildProcess child{{"sh", "-c",
                        R"(ulimit -v 400000; exec "$0" fit "$1" --output "$1.net" --threads 256 2>&1)",
                        IVORY_ENGINE_TRAIN, (folder / "data.bin").string()}};
    CHECK(child.read_line(std::chrono::minutes{2}).value().c_str() == doctest::Contains("lower --threads"));
    CHECK(child.wait() == 1);
}
#endif

TEST_CASE_FIXTURE(CommandRunner, "shards are found through linked folders, each once") {
    std::filesystem::create_directories(folder / "elsewhere");
    std::filesystem::create_directories(folder / "data");
    write_shard(folder / "elsewhere/a.bin", material_records(sample_positions(5)));
    std::filesystem::create_directory_symlink(folder / "elsewhere", folder / "data/link");
    std::filesystem::create_directory_symlink(folder / "data", folder / "elsewhere/circle");
    CHECK(output_of("inspect @data").starts_with("shards: 1\npositions: 5\n"));
    std::filesystem::create_directory_symlink(folder / "unplugged", folder / "data/disk");
    check_refusal("inspect @data", "disk is a link to nothing");
}

TEST_CASE_FIXTURE(CommandRunner, "inspect counts a shard") {
    const Position ending = notation::parse_fen("4k3/8/8/8/8/8/8/3QK3 w - -");
    write_shard(folder / "data.bin",
                std::array{Record::of(Position{}, 20, 1), Record::of(ending, 2000, 1),
                           Record::of(Position{}, -50, 2), Record::of(Position{}, -51, 2)});
    std::string summary;
    const std::string output = output_of("inspect @data.bin");
    for (const std::string_view word : notation::split_words(output)) (summary += word) += ' ';
    for (const char* fact : {"positions: 4 games: 2 duplicates: 2 (50.00%)", "draw 4 100.0%",
                             "-150 to -51 1 25.0% -50 to 50 2 50.0%", "above 1000 1 25.0%", "2 to 4 1 25.0%",
                             "29 to 32 3 75.0%"}) {
        CHECK(summary.c_str() == doctest::Contains(fact));
    }
}

TEST_CASE_FIXTURE(CommandRunner, "mistakes are refused with their cause") {
    check_refusal("", "Usage");
    check_refusal("learn", "there is no command");
    check_refusal("label --depth 1", "a path is missing");
    check_refusal("label @data", "needs --depth or --nodes");
    check_refusal("label @data --depth -1", "--depth");
    check_refusal("label @data --depth 1.5", "whole number");
    check_refusal("label @data --depth 1 --colour red", "--colour");
    check_refusal("label @data --depth 1 --teacher @nobody", "cannot start");
    check_refusal("label @data --depth 1 --network @nothing", "no such file");
    std::filesystem::create_directory(folder / "empty");
    check_refusal("inspect @empty", "holds no records");
    check_refusal("inspect @nothing", "there is no file or folder");

    write_material_shard();
    check_refusal("fit @data.bin", "needs --output");
    check_refusal("fit @data.bin --output @net --width 200", "multiple of 128");
    check_refusal("fit @data.bin --output @net --rate nan", "--rate");
    check_refusal("fit @data.bin --output @data.bin --width 128", "add --force");
    check_refusal("fit @data.bin --output @no/net --width 128", "cannot write");
    const std::string shard = testing::read_file(folder / "data.bin");
    testing::write_file(folder / "data.bin", shard.substr(0, 100));
    check_refusal("inspect @data.bin", "cut short");
    testing::write_file(folder / "data.bin", shard.substr(0, 64) + std::string(32, '\xFF'));
    check_refusal("inspect @data.bin", "record 3 of");
    CHECK(output_of("fit --help").c_str() == doctest::Contains("--weight-decay"));
}

TEST_CASE("progress gives the rate and the time left") {
    CHECK(Progress{100, 37'000}.describe(300, std::chrono::seconds{20}) ==
          "300 of 37000 positions (0%), 10 a second, 1:01:10 left");
}

TEST_CASE("the learning rate rises quickly, then falls to nothing") {
    CHECK(rate_share(1, 1000) < 0.05);
    CHECK(rate_share(21, 1000) > 0.99);
    CHECK(rate_share(510, 1000) == doctest::Approx(0.5).epsilon(0.01));
    CHECK(rate_share(1000, 1000) == doctest::Approx(0).epsilon(0.001));
}

}  // namespace
}  // namespace ivory::train
