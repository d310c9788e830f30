#include "review/themes.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "notation/words.hpp"
#include "review/phase.hpp"
#include "review/reasons.hpp"

namespace ivory::review {
namespace {

struct KindByPhrase {
    ErrorKind kind;
    std::array<std::string_view, 7> phrases;
};

/// The first that fits counts, so the specific ones lead.
constexpr std::array<KindByPhrase, 16> kinds_by_phrase{{
    {{"backRankMate", "Back-rank mates"}, {"on the back rank"}},
    {{"mate", "Mates allowed or missed"}, {"mate in "}},
    {{"hangingPiece", "Hanging pieces"}, {"hangs the"}},
    {{"freePiece", "Free pieces not taken"}, {"takes a free", "takes back"}},
    {{"fork", "Forks"}, {"a fork"}},
    {{"pin", "Pins"}, {"a pin"}},
    {{"skewer", "Skewers"}, {"a skewer"}},
    {{"discoveredAttack", "Discovered attacks"}, {"a discovered"}},
    {{"trappedPiece", "Trapped pieces"}, {" trapped", "traps the"}},
    {{"capturingDefender", "Removing the defender"}, {"removes the defender"}},
    {{"deflection", "Deflections"}, {"a deflection"}},
    {{"advancedPawn", "Passed pawns"}, {"passed pawn", "pawn promote", "new queen"}},
    {{"material", "Pieces lost or not won"},
     {"loses the", "wins the", "loses material", "wins material", "two knights", "two bishops", "two rooks"}},
    {{"exposedKing", "King safety"}, {"king's cover", "on the king", "up the king", "in the centre"}},
    {{"loosePawn", "Pawns lost or not won"}, {"loses a pawn", "wins a pawn", "two pawns"}},
    {{"technique", "Endings and draws"}, {" ending", "stalemate", "a draw by", "throws away"}},
}};

}  // namespace

ErrorKind kind_of_error(const Review& review, std::size_t ply) {
    const std::string words = reason_for(review, ply).words;
    const auto is_in_words = [&words](std::string_view phrase) {
        return !phrase.empty() && words.find(phrase) != std::string::npos;
    };
    for (const auto& [kind, phrases] : kinds_by_phrase)
        if (std::ranges::any_of(phrases, is_in_words)) return kind;
    return other_errors;
}

std::vector<std::string_view> themes_of(const Review& review, std::size_t ply) {
    return {kind_of_error(review, ply).theme, name_of(phase_of(review.game.positions()[ply]))};
}

bool is_theme(std::string_view word) {
    const auto is_word = [word](std::string_view theme) {
        return notation::equal_ignoring_case(theme, word);
    };
    return is_word(other_errors.theme) ||
           std::ranges::any_of(kinds_by_phrase,
                               [&](const KindByPhrase& row) { return is_word(row.kind.theme); }) ||
           std::ranges::any_of(all_phases, [&](GamePhase phase) { return is_word(name_of(phase)); });
}

}  // namespace ivory::review
