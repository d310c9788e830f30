#include "formats/player_name.hpp"

#include <algorithm>
#include <string>

#include "notation/encoding.hpp"
#include "notation/words.hpp"

namespace ivory::formats {
namespace {

/// `Carlsen, Magnus` and `magnus carlsen` give the same words.
std::vector<std::string> name_words(std::string_view name) {
    std::string text = notation::fold_case(name);
    std::ranges::replace_if(
        text, [](char letter) { return letter == ',' || letter == '.'; }, ' ');
    const std::vector<std::string_view> views = notation::split_words(text);
    std::vector<std::string> words{views.begin(), views.end()};
    std::ranges::sort(words);
    return words;
}

}  // namespace

std::vector<Colour> sides_played_by(std::string_view name, const GameTree& tree) {
    const std::vector<std::string> wanted = name_words(name);
    std::vector<Colour> exact;
    std::vector<Colour> partial;
    for (const Colour side : both_colours) {
        const std::vector<std::string> words = name_words(tree.tag(name_of(side)));
        if (!wanted.empty() && std::ranges::includes(words, wanted))
            (words == wanted ? exact : partial).push_back(side);
    }
    return exact.empty() ? partial : exact;
}

}  // namespace ivory::formats
