#pragma once

#include <array>
#include <cstdint>

/// As 0xAARRGGBB.
namespace ivory::window::colours {

inline constexpr std::uint32_t light_square = 0xFFEFE0C1;
inline constexpr std::uint32_t dark_square = 0xFFB38862;
inline constexpr std::uint32_t last_move = 0x69A8C416;
inline constexpr std::uint32_t selection = 0x80215C2B;
inline constexpr std::uint32_t hovered = 0x4D215C2B;
inline constexpr std::uint32_t premove = 0x80273A75;
inline constexpr std::uint32_t check = 0xFFF01408;
inline constexpr std::uint32_t hint_arrow = 0xB01F7A2E;
inline constexpr std::uint32_t best_arrow = 0x901D4F9C;
inline constexpr std::uint32_t likely_arrow = 0xFF7A3FB0;
inline constexpr std::uint32_t threat_arrow = 0xB0C0281C;
/// Green, red, yellow and blue.
inline constexpr std::array<std::uint32_t, 4> shapes{0xB015781B, 0xB0A82020, 0xC0E69500, 0xB0104098};

inline constexpr std::uint32_t background = 0xFF1B1917;
inline constexpr std::uint32_t panel = 0xFF292623;
inline constexpr std::uint32_t list = 0xFF22201D;
inline constexpr std::uint32_t raised = 0xFF3A3632;
inline constexpr std::uint32_t tray = 0xFFA1978A;  ///< Light enough to show a black man.
inline constexpr std::uint32_t text = 0xFFE8E2D6;
inline constexpr std::uint32_t faint_text = 0xFF9C958A;
inline constexpr std::uint32_t variation = 0xFFC4BDB0;
inline constexpr std::uint32_t comment = 0xFFC9B583;
inline constexpr std::uint32_t disabled_text = 0xFF625D56;
inline constexpr std::uint32_t accent = 0xFF557F34;
inline constexpr std::uint32_t turn = 0xFF86C04E;
inline constexpr std::uint32_t warning = 0xFFF2A65A;
inline constexpr std::uint32_t alarm = 0xFFA83A30;
inline constexpr std::uint32_t inaccuracy = 0xFF62B5E5;
inline constexpr std::uint32_t interesting = 0xFFD58FE0;
inline constexpr std::uint32_t blunder = 0xFFF0645A;
inline constexpr std::uint32_t white_share = 0xFFE4DFD4;
inline constexpr std::uint32_t black_share = 0xFF4A4540;

}  // namespace ivory::window::colours
