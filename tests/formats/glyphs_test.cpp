#include "formats/glyphs.hpp"

#include <doctest/doctest.h>

#include <vector>

namespace ivory::formats {
namespace {

TEST_CASE("each glyph is read as it is typed and as it is printed") {
    for (const Glyph& glyph : glyphs()) {
        CHECK(parse_glyph(glyph.ascii) == glyph.nag);
        CHECK(parse_glyph(glyph.symbol) == glyph.nag);
    }
    CHECK(parse_glyph("+/=") == Nag{14});
    CHECK(parse_glyph("$140") == Nag{140});
    for (const char* text : {"", "$0", "$256", "+", "!!!"}) CHECK_FALSE(parse_glyph(text));
}

TEST_CASE("a glyph replaces those that it contradicts, and follows its move as in a book") {
    std::vector<Nag> nags{Nag{133}, Nag{20}, Nag::dubious, Nag{140}};
    CHECK(glyph_text(nags, false) == "?! +- counterplay $140");
    set_glyph(nags, Nag{16});
    set_glyph(nags, Nag::good);
    set_glyph(nags, Nag{140});
    CHECK(glyph_text(nags, true) == "! ± ⇆ $140");
    CHECK(glyph_text(std::vector{Nag{10}}, true) == " =");
}

}  // namespace
}  // namespace ivory::formats
