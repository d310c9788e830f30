#pragma once

#include <optional>

#include "session/engines.hpp"
#include "session/state.hpp"

class QWidget;

namespace ivory::window {

struct SettingsChoice {
    session::Profile me;
    session::EngineSettings engine;
};

/// Opens on the values given, and returns nothing if it is cancelled.
std::optional<SettingsChoice> ask_settings(QWidget& parent, const SettingsChoice& choice);

}  // namespace ivory::window
