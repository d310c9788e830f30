// Where there is no libedit, the terminal edits the line itself.

#include "console/line_editor.hpp"

#include <iostream>
#include <mutex>
#include <utility>

#include "console/script_reader.hpp"
#include "notation/words.hpp"

namespace ivory::console {
namespace {

class PlainPrompt final : public LineEditor {
public:
    Input read() override {
        std::unique_lock lock{mutex_};
        reading_ = true;
        draw();
        lock.unlock();
        const Input typed = lines_.read();
        lock.lock();
        if (typed.kind == Input::Kind::end) leave_row();
        reading_ = drawn_ = false;
        return {typed.kind, std::string{notation::trimmed(typed.text)}};
    }

    void show(const std::string& prompt, const CompletionState& /*state*/) override {
        const std::scoped_lock lock{mutex_};
        if (std::exchange(prompt_, prompt) != prompt) leave_row();
        hidden_ = false;
        draw();
    }

    void hide() override {
        const std::scoped_lock lock{mutex_};
        leave_row();
        hidden_ = true;
    }

    /// The terminal has dropped it already.
    void abandon_line() override { hide(); }

    void close() override {
        hide();
        lines_.close();
    }

    void with_terminal_restored(const std::function<void()>& action) override {
        hide();
        action();
    }

    std::vector<std::string> take_choices() override { return {}; }

private:
    // Both are called with the lock held.
    void draw() {
        if (reading_ && !hidden_ && !std::exchange(drawn_, true)) std::cout << prompt_ << std::flush;
    }
    void leave_row() {
        if (std::exchange(drawn_, false)) std::cout << '\n' << std::flush;
    }

    ScriptReader lines_;
    std::mutex mutex_;
    std::string prompt_;
    bool reading_ = false;
    bool hidden_ = false;
    bool drawn_ = false;
};

}  // namespace

bool LineEditor::can_redraw() { return false; }

// NOLINTNEXTLINE(performance-unnecessary-value-param): the other kind keeps the function.
std::unique_ptr<LineEditor> LineEditor::make(bool /*has_cursor*/, std::function<void()> /*wake*/) {
    return std::make_unique<PlainPrompt>();
}

}  // namespace ivory::console
