#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "window/controller.hpp"
#include "window/dialogs/collection_dialog.hpp"

namespace ivory::window {

/// Opening and saving games. A failure is shown in a dialog, and leaves the game as it was.
class FileCommands {
public:
    FileCommands(QWidget& window, Controller& controller)
        : window_(window), controller_(controller), session_(controller.session()) {}

    /// Offers to save an unsaved game. Returns false if the player cancels.
    bool confirm_discard();

    void open();
    void open_my_games();
    /// A collection's first game is opened at once, as in the console, and then its list is shown.
    void open_at_start(const std::filesystem::path& file, const formats::ReadOptions& reading);
    bool has_collection() const { return collection_ != nullptr; }
    /// Shows the list of the last collection again.
    void choose_game();
    void explore();
    /// Lists the explored games that reach the position on view, and opens one there.
    void choose_game_here();
    void drill() { begin_drill({}); }
    void drill_file();
    void report_on_file();
    /// Its buttons start a drill.
    void show_report(const session::ReportReady& ready);
    /// Throws Error if the text is no game.
    void open_text(const std::string& pgn);

    /// Both return whether the game was saved.
    bool save();
    bool save_as();

private:
    void begin_drill(const session::FileAndWords& subject);
    /// For a collection it first shows the list of games.
    void open_file(const std::filesystem::path& file, const formats::ReadOptions& reading);
    void open_game(const std::filesystem::path& file, int number, const formats::ReadOptions& reading,
                   const QString& name);
    void take_up(formats::LoadedGame loaded, const QString& name, const std::filesystem::path& file = {},
                 const formats::ReadOptions& reading = {});
    bool save_to(const std::filesystem::path& file, bool may_replace);

    QWidget& window_;
    Controller& controller_;
    session::Session& session_;
    QString folder_;  ///< Of the last file opened or saved.
    session::FileAndWords last_drilled_;
    std::unique_ptr<CollectionDialog> collection_;
};

}  // namespace ivory::window
