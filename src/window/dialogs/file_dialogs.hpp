#pragma once

// Each dialog opens in `folder`, and sets it to where the player went.

#include <QString>
#include <filesystem>
#include <optional>

class QWidget;

namespace ivory::window {

std::optional<std::filesystem::path> ask_file_to_open(QWidget& parent, QString& folder);

/// It adds the chosen format's ending to a name without one. It may name a file that exists.
std::optional<std::filesystem::path> ask_file_to_save(QWidget& parent, QString& folder);

}  // namespace ivory::window
