#pragma once

#include <filesystem>

class QMenuBar;
class QWidget;

namespace ivory::window {

/// What the mouse does, and every shortcut of the menus.
void show_keys_dialog(QWidget& parent, const QMenuBar& menus);
void show_about_dialog(QWidget& parent, const std::filesystem::path& data_folder);

}  // namespace ivory::window
