#include "formats/pgn/tolerant/any_language.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/pgn/syntax.hpp"
#include "formats/pgn/tolerant/word.hpp"
#include "notation/typed_move.hpp"
#include "notation/words.hpp"

namespace ivory::formats::pgn {
namespace {

struct Reading {
    Language language;
    ParsedGame game;
    /// How far the language makes sense of the tokens. An illegal move was at least understood.
    std::pair<std::size_t, bool> progress;
};

Reading read_as(std::span<const Token> tokens, Language language) {
    ParsedGame game = parse_game(tokens, language);
    const std::size_t reached = game.fault ? game.fault->token : tokens.size();
    if (!game.fault || tokens[reached].kind != Token::Kind::move)
        return {language, std::move(game), {reached, true}};
    if (language != Language::english)
        game.fault->text += fmt::format(" (with {} piece letters)", language_name(language));
    const std::string move = in_english(word_at(tokens[reached].text).plain, language).value_or("");
    return {language, std::move(game), {reached, notation::looks_like_move(move)}};
}

}  // namespace

ParsedGame parse_in_any_language(std::span<const Token> tokens, std::optional<Language> language) {
    Reading english = read_as(tokens, language.value_or(Language::english));
    const auto is_foreign = [](const Token& token) {
        return token.kind == Token::Kind::move && !token.is_plain &&
               has_foreign_letter(word_at(token.text).plain);
    };
    const auto foreign = static_cast<std::size_t>(std::ranges::find_if(tokens, is_foreign) - tokens.begin());
    if (language || foreign == tokens.size()) return std::move(english.game);

    // No letter names two pieces among these, so they cannot disagree.
    std::optional<Reading> best;
    for (const Language other : foreign_alphabets) {
        Reading reading = read_as(tokens, other);
        if (reading.progress.first >= foreign && (!best || reading.progress > best->progress))
            best = std::move(reading);
    }
    if (best && best->game.tree && best->progress == english.progress &&
        best->game.tree != english.game.tree) {
        const std::string cause = fmt::format(
            "the game is legal in both English and {}, with different moves; choose one with --language",
            language_name(best->language));
        return {std::nullopt, Remark{foreign, cause}, {}};
    }
    if (best && best->progress >= english.progress) return std::move(best->game);
    const auto has_small_letters = [](const Token& token) {
        return token.kind == Token::Kind::move && std::ranges::any_of(token.text, is_lower);
    };
    if (std::ranges::any_of(tokens, has_small_letters))
        english.game.warnings.push_back({foreign, notation::excerpt(tokens[foreign].text) +
                                                      " is not standard SAN, and was read as a pawn's move"});
    return std::move(english.game);
}

}  // namespace ivory::formats::pgn
