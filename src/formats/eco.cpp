#include "formats/eco.hpp"

#include <fstream>
#include <utility>

#include "formats/pgn/reader.hpp"
#include "formats/text_reader.hpp"
#include "notation/encoding.hpp"
#include "platform/error.hpp"

namespace ivory::formats {
namespace {

OpeningNames read_installed() {
    try {
        return OpeningNames{"/usr/share/pgn-extract/eco.pgn"};
    } catch (const Error&) {
        return {};
    }
}

}  // namespace

OpeningNames::OpeningNames(const std::filesystem::path& file) {
    std::ifstream in = open_input(file);
    PgnReader reader{in, display_name(file)};
    while (reader.next_game()) {
        const GameTree tree = reader.read();
        Opening opening{notation::terminal_safe(tree.tag("ECO")), {}};
        for (const char* tag : {"Opening", "Variation", "SubVariation"}) {
            if (tree.tag(tag).empty()) continue;
            opening.name += (opening.name.empty() ? "" : ", ") + notation::terminal_safe(tree.tag(tag));
        }
        if (opening.text().empty() || tree.main_line().empty()) continue;
        const Game game = tree.game();
        openings_.emplace(game.position().key(), std::move(opening));
        for (const Position& position : game.positions()) book_positions_.insert(position.key());
    }
    if (openings_.empty()) throw Error(display_name(file) + " has no game with an ECO or Opening tag");
}

OpeningNames OpeningNames::installed() {
    OpeningNames names;
    names.uses_installed_ = true;
    return names;
}

const OpeningNames& OpeningNames::loaded() const {
    if (!uses_installed_) return *this;
    static const OpeningNames names = read_installed();
    return names;
}

const Opening* OpeningNames::find(const Game& game) const {
    const auto& openings = loaded().openings_;
    for (std::size_t ply = game.positions().size(); ply-- > 0;) {
        if (const auto found = openings.find(game.positions()[ply].key()); found != openings.end())
            return &found->second;
    }
    return nullptr;
}

std::size_t OpeningNames::plies_in_book(const Game& game) const {
    std::size_t plies = game.moves().size();
    while (plies > 0 && !loaded().book_positions_.contains(game.positions()[plies].key())) --plies;
    return plies;
}

}  // namespace ivory::formats
