#pragma once

#include <QTimer>

#include "window/controller.hpp"

namespace ivory::window {

/// Starts and pauses computer players. Between two computers it adds a delay, so that a person can follow.
class Autoplay {
public:
    explicit Autoplay(Controller& controller);

    bool running() const { return pause_.isActive() || session_.play.thinking(); }
    void start();
    void stop();

private:
    void on_event(const session::Event& event);

    session::Session& session_;
    bool enabled_ = false;
    QTimer pause_;
    session::Session::Subscription subscription_;
};

}  // namespace ivory::window
