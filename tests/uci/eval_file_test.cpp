#include <doctest/doctest.h>

#include <string>
#include <utility>

#include "support/files.hpp"
#include "support/networks.hpp"
#include "uci/client.hpp"

namespace ivory::testing {

TEST_CASE("EvalFile loads another network, and a bad one leaves the current one in use") {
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
    CHECK(load("good value  name.nnue").lines.size() == 1);
    const std::string loaded = evaluation();
    CHECK(loaded != built_in);

    client.ask("setoption name EvalFile value <empty>");
    write_file(folder / "old.nnue", version_1_file_of(eval::LoadedNetwork{std::span{bytes}}.network()));
    CHECK(load("old.nnue").lines.size() == 1);
    CHECK(evaluation() == loaded);

    for (const auto& [contents, reason] :
         {std::pair{std::string(999, 'x'), "not an Ivory network"},
          std::pair{bytes.substr(0, bytes.size() - 1), "cut short"}, std::pair{damaged, "damaged"}}) {
        write_file(folder / "bad.nnue", contents);
        CHECK(load("bad.nnue").notes(reason));
        CHECK(evaluation() == loaded);
    }
    CHECK(load("missing.nnue").notes("no such file"));
    check_search_output(Game{}, client.search("go depth 2"));

    client.ask("setoption name EvalFile value <empty>");
    CHECK(evaluation() == built_in);
}

}  // namespace ivory::testing
