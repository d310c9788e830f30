#include "notation/wrapping.hpp"

#include <doctest/doctest.h>

namespace ivory::notation {

TEST_CASE("a wrapped line keeps its indent, and each move with its number") {
    using Lines = std::vector<std::string>;
    CHECK(wrapped_lines("  It loses (12... Nf6 13. Qxf7#)", 18) ==
          Lines{"  It loses", "  (12... Nf6", "  13. Qxf7#)"});
    CHECK(wrapped_lines("Müller   1", 11) == Lines{"Müller   1"});
    CHECK(wrapped_lines("", 10) == Lines{""});
}

}  // namespace ivory::notation
