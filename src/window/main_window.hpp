#pragma once

#include <QMenuBar>
#include <QTimer>

#include "window/actions.hpp"
#include "window/board/board_view.hpp"
#include "window/board/evaluation_bar.hpp"
#include "window/board/likely_moves.hpp"
#include "window/board/play_control.hpp"
#include "window/board/player_strip.hpp"
#include "window/panel/setup_panel.hpp"
#include "window/panel/side_panel.hpp"

namespace ivory::window {

/// A view of a session. It follows whatever another view does to it.
class MainWindow : public QWidget {
public:
    explicit MainWindow(session::Session& session);
    ~MainWindow() override { commands_.preferences().set_window_size(size()); }

    /// Opens the file of the command line.
    void open_at_start(const std::filesystem::path& file, const formats::ReadOptions& reading);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void refresh();
    void refresh_evaluation();
    void lay_out();

    session::Session& session_;
    Controller controller_;
    Commands commands_;
    QMenuBar menus_;
    Actions actions_;
    LikelyMoves likely_moves_;
    BoardView board_;
    EvaluationBar evaluation_;
    PlayerStrip upper_player_;
    PlayerStrip lower_player_;
    PlayControl play_;
    SetupPanel* setup_;
    SidePanel panel_;
    QTimer after_events_;  ///< Defers the refresh: an observer must not command the session.
    QTimer next_poll_;
    int wheel_angle_ = 0;
    session::Session::Subscription subscription_;
};

}  // namespace ivory::window
