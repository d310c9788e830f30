#include "window/style/painting.hpp"

#include <QTextStream>
#include <array>

namespace ivory::window {

QPainterPath parse_svg_path(const char* commands) {
    QTextStream words{QByteArray{commands}};
    const auto point = [&words] {
        QPointF read;
        words >> read.rx() >> read.ry();
        return read;
    };
    QPainterPath path;
    for (QString command; !(words >> command, command.isEmpty());) {
        if (command == "M") path.moveTo(point());
        if (command == "L") path.lineTo(point());
        if (command == "Z") path.closeSubpath();
        if (command == "C") {
            const std::array points{point(), point(), point()};
            path.cubicTo(points[0], points[1], points[2]);
        }
    }
    return path;
}

QPen round_pen(QRgb colour, double width) {
    return {QColor{colour}, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

void set_font(QPainter& painter, double pixels, bool bold) {
    QFont font = painter.font();
    font.setPixelSize(qRound(pixels));
    font.setBold(bold);
    painter.setFont(font);
}

}  // namespace ivory::window
