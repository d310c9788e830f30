#pragma once

#include <pugixml.hpp>
#include <span>
#include <string>
#include <string_view>

#include "review/review.hpp"

namespace ivory::review {

struct TitledReview {
    std::string title;  ///< Any text.
    Review review;
};

/// An SVG document with a chart for each game, one below another: White's expected score, a dot on each poor
/// move, and each side's summary.
std::string svg_chart(std::span<const TitledReview> games);
/// Whether a file starts as those documents do.
bool is_svg_chart(std::string_view first_bytes);

/// One game's chart without its captions, as an element of a page.
void add_chart(pugi::xml_node parent, const Review& review);

}  // namespace ivory::review
