#include "formats/shapes.hpp"

#include <doctest/doctest.h>

#include <string>
#include <vector>

namespace ivory::formats {
namespace {

using Comments = std::vector<std::string>;

constexpr Square e2 = Square::at(4, 1);
constexpr Square e4 = Square::at(4, 3);
constexpr Square e5 = Square::at(4, 4);

TEST_CASE("shapes are read as Lichess and ChessBase write them") {
    const std::vector<Shape> shapes{{e5, e5, ShapeColour::red}, {e2, e4}, {e4, e5, ShapeColour::blue}};
    CHECK(shapes_in({"[%csl Re5][%cal Ge2e4,Be4e5] The centre."}) == shapes);
    CHECK(shapes_in({"The centre. [%cal\nGe2e4,\nBe4e5 ]", "[%csl Re5]"}) == shapes);
    CHECK(shapes_in({"[%cal Xe2e4,Ge2e9,Ge2e] [%clk 0:01:00] [%csl Ge5"}).empty());
}

TEST_CASE("shapes are drawn, recoloured and removed, and all else in the comments stays") {
    Comments comments{"Good. [%cal Ge2e4,Oa1a2] Now what? [%eval 0.3]"};
    toggle_shape(comments, {e2, e4, ShapeColour::red});
    CHECK(comments == Comments{"Good. [%cal Oa1a2,Re2e4] Now what? [%eval 0.3]"});
    toggle_shape(comments, {e5, e5});
    toggle_shape(comments, {e2, e4, ShapeColour::red});
    CHECK(comments == Comments{"[%csl Ge5]", "Good. [%cal Oa1a2] Now what? [%eval 0.3]"});
    toggle_shape(comments, {e5, e5});
    remove_shapes(comments, /*circles=*/false);
    CHECK(comments == Comments{"Good. Now what? [%eval 0.3]"});
}

}  // namespace
}  // namespace ivory::formats
