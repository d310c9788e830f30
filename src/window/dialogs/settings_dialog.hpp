#pragma once

#include <optional>

#include "session/engines.hpp"

class QWidget;

namespace ivory::window {

/// Opens on the values given, and returns nothing if it is cancelled.
std::optional<session::EngineSettings> ask_settings(QWidget& parent, const session::EngineSettings& settings);

}  // namespace ivory::window
