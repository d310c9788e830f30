#pragma once

// Each dialog opens in `folder`, and sets it to where the player went.

#include <QString>
#include <filesystem>
#include <optional>

#include "review/html_page.hpp"

class QWidget;

namespace ivory::window {

struct FileToSave {
    std::filesystem::path file;
    review::PageKind page_kind;  ///< In case the name is that of a page.
};

std::optional<std::filesystem::path> ask_file_to_open(QWidget& parent, QString& folder);

/// It adds the chosen format's ending to a name without one. It may name a file that exists.
std::optional<FileToSave> ask_file_to_save(QWidget& parent, QString& folder);

}  // namespace ivory::window
