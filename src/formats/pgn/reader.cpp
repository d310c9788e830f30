#include "formats/pgn/reader.hpp"

#include "formats/pgn/parser.hpp"
#include "notation/encoding.hpp"
#include "platform/error.hpp"

namespace ivory::formats {

bool PgnReader::next_game() {
    text_.clear();
    try {
        if (!splitter_.next_game()) return false;
    } catch (const Error& fault) {
        throw located_error(name_, splitter_.line(), fault.what());
    }
    first_line_ = splitter_.line();
    ++game_number_;
    return true;
}

GameRecord PgnReader::read() {
    if (!gather_text())
        throw located_error(name_, first_line_, "the game is larger than the limit of 16 MiB");
    return pgn::parse_game(text_, name_, first_line_);
}

void PgnReader::copy_text(const std::function<void(std::string_view)>& sink) {
    sink(text_);
    for (std::string_view part = splitter_.next_part(); !part.empty(); part = splitter_.next_part())
        sink(part);
}

/// False if the game goes on past the limit.
bool PgnReader::gather_text() {
    while (text_.size() <= largest_game) {
        const std::string_view part = splitter_.next_part();
        if (part.empty()) return true;
        text_ += part;
    }
    return false;
}

}  // namespace ivory::formats
