#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "console/completion.hpp"
#include "console/input_thread.hpp"

namespace ivory::console {

/// A prompt and the line typed after it. One thread calls read() and another the rest. A build has one of two
/// kinds, from the folder libedit or plain.
class LineEditor {
public:
    /// `wake` is called when take_choices() has some. Throws Error if the editor cannot start.
    static std::unique_ptr<LineEditor> make(bool has_cursor, std::function<void()> wake);
    /// Whether it can put a half-typed line back, after the screen has been drawn over.
    static bool can_redraw();

    LineEditor() = default;
    virtual ~LineEditor() = default;
    LineEditor(const LineEditor&) = delete;
    LineEditor& operator=(const LineEditor&) = delete;

    virtual Input read() = 0;

    /// Sets the prompt, and draws it with the line so far if it is new or was hidden.
    virtual void show(const std::string& prompt, const CompletionState& state) = 0;
    /// Takes the line out of the way until show().
    virtual void hide() = 0;
    /// Drops what has been typed, after Ctrl-C.
    virtual void abandon_line() = 0;
    /// Ends the current read() and all later ones.
    virtual void close() = 0;
    /// Puts the terminal in its usual mode while `action` runs.
    virtual void with_terminal_restored(const std::function<void()>& action) = 0;
    /// The completions that the user asked to see.
    virtual std::vector<std::string> take_choices() = 0;
};

}  // namespace ivory::console
