#include "formats/pgn/tolerant/any_language.hpp"

#include <fmt/format.h>

#include <utility>

#include "notation/words.hpp"

namespace ivory::formats::pgn {
namespace {

struct Reading {
    Language language;
    ParsedGame game;
    std::string_view first_foreign_move;
    bool has_capital_files;

    /// How far the language makes sense of the text. An illegal move was at least understood.
    std::pair<std::size_t, bool> progress() const {
        if (!game.fault) return {std::string_view::npos, true};
        return {game.fault->offset, game.fault->kind != Fault::Kind::unknown_move};
    }
};

Reading read_as(std::string_view text, Language language) {
    Tokenizer tokens{text, language};
    ParsedGame game = parse_game(tokens);
    if (game.fault && game.fault->kind != Fault::Kind::syntax && language != Language::english)
        game.fault->text += fmt::format(" (with {} piece letters)", language_name(language));
    return {language, std::move(game), tokens.first_foreign_move(), tokens.has_capital_files()};
}

std::size_t offset_of(std::string_view part, std::string_view text) {
    return part.empty() ? 0 : part.data() - text.data();
}

bool differ(const Reading& one, const Reading& other) {
    return one.game.tree && other.game.tree && one.progress() == other.progress() &&
           one.game.tree != other.game.tree;
}

ParsedGame ambiguity(const Reading& one, const Reading& other, std::string_view text) {
    const std::string cause =
        fmt::format("the game is legal in both {} and {}, with different moves; choose one with --language",
                    language_name(one.language), language_name(other.language));
    return {std::nullopt, Fault{{offset_of(one.first_foreign_move, text), cause}}, {}};
}

}  // namespace

ParsedGame parse_in_any_language(std::string_view text, std::optional<Language> language) {
    if (language) return read_as(text, *language).game;
    Reading english = read_as(text, Language::english);
    const bool has_bad_move = english.game.fault && english.game.fault->kind != Fault::Kind::syntax;
    if (!has_bad_move && english.first_foreign_move.empty()) return std::move(english.game);

    // Italian has the letters of Spanish. No letter names two pieces among these, so they cannot disagree.
    std::optional<Reading> best;
    for (const Language foreign : {Language::german, Language::french, Language::spanish, Language::dutch}) {
        Reading reading = read_as(text, foreign);
        // A mistyped rook's move may pass for a French king's, but that makes no later fault French.
        if (reading.game.fault && reading.first_foreign_move.empty()) continue;
        if (!best || reading.progress() > best->progress()) best = std::move(reading);
    }
    if (best && english.has_capital_files && differ(english, *best)) return ambiguity(english, *best, text);
    if (best && best->progress() >= english.progress()) return std::move(best->game);

    if (!english.first_foreign_move.empty() && !english.has_capital_files) {
        english.game.warnings.push_back({offset_of(english.first_foreign_move, text),
                                         notation::excerpt(english.first_foreign_move) +
                                             " is not standard SAN, and was read as a pawn's move"});
    }
    return std::move(english.game);
}

}  // namespace ivory::formats::pgn
