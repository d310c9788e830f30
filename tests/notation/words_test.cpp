#include "notation/words.hpp"

#include <doctest/doctest.h>

#include "notation/numbers.hpp"

namespace ivory::notation {
namespace {

TEST_CASE("text is split at white space, at a separator, or around quotes") {
    using Views = std::vector<std::string_view>;
    CHECK(split_words(" a\tb \n") == Views{"a", "b"});
    CHECK(split_at(":a b::c", ':') == Views{"a b", "c"});
    CHECK(split_quoted(R"(a "b 'c" '' d)") == std::vector<std::string>{"a", "b 'c", "", "d"});
    CHECK_THROWS_WITH(split_quoted("a 'b"), "the quote in ''b' is not closed");
}

TEST_CASE("an excerpt shows what is printable, and cuts between characters") {
    CHECK(excerpt("1–0 Иван\x1B\n\xE9") == "'1–0 Иван??é'");
    CHECK(excerpt(std::string(59, 'x') + "♘♘") == "'" + std::string(59, 'x') + "♘...'");
}

TEST_CASE("a decimal is the whole word, and finite") {
    CHECK(parse_decimal("0.5") == 0.5);
    CHECK(parse_decimal(".25") == 0.25);
    CHECK(parse_decimal("-3") == -3);
    CHECK(parse_decimal("5e7") == 5e7);
    for (const std::string_view word :
         {"", ".", "1,5", " 1", "1x", "1.2.3", "1e", "1e999", "inf", "nan", "0x1"})
        CHECK_MESSAGE(!parse_decimal(word), word);
}

}  // namespace
}  // namespace ivory::notation
