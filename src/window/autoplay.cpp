#include "window/autoplay.hpp"

namespace ivory::window {

Autoplay::Autoplay(Controller& controller)
    : session_(controller.session()),
      subscription_(session_.observe([this](const session::Event& event) { on_event(event); })) {
    pause_.setSingleShot(true);
    pause_.setInterval(std::chrono::milliseconds{450});
    pause_.callOnTimeout([this, &controller] {
        controller.run([this] {
            if (session_.play.computer_to_move()) session_.play.request_move();
        });
    });
}

void Autoplay::start() {
    if (!session_.play.computer_to_move()) return;
    session_.play.request_move();
    enabled_ = true;
}

void Autoplay::stop() {
    enabled_ = false;
    pause_.stop();
    session_.interrupt();
}

void Autoplay::on_event(const session::Event& event) {
    using namespace session;
    if (is_any_of<MovePlayed>(event)) {
        enabled_ = enabled_ && session_.play.computer_to_move();
        if (enabled_) pause_.start();
    } else if (is_any_of<GameStarted, GameLoaded, GameEnded, GameAborted, Undone, Redone, MainLineChanged>(
                   event)) {
        enabled_ = false;
        pause_.stop();
    }
}

}  // namespace ivory::window
