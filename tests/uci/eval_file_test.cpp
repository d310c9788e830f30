#include <doctest/doctest.h>
#include <fmt/format.h>

#include <string>
#include <utility>

#include "support/files.hpp"
#include "support/networks.hpp"
#include "uci/client.hpp"

namespace ivory::testing {

TEST_CASE("EvalFile loads another network, names its checksum, and searches nothing while it is bad") {
    const std::string bytes = lively_network_file(ladder.front());
    std::string damaged = bytes;
    damaged[damaged.size() / 2] ^= 1;

    const ScratchFolder folder;
    Client client;
    const auto evaluation = [&client] { return client.ask("eval").last("Evaluation"); };
    const auto load = [&](std::string_view name) {
        return client.ask("setoption name EvalFile value " + (folder / name).string());
    };
    const std::string built_in = evaluation();
    write_file(folder / "good value  name.nnue", bytes);
    const std::uint64_t checksum = eval::LoadedNetwork{std::span{bytes}}.network().checksum();
    CHECK(load("good value  name.nnue").notes(fmt::format("checksum {:016x}", checksum)));
    const std::string loaded = evaluation();
    CHECK(loaded != built_in);

    client.ask("setoption name EvalFile value <empty>");
    write_file(folder / "old.nnue", version_1_file_of(eval::LoadedNetwork{std::span{bytes}}.network()));
    CHECK(load("old.nnue").notes("using the network"));
    CHECK(evaluation() == loaded);

    for (const auto& [contents, reason] :
         {std::pair{std::string(999, 'x'), "not an Ivory network"},
          std::pair{bytes.substr(0, bytes.size() - 1), "cut short"}, std::pair{damaged, "damaged"}}) {
        write_file(folder / "bad.nnue", contents);
        CHECK(load("bad.nnue").notes(reason));
        CHECK(client.ask("eval").notes(reason));
        CHECK(client.search("go depth 2").best_move() == "0000");
    }
    CHECK(load("missing.nnue").notes("no such file"));
    CHECK(client.search("go depth 2").notes("missing.nnue"));
    CHECK(client.ask("bench 1").notes("missing.nnue"));
    load("old.nnue");
    check_search_output(Game{}, client.search("go depth 2"));

    write_file(folder / "old.nnue", lively_network_file(ladder[1]));
    load("old.nnue");
    CHECK(evaluation() != loaded);
    load("missing.nnue");

    client.ask("setoption name EvalFile value <empty>");
    CHECK(evaluation() == built_in);
}

}  // namespace ivory::testing
