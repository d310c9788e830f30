#pragma once

// Each dialog opens in `folder`, and sets it to where the player went.

#include <QString>
#include <filesystem>
#include <optional>

class QWidget;

namespace ivory::window {

struct GameInFile {
    std::filesystem::path file;
    int number = 1;
};

/// For a file of several games, it also asks which.
std::optional<GameInFile> ask_game_to_open(QWidget& parent, QString& folder);

/// It adds the chosen format's ending to a name without one, and asks before it names an existing file.
std::optional<std::filesystem::path> ask_file_to_save(QWidget& parent, QString& folder);

}  // namespace ivory::window
