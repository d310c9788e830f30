#include "platform/child_process.hpp"

#include <doctest/doctest.h>

#include <array>
#include <numeric>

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

TEST_CASE("binary data passes both ways unchanged, between lines of text") {
    ChildProcess child{{"cat"}};
    std::vector<std::uint8_t> sent(1 << 20);
    std::iota(sent.begin(), sent.end(), std::uint8_t{0});
    child.write("before\n");
    child.write(std::as_bytes(std::span{sent}));
    child.write("after\n");

    std::vector<std::uint8_t> received(sent.size());
    CHECK(child.read_line(child_timeout) == "before");
    CHECK(child.read_exactly(std::as_writable_bytes(std::span{received}), child_timeout));
    CHECK(received == sent);
    CHECK(child.read_line(child_timeout) == "after");
}

TEST_CASE("a binary read that comes up short consumes nothing") {
    ChildProcess child{{"cat"}};
    std::array<std::byte, 4> bytes{};
    child.write("abc");
    CHECK_FALSE(child.read_exactly(bytes, std::chrono::milliseconds{10}));
    child.close_input();
    CHECK_FALSE(child.read_exactly(bytes, child_timeout));
    CHECK(child.output_has_ended());
    CHECK(child.read_exactly(std::span{bytes}.first(3), child_timeout));
    CHECK(bytes == std::array{std::byte{'a'}, std::byte{'b'}, std::byte{'c'}, std::byte{0}});
}

TEST_CASE("a later child does not hold an earlier one's input open") {
    ChildProcess first{{"cat"}};
    const ChildProcess second{{"cat"}};
    first.close_input();
    CHECK_FALSE(first.read_line(child_timeout));
    CHECK(first.output_has_ended());
}

TEST_CASE("a program that does not exist is named") {
    CHECK_THROWS_WITH_AS(ChildProcess{{"/no/such/program"}},
                         doctest::Contains("cannot start /no/such/program"), Error);
}

}  // namespace
}  // namespace ivory
