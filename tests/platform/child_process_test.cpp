#include "platform/child_process.hpp"

#include <doctest/doctest.h>

#include "platform/error.hpp"

namespace ivory {
namespace {

constexpr std::chrono::minutes child_timeout{1};

TEST_CASE("a child's lines come without their endings, then its exit code") {
    ChildProcess child{{"sh", "-c", R"(read word; printf '%s\r\nlast' "$word"; exit 3)"}};
    CHECK_FALSE(child.read_line(std::chrono::milliseconds{1}));
    child.write("first\n");
    CHECK(child.read_line(child_timeout) == "first");
    CHECK(child.read_line(child_timeout) == "last");
    CHECK_FALSE(child.read_line(child_timeout));
    CHECK(child.output_has_ended());
    CHECK(child.wait() == 3);
    CHECK_THROWS_AS(child.write("more\n"), Error);
}

TEST_CASE("writing more than the pipes hold does not block") {
    ChildProcess child{{"cat"}};
    const std::string line(1 << 20, 'x');
    child.write(line + '\n');
    child.close_input();
    CHECK(child.read_line(child_timeout) == line);
    CHECK(child.wait() == 0);
}

TEST_CASE("a program that does not exist is named") {
    CHECK_THROWS_WITH_AS(ChildProcess{{"/no/such/program"}},
                         doctest::Contains("cannot start /no/such/program"), Error);
}

}  // namespace
}  // namespace ivory
