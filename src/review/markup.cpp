#include "review/markup.hpp"

#include <fmt/format.h>

#include "notation/encoding.hpp"

namespace ivory::review {

pugi::xml_node add_element(pugi::xml_node parent, const char* name, Attributes attributes) {
    pugi::xml_node element = parent.append_child(name);
    for (const auto& [key, value] : attributes) element.append_attribute(key) = value.c_str();
    return element;
}

pugi::xml_node add_text(pugi::xml_node parent, std::string_view text) {
    std::string safe = notation::terminal_safe(text);
    for (const std::string_view noncharacter : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
        for (std::size_t at = safe.find(noncharacter); at != std::string::npos;
             at = safe.find(noncharacter, at))
            safe.replace(at, noncharacter.size(), "?");
    }
    parent.append_child(pugi::node_pcdata).set_value(safe.c_str());
    return parent;
}

std::string svg_number(double value) { return fmt::format("{:.1f}", value); }

}  // namespace ivory::review
