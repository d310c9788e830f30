#include "flags/flags.hpp"

#include <doctest/doctest.h>

#include "platform/error.hpp"

namespace ivory::flags {
namespace {

using Words = std::vector<std::string>;

TEST_CASE("flags are told from operands, and the last value counts") {
    const std::vector<Flag> known{{"depth", "N", ""}, {"force", "", ""}};
    const Parsed parsed = parse(known, {"a", "--depth=3", "-depth", "4", "--force", "b"});
    CHECK(parsed.operands == Words{"a", "b"});
    CHECK(parsed.number("depth", 1, 9) == 4);
    CHECK(parsed.has("force"));
    CHECK(!parsed.has("help"));
    CHECK(parse(known, {"-h"}).has("help"));
    CHECK_THROWS_WITH(parse(known, {"--dep", "3"}), "unrecognised option '--dep'");
}

TEST_CASE("a flag sees each of its values, and its refusal names it") {
    Words seen;
    const std::vector<Flag> known{{"data", "FILE", "", [&seen](const std::string& value) {
                                       if (value == "bad") throw Error("no");
                                       seen.push_back(value);
                                   }}};
    parse(known, {"--data", "a", "--data", "b"});
    CHECK(seen == Words{"a", "b"});
    CHECK_THROWS_WITH(parse(known, {"--data", "bad"}), "--data: no");
}

}  // namespace
}  // namespace ivory::flags
