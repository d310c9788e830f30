#include "formats/outcome.hpp"

#include <array>
#include <cstddef>

#include "formats/pgn/tolerant/spellings.hpp"

namespace ivory::formats {

Result result_of(const std::optional<Outcome>& outcome) {
    if (!outcome) return Result::unfinished;
    if (!outcome->winner) return Result::draw;
    return outcome->winner == Colour::white ? Result::white_wins : Result::black_wins;
}

std::string_view to_text(Result result) {
    constexpr std::array<std::string_view, 4> texts{"*", "1-0", "0-1", "1/2-1/2"};
    return texts[static_cast<std::size_t>(result)];
}

std::optional<Result> parse_result(std::string_view text) {
    text = pgn::after_blanks(text);
    const auto mark = pgn::result_at(text);
    if (!mark || !pgn::after_blanks(text.substr(mark->length)).empty()) return std::nullopt;
    return mark->result;
}

}  // namespace ivory::formats
