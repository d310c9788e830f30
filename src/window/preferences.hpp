#pragma once

#include <QSettings>
#include <QSize>
#include <optional>

#include "session/engines.hpp"
#include "session/seat.hpp"

namespace ivory::window {

/// What the window remembers between runs, in `ivory/window.ini` in the user's configuration folder. A value
/// that is missing or makes no sense reads as its default.
class Preferences {
public:
    static constexpr int max_lines = 8;

    session::EngineSettings engine() const;
    void set_engine(const session::EngineSettings& engine);

    std::optional<session::Seats> players() const;
    void set_players(const session::Seats& seats);

    /// No larger than the screen.
    QSize window_size(QSize screen) const;
    void set_window_size(QSize size) { file_.setValue("window/size", size); }

    /// Whether a view such as the evaluation bar is switched on.
    bool shows(const QString& view) const { return file_.value("show/" + view).toBool(); }
    void set_shows(const QString& view, bool on) { file_.setValue("show/" + view, on); }

private:
    QSettings file_{QSettings::IniFormat, QSettings::UserScope, "ivory", "window"};
};

}  // namespace ivory::window
