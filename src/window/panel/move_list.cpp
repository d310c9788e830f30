#include "window/panel/move_list.hpp"

#include <QMouseEvent>
#include <QScrollBar>
#include <QTextBlock>
#include <algorithm>
#include <utility>

#include "window/style/colours.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

using session::MoveToken;
using Kind = MoveToken::Kind;

/// Spaces that do not break, and joiners that keep a number with its move and `O-O` in one piece.
QString unbroken(const QString& text) {
    return QString{text}.replace(' ', u'\u00A0').replace('-', "-\u2060");
}

}  // namespace

/// Lays the tokens out. A row of the main line, a comment on it and each of its variations are a paragraph.
class MoveList::Writer {
public:
    Writer(MoveList& list, const session::GameTree& tree)
        : list_(list),
          tree_(tree),
          text_(list.document()),
          em_(list.fontMetrics().height()),
          ply_(2 * tree.start().move_number() + index(tree.start().side_to_move())) {
        text_.beginEditBlock();
    }
    ~Writer() { text_.endEditBlock(); }
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;

    void write(const MoveToken& token) {
        if (token.depth == 0 && token.kind == Kind::move) return write_main_move(token);
        if (token.depth == 0 || (token.depth == 1 && token.kind == Kind::open)) begin_aside(token.depth);
        const bool is_bracket = token.kind == Kind::open || token.kind == Kind::close;
        if (is_bracket && token.depth == 1) return;
        if (needs_space_ && token.kind != Kind::close) insert(" ", colours::faint_text);
        needs_space_ = token.kind != Kind::open;
        const QString text = to_qstring(token.text).simplified();
        if (is_bracket) return insert(text, colours::faint_text);
        if (token.kind == Kind::comment) return insert_span(token, text, colours::comment);
        insert_span(token, unbroken(text + to_qstring(token.signs)),
                    colour_of_mark(session::mark_of(tree_[token.node]), colours::variation));
    }

private:
    void write_main_move(const MoveToken& token) {
        const bool is_whites = ply_ % 2 == 0;
        if (is_whites || !in_row_) {
            QTextBlockFormat row;
            row.setTabPositions({{2.0 * em_, QTextOption::LeftTab}, {7.5 * em_, QTextOption::LeftTab}});
            row.setNonBreakableLines(true);
            begin_paragraph(row, 4);
            in_row_ = true;
            insert(QString::number(ply_ / 2) + (is_whites ? "" : "\t\u00A0…"), colours::faint_text);
        }
        ++ply_;
        insert("\t", colours::text);
        const QString move = to_qstring(token.text).section(' ', -1) + to_qstring(token.signs);
        insert_span(token, unbroken(' ' + move.leftJustified(7) + ' '),
                    colour_of_mark(session::mark_of(tree_[token.node]), colours::text));
    }

    void begin_aside(int depth) {
        QTextBlockFormat aside;
        aside.setLeftMargin(depth == 0 ? em_ / 2.0 : 2.2 * em_);
        begin_paragraph(aside, 2);
        in_row_ = needs_space_ = false;
    }

    void begin_paragraph(QTextBlockFormat format, int margin) {
        format.setTopMargin(margin);
        format.setBottomMargin(margin);
        text_.atStart() ? text_.setBlockFormat(format) : text_.insertBlock(format);
    }

    void insert(const QString& text, QRgb colour) {
        QTextCharFormat format;
        format.setForeground(QColor{colour});
        if (!in_row_) format.setFontPointSize(list_.font().pointSizeF() * 0.9);
        text_.insertText(text, format);
    }

    void insert_span(const MoveToken& token, const QString& text, QRgb colour) {
        const int begin = text_.position();
        insert(text, colour);
        list_.spans_.push_back({begin, text_.position(), token.node, token.kind == Kind::move});
    }

    MoveList& list_;
    const session::GameTree& tree_;
    QTextCursor text_;
    int em_;
    int ply_;  ///< Of the main line's next move: twice its number, plus one for Black.
    bool in_row_ = false;
    bool needs_space_ = false;
};

MoveList::MoveList(QWidget* parent, Handlers handlers) : QTextEdit(parent), handlers_(std::move(handlers)) {
    setAccessibleName("Moves");
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setFocusPolicy(Qt::NoFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    document()->setDocumentMargin(6);
    viewport()->setCursor(Qt::PointingHandCursor);
}

void MoveList::show_tree(const session::GameTree& tree, bool main_line_only) {
    const int scrolled = verticalScrollBar()->value();
    spans_.clear();
    cursor_.reset();
    setExtraSelections({});
    clear();
    {
        Writer writer{*this, tree};
        for (const MoveToken& token : session::movetext(tree, /*unicode=*/true))
            if (!main_line_only || (token.depth == 0 && token.kind == Kind::move)) writer.write(token);
    }
    verticalScrollBar()->setValue(scrolled);
}

void MoveList::show_cursor(session::NodeId node) {
    if (std::exchange(cursor_, node) != node) highlight_cursor();
}

void MoveList::highlight_cursor() {
    const auto span =
        std::ranges::find_if(spans_, [this](const Span& one) { return one.is_move && one.node == cursor_; });
    if (span == spans_.end()) {
        setExtraSelections({});
        verticalScrollBar()->setValue(0);
        return;
    }
    ExtraSelection highlight{QTextCursor{document()}, {}};
    highlight.cursor.setPosition(span->begin);
    setTextCursor(highlight.cursor);  // This lays the text out as far as the move.
    const QRect move = cursorRect(highlight.cursor);
    highlight.cursor.setPosition(span->end, QTextCursor::KeepAnchor);
    highlight.format.setBackground(QColor{colours::accent});
    highlight.format.setForeground(Qt::white);
    setExtraSelections({highlight});

    // A move's comment and variations follow it, so there is more room below than above.
    const int top = verticalScrollBar()->value() + move.top();
    const int room = viewport()->height();
    verticalScrollBar()->setValue(
        std::clamp(verticalScrollBar()->value(), top - room * 2 / 5, top - room / 8));
}

const MoveList::Span* MoveList::span_at(QPoint point) const {
    const QTextCursor nearest = cursorForPosition(point);
    if (point.y() > cursorRect(nearest).bottom() + fontMetrics().height()) return nullptr;
    const auto span = std::ranges::lower_bound(spans_, nearest.position(), {}, &Span::end);
    return span == spans_.end() ? nullptr : &*span;
}

void MoveList::mousePressEvent(QMouseEvent* event) {
    const Span* span = span_at(event->pos());
    if (span == nullptr) return;
    // The list must not scroll away from under the mouse.
    const int scrolled = verticalScrollBar()->value();
    handlers_.select(span->node);
    verticalScrollBar()->setValue(scrolled);
    if (event->button() == Qt::RightButton) handlers_.open_menu(event->globalPosition().toPoint());
}

void MoveList::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && span_at(event->pos()) != nullptr) handlers_.edit_comment();
}

void MoveList::resizeEvent(QResizeEvent* event) {
    QTextEdit::resizeEvent(event);
    highlight_cursor();
}

}  // namespace ivory::window
