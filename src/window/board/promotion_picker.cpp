#include "window/board/promotion_picker.hpp"

#include <array>

#include "window/style/colours.hpp"
#include "window/style/pieces.hpp"

namespace ivory::window {
namespace {

// The knight comes second because it is the one underpromotion that is often right.
constexpr std::array picker_order{PieceType::queen, PieceType::knight, PieceType::rook, PieceType::bishop};

}  // namespace

PieceType PromotionPicker::choice_on(Square square) const {
    Square place = to;
    for (const PieceType type : picker_order) {
        if (place == square) return type;
        place += forward(~colour);
    }
    return PieceType::none;
}

void PromotionPicker::draw(QPainter& painter, const BoardGrid& grid, Square hovered) const {
    const double size = grid.square_size;
    painter.fillRect(QRectF{0, 0, 8 * size, 8 * size}, QColor{20, 18, 16, 165});
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (const Square square : all_squares) {
        const PieceType type = choice_on(square);
        if (type == PieceType::none) continue;
        const bool lit = square == hovered;
        const double rounding = size * (lit ? 0.12 : 0.5);
        const double inset = size * (lit ? 0.02 : 0.1);
        painter.setBrush(QColor{lit ? colours::warning : colours::white_share});
        painter.drawRoundedRect(grid.rect(square).adjusted(1, 1, -1, -1), rounding, rounding);
        draw_piece(painter, {colour, type}, grid.rect(square).adjusted(inset, inset, -inset, -inset));
    }
}

}  // namespace ivory::window
