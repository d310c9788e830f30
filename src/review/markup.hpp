#pragma once

// Building SVG and HTML. pugixml does the escaping, so that a user's text stays text.

#include <initializer_list>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <utility>

namespace ivory::review {

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

pugi::xml_node add_element(pugi::xml_node parent, const char* name, Attributes attributes = {});
/// Any UTF-8. The characters that XML cannot hold become `?`. Returns the parent.
pugi::xml_node add_text(pugi::xml_node parent, std::string_view text);

std::string svg_number(double value);

}  // namespace ivory::review
