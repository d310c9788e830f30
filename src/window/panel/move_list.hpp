#pragma once

#include <QTextEdit>
#include <functional>
#include <optional>
#include <vector>

#include "session/movetext.hpp"

namespace ivory::window {

/// A game's moves: the main line in two columns, broken by its comments and variations.
class MoveList : public QTextEdit {
public:
    struct Handlers {
        std::function<void(session::NodeId)> select;  ///< Any press on a move or a comment.
        std::function<void(QPoint)> open_menu;        ///< A right click, after `select`.
        std::function<void()> edit_comment;           ///< A double click, after `select`.
    };

    MoveList(QWidget* parent, Handlers handlers);

    void show_tree(const session::GameTree& tree, bool main_line_only);
    /// Highlights the move, and scrolls to it.
    void show_cursor(session::NodeId node);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* /*event*/) override {}
    void resizeEvent(QResizeEvent* event) override;

private:
    /// The characters of one move or comment.
    struct Span {
        int begin;
        int end;
        session::NodeId node;
        bool is_move;
    };
    class Writer;

    const Span* span_at(QPoint point) const;
    void highlight_cursor();

    Handlers handlers_;
    std::vector<Span> spans_;
    std::optional<session::NodeId> cursor_;
};

}  // namespace ivory::window
