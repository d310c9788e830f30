#include "window/style/theme.hpp"

#include <QApplication>
#include <QLabel>
#include <QPalette>
#include <algorithm>
#include <array>

#include "window/style/colours.hpp"
#include "window/style/painting.hpp"
#include "window/style/pieces.hpp"

namespace ivory::window {
namespace {

constexpr const char* style_sheet = R"(
    QMenuBar { background: palette(window); padding: 2px 4px; }
    QMenuBar::item { padding: 4px 10px; border-radius: 4px; }
    QMenuBar::item:selected { background: palette(button); }
    #panel { background: palette(base); border-radius: 6px; }
    #heading { font-size: 14pt; font-weight: bold; }
    #note { color: palette(midlight); }
    #note[refusal="true"] { color: palette(bright-text); }
    QPushButton, #panel QToolButton {
        background: palette(button); border: 1px solid transparent; border-radius: 4px; padding: 6px 2px; }
    QDialog QPushButton { min-width: 64px; padding: 6px 10px; }
    QPushButton:hover, #panel QToolButton:hover { background: palette(light); }
    QPushButton:focus { border-color: palette(midlight); }
    QPushButton:default, QPushButton:checked, #panel QToolButton:checked { background: palette(highlight); }
    QPushButton:disabled { background: palette(button); }
    QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
    #panel QToolButton#flat { background: none; padding: 4px 2px; }
    #panel QToolButton#flat:hover { background: palette(button); }
    #panel QTextEdit { background: palette(alternate-base); border: none; }
    #panel QScrollBar:vertical { background: palette(alternate-base); width: 8px; }
    #panel QScrollBar::handle:vertical { background: palette(light); border-radius: 4px; min-height: 24px; }
    #panel QScrollBar::add-line, #panel QScrollBar::sub-line { height: 0; }
    #panel QScrollBar::add-page, #panel QScrollBar::sub-page { background: none; }
)";

QPalette dark_palette() {
    QPalette palette{QColor{colours::raised}, QColor{colours::background}};
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, colours::text);
        palette.setColor(QPalette::Disabled, role, colours::disabled_text);
    }
    palette.setColor(QPalette::Base, colours::panel);
    palette.setColor(QPalette::AlternateBase, colours::list);
    palette.setColor(QPalette::Light, QColor{colours::raised}.lighter(130));
    palette.setColor(QPalette::Disabled, QPalette::Light, Qt::transparent);  // Or disabled text is etched.
    palette.setColor(QPalette::Midlight, colours::faint_text);
    palette.setColor(QPalette::PlaceholderText, colours::faint_text);
    palette.setColor(QPalette::BrightText, colours::warning);
    palette.setColor(QPalette::Highlight, colours::accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    return palette;
}

/// By Icon: lines in a square of 24 units.
constexpr std::array icon_paths{
    "M 6 6 L 6 18 M 17 6 L 11 12 L 17 18",
    "M 15 6 L 9 12 L 15 18",
    "M 9 6 L 15 12 L 9 18",
    "M 18 6 L 18 18 M 7 6 L 13 12 L 7 18",
    "M 7.5 19 L 7.5 5 M 4 8.5 L 7.5 5 L 11 8.5 M 16.5 5 L 16.5 19 M 13 15.5 L 16.5 19 L 20 15.5",
    "M 4 5 L 4 19 L 20 19 M 8 14 L 11.5 9 L 15 13 L 19.5 6.5",
    "M 4 6 L 6 6 M 10 6 L 20 6 M 4 12 L 6 12 M 10 12 L 18 12 M 4 18 L 6 18 M 10 18 L 16 18",
    "M 4.5 7 L 19.5 7 M 9.5 7 L 9.5 4 L 14.5 4 L 14.5 7 M 6.5 7 L 7.5 20 L 16.5 20 L 17.5 7",
    "M 7 4 L 7 18 L 10.8 14.8 L 13.3 20.5 L 15.8 19.4 L 13.3 13.8 L 18 13.2 Z",
};

constexpr int icon_pixels = 128;

QPixmap icon_picture(Icon icon, QRgb colour) {
    QPixmap picture{icon_pixels, icon_pixels};
    picture.fill(Qt::transparent);
    QPainter painter{&picture};
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setWindow(0, 0, 24, 24);
    painter.strokePath(parse_svg_path(icon_paths.at(static_cast<std::size_t>(icon))), round_pen(colour, 2));
    return picture;
}

}  // namespace

void apply_theme(QApplication& application) {
    QApplication::setStyle("Fusion");
    QFont font = QApplication::font();
    font.setPointSizeF(std::max(font.pointSizeF(), 10.0));
    QApplication::setFont(font);
    QApplication::setPalette(dark_palette());
    QApplication::setWindowIcon(piece_picture({Colour::white, PieceType::knight}, icon_pixels));
    application.setStyleSheet(style_sheet);
}

QIcon icon_of(Icon icon) {
    QIcon result{icon_picture(icon, colours::text)};
    result.addPixmap(icon_picture(icon, colours::disabled_text), QIcon::Disabled);
    return result;
}

QRgb colour_of_mark(std::string_view mark, QRgb unmarked) {
    if (mark == "??") return colours::blunder;
    if (mark == "?") return colours::warning;
    if (mark == "?!") return colours::inaccuracy;
    if (mark == "!?") return colours::interesting;
    return mark.empty() ? unmarked : colours::turn;
}

QLabel* plain_label(QWidget& parent, const char* style_name) {
    auto* label = make<QLabel>(&parent);
    label->setObjectName(style_name);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    return label;
}

QString to_sentence(std::string_view message) {
    const QString text = to_qstring(message);
    return text.left(1).toUpper() + text.mid(1) + '.';
}

}  // namespace ivory::window
