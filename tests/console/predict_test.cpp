#include <doctest/doctest.h>

#include <string>

#include "console/test_console.hpp"
#include "notation/words.hpp"

namespace ivory::testing {

TEST_CASE("predict lists the likely moves, likeliest first, with no heading") {
    TestConsole user;
    const std::string out = user.type("predict 1500").out;
    CHECK(out.starts_with("e4  "));
    double previous = 100;
    double total = 0;
    for (const std::string_view line : notation::split_at(out, '\n')) {
        const std::string_view share = line.substr(line.find("  ") + 2);
        REQUIRE(share.ends_with('%'));
        CHECK(share[share.size() - 3] == '.');
        const double percent = notation::parse_decimal(share.substr(0, share.size() - 1)).value();
        CHECK(percent <= previous);
        total += previous = percent;
    }
    CHECK(total == doctest::Approx(100).epsilon(0.06));

    user.type("position startpos moves e2e4 e7e5");
    CHECK(user.type("predict 1500").out.starts_with("Nf3  "));
    user.type("fen 7k/8/8/8/8/8/6q1/7K w - - 0 1");
    CHECK(user.type("predict 600").out == "Kxg2  100.0%\n");
    user.type("fen 7k/8/8/8/8/8/5q2/7K w - - 0 1");
    CHECK(user.type("predict 2800").out == "No legal moves.\n");
    for (const std::string_view line : {"predict", "predict 599", "predict strong"})
        CHECK(user.type(line).out.empty());
}

}  // namespace ivory::testing
