#include <doctest/doctest.h>

#include <string>

#include "human/model_file.hpp"
#include "support/files.hpp"
#include "uci/client.hpp"

namespace ivory::testing {

TEST_CASE("HumanFile loads another model, and a bad one leaves the current one in use") {
    const ScratchFolder folder;
    // With no weights, every move is as likely as the next.
    const std::string aimless = human::to_bytes(human::Weights(human::weight_count, 0));
    write_file(folder / "aimless.human", aimless);
    write_file(folder / "bad.human", aimless.substr(0, 5000));

    Client client;
    client.ask("setoption name UCI_LimitStrength value true");
    client.ask("setoption name UCI_Elo value 600");
    client.ask("setoption name Seed value 1");
    const auto kings_pawns = [&client] {
        int count = 0;
        for (int attempt = 0; attempt < 30; ++attempt) {
            if (client.search("go depth 1").best_move() == "e2e4") ++count;
        }
        return count;
    };
    const std::string set_file = "setoption name HumanFile value ";
    client.ask(set_file + (folder / "aimless.human").string());
    CHECK(kings_pawns() < 8);
    CHECK(client.ask(set_file + (folder / "bad.human").string()).notes("cut short"));
    CHECK(kings_pawns() < 8);
    client.ask(set_file + "<empty>");
    CHECK(kings_pawns() > 8);
}

}  // namespace ivory::testing
