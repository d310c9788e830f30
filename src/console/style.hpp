#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "chess/piece.hpp"
#include "platform/terminal.hpp"

namespace ivory::console {

/// Text outside the board keeps the terminal's own colours, so that it reads on light and dark alike.
enum class Emphasis : std::uint8_t { strong, faint, error, badge };

/// Colours of the xterm palette of 256. The squares are mid-tones, on which both sides' men show.
namespace palette {
inline constexpr int white_man = 231;
inline constexpr int black_man = 16;
inline constexpr int light = 109;
inline constexpr int dark = 66;
inline constexpr int light_moved = 143;
inline constexpr int dark_moved = 100;
inline constexpr int picked = 136;
inline constexpr int target = 221;
inline constexpr int capture = 173;
inline constexpr int check = 167;
/// Green, red, yellow and blue.
inline constexpr std::array shapes{71, 131, 178, 68};
}  // namespace palette

/// Colours and piece symbols, as far as the terminal has them. The default one adds nothing.
class Style {
public:
    static constexpr std::string_view reset = "\x1b[0m";

    Style() = default;
    explicit Style(terminal::Capabilities capabilities) : capabilities_(capabilities) {}

    bool has_colour() const { return capabilities_.colour; }
    bool has_unicode() const { return capabilities_.unicode; }
    bool has_cursor() const { return capabilities_.cursor; }

    std::string apply(Emphasis emphasis, std::string_view text) const;
    /// The code that starts these colours; `reset` ends them.
    static std::string colours(int foreground, int background);
    static int colour_of(Piece piece);
    /// One column wide.
    std::string glyph(Piece piece) const;

private:
    terminal::Capabilities capabilities_;
};

/// The number of characters in UTF-8 text, its colour codes aside.
int width_of(std::string_view text);
/// No more than `width` characters of text without colour codes.
std::string cut_to(std::string_view text, int width);
/// With spaces after it, up to `width`.
std::string padded(std::string_view text, int width);

}  // namespace ivory::console
