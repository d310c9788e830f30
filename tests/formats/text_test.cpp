#include "notation/encoding.hpp"

#include <doctest/doctest.h>

#include <sstream>

#include "formats/spellings.hpp"
#include "formats/text_reader.hpp"

namespace ivory::formats {
namespace {

using namespace std::string_literals;

/// A pipe that yields one byte at a time.
class Trickle : public std::streambuf {
public:
    explicit Trickle(std::string bytes) : bytes_(std::move(bytes)) {}
    std::size_t taken() const { return taken_; }

private:
    int_type underflow() override {
        if (taken_ == bytes_.size()) return traits_type::eof();
        char* const next = &bytes_[taken_++];
        setg(next, next, next + 1);
        return traits_type::to_int_type(*next);
    }

    std::string bytes_;
    std::size_t taken_ = 0;
};

std::vector<std::string> trickled_lines(const std::string& bytes) {
    Trickle pipe{bytes};
    std::istream in{&pipe};
    LineReader reader{in};
    std::vector<std::string> lines;
    while (auto line = reader.next()) lines.push_back(*line);
    return lines;
}

TEST_CASE("text reads the same however it was saved, whole or a byte at a time") {
    for (const std::string& bytes : testing::saved_forms("Réti\n\nwins")) {
        CHECK(trickled_lines(bytes) == std::vector<std::string>{"Réti", "", "wins"});
    }
    CHECK(trickled_lines("").empty());
    CHECK(trickled_lines("\xFF\xFE\x3E\xD8\x00\xDE\x3E\xD8!\0"s) ==
          std::vector<std::string>{"\U0001FA00\uFFFD!"});
}

TEST_CASE("bytes that are not UTF-8 are Windows-1252") {
    CHECK(notation::to_utf8("\x93 \x80 \xFC \x94") == "“ € ü ”");
    CHECK(notation::to_utf8("♘ ü \U0001FA00") == "♘ ü \U0001FA00");
    CHECK(notation::to_utf8("\xC0\x9B \xED\xA0\x80 \xE2") == "À› í\u00A0€ â");
    CHECK(notation::to_utf8("\x81 \xF4\x90\x80\x80") == "\uFFFD ô\uFFFD€€");
    const std::string long_text = "é" + testing::replaced(std::string(3000, 'x'), "x", "♘");
    CHECK(notation::to_utf8(long_text + "\xE9") == long_text + "é");
    CHECK(trickled_lines("♘\xE2\n\xE2\x80") == std::vector<std::string>{"♘â", "â€"});
}

TEST_CASE("a line is returned without waiting for the next") {
    for (const std::string& first : {"\n"s, "e4\n"s, "e4\r"s}) {
        Trickle pipe{first + "\nquit\n"};
        std::istream in{&pipe};
        CHECK(LineReader{in}.next().has_value());
        CHECK(pipe.taken() == first.size());
    }
}

TEST_CASE("a line over the limit is refused, and the next one is read") {
    const std::string longest(LineReader::longest_line, 'x');
    std::istringstream in{longest + '\n' + longest + "x\nquit\n"};
    LineReader reader{in};
    CHECK(reader.next() == longest);
    CHECK_THROWS_WITH(reader.next(), "the line is longer than the limit of 1 MiB");
    CHECK(reader.next() == "quit");
    CHECK(reader.line_number() == 3);
}

TEST_CASE("no control character reaches a terminal") {
    CHECK(notation::terminal_safe("\x1B[2J\a\x7F\0\u009B"s) == "?[2J????");
    CHECK(notation::terminal_safe("\x9B") == "›");
    CHECK(notation::terminal_safe("\xE2\x80\xAE") == "?");
    CHECK(notation::terminal_safe("Réti\t♘\r\n") == "Réti ♘  ");
    CHECK(notation::terminal_safe_lines("a\n\x1B") == "a\n?");
}

}  // namespace
}  // namespace ivory::formats
