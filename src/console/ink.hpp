#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "chess/piece.hpp"
#include "platform/terminal.hpp"

namespace ivory::console {

/// Text outside the board keeps the terminal's own colours, so that it reads on light and dark alike.
enum class Tone : std::uint8_t { strong, faint, alarm, badge };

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
inline constexpr int prey = 173;
inline constexpr int check = 167;
}  // namespace palette

/// Dresses text as far as a terminal allows. The default one adds nothing.
class Ink {
public:
    static constexpr std::string_view reset = "\x1b[0m";

    Ink() = default;
    explicit Ink(terminal::Capabilities abilities) : abilities_(abilities) {}

    bool has_colour() const { return abilities_.colour; }
    bool has_unicode() const { return abilities_.unicode; }
    bool has_cursor() const { return abilities_.cursor; }

    std::string toned(Tone tone, std::string_view text) const;
    /// The code that starts these colours; `reset` ends them.
    static std::string colours(int foreground, int background);
    static int colour_of(Piece piece);
    /// One column wide.
    std::string glyph(Piece piece) const;

private:
    terminal::Capabilities abilities_;
};

/// The number of characters in UTF-8 text, its colour codes aside.
int width_of(std::string_view text);
/// With spaces after it, up to `width`.
std::string padded(std::string_view text, int width);

}  // namespace ivory::console
