// Editing, history and completion, by libedit.

#include "console/line_editor.hpp"

#include <fmt/format.h>
#include <histedit.h>

#include <array>
#include <condition_variable>
#include <cstdio>
#include <cwchar>
#include <mutex>
#include <utility>

#include "console/style.hpp"
#include "formats/text_reader.hpp"
#include "notation/encoding.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "platform/terminal.hpp"

namespace ivory::console {
namespace {

constexpr int history_size = 1000;
/// Around the parts of a prompt that take no room.
constexpr char literal_mark = '\1';

/// What people expect from a shell, and libedit leaves unbound or binds otherwise.
constexpr auto key_bindings = std::to_array<std::array<const char*, 2>>({{"^R", "em-inc-search-prev"},
                                                                         {"^W", "ed-delete-prev-word"},
                                                                         {"\\e[3~", "ed-delete-next-char"},
                                                                         {"\\e[1~", "ed-move-to-beg"},
                                                                         {"\\e[4~", "ed-move-to-end"},
                                                                         {"\\e[1;5C", "em-next-word"},
                                                                         {"\\e[1;5D", "ed-prev-word"}});

/// libedit keeps one run of codes for each visible character, so neighbouring runs are joined.
std::string with_codes_marked(std::string_view prompt) {
    std::string marked;
    bool in_code = false;
    for (const char byte : prompt) {
        if (byte == '\x1b') {
            in_code = true;
            if (marked.ends_with(literal_mark)) {
                marked.pop_back();
            } else {
                marked += literal_mark;
            }
        }
        marked += byte;
        if (in_code && byte == 'm') {
            in_code = false;
            marked += literal_mark;
        }
    }
    return marked;
}

void send(std::string_view bytes) {
    fmt::print("{}", bytes);
    static_cast<void>(std::fflush(stdout));
}

/// The input thread holds the lock except while it waits for a key. Only then may the session's thread draw.
class Libedit final : public LineEditor {
public:
    Libedit(bool has_cursor, std::function<void()> wake);
    ~Libedit() override;

    Input read() override;
    void show(const std::string& prompt, const CompletionState& state) override;
    void hide() override;
    void abandon_line() override;
    void close() override;
    void with_terminal_restored(const std::function<void()>& action) override;
    std::vector<std::string> take_choices() override;

private:
    static Libedit& owner_of(EditLine* editor);
    int next_key(wchar_t& key);
    unsigned char complete_word();
    void erase_line();

    bool has_cursor_;
    std::function<void()> wake_;
    terminal::Input input_;
    std::unique_ptr<History, void (*)(History*)> history_;
    std::unique_ptr<EditLine, void (*)(EditLine*)> editor_;

    std::mutex mutex_;
    std::condition_variable_any shown_;
    std::string prompt_;
    std::string marked_prompt_;
    CompletionState state_;
    std::vector<std::string> choices_;
    bool reading_ = false;
    bool hidden_ = false;
    bool abandoning_ = false;
    bool closed_ = false;
};

Libedit::Libedit(bool has_cursor, std::function<void()> wake)
    : has_cursor_(has_cursor),
      wake_(std::move(wake)),
      history_(history_init(), history_end),
      editor_(nullptr, el_end) {
    terminal::use_locale_encoding();
    editor_.reset(el_init("ivory", stdin, stdout, stderr));
    if (!editor_ || !history_) throw Error{"the line editor cannot start"};
    HistEvent event;
    ::history(history_.get(), &event, H_SETSIZE, history_size);
    ::history(history_.get(), &event, H_SETUNIQUE, 1);

    EditLine* editor = editor_.get();
    el_set(editor, EL_CLIENTDATA, this);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_HIST, ::history, history_.get());
    el_set(
        editor, EL_PROMPT_ESC, +[](EditLine* self) { return owner_of(self).marked_prompt_.data(); },
        literal_mark);
    el_set(
        editor, EL_GETCFN, +[](EditLine* self, wchar_t* key) { return owner_of(self).next_key(*key); });
    // The wide call keeps the names where they are; the narrow one leaks copies of them.
    el_wset(
        editor, EL_ADDFN, L"complete", L"Complete the word",
        +[](EditLine* self, wint_t /*key*/) { return owner_of(self).complete_word(); });
    for (const auto& [key, action] : key_bindings) el_set(editor, EL_BIND, key, action, nullptr);
    el_source(editor, nullptr);
    // Last, since `bind -v` or `bind -e` in .editrc resets every key.
    el_set(editor, EL_BIND, "^I", "complete", nullptr);
    el_set(editor, EL_PREP_TERM, 1);
}

Libedit::~Libedit() { el_set(editor_.get(), EL_PREP_TERM, 0); }

Input Libedit::read() {
    std::unique_lock lock{mutex_};
    shown_.wait(lock, [this] { return !hidden_ || closed_; });
    if (closed_) return {};
    reading_ = true;
    int count = 0;
    const char* typed = el_gets(editor_.get(), &count);
    reading_ = false;
    // Keys typed ahead, while the computer thinks, are not to be echoed into the board.
    el_set(editor_.get(), EL_PREP_TERM, 1);

    if (std::exchange(abandoning_, false)) return {Input::Kind::abandoned};
    if (typed == nullptr || closed_) {
        if (!closed_) send("\n");
        return {};
    }
    const std::string line = notation::to_utf8(notation::trimmed(typed));
    if (line.size() > formats::LineReader::longest_line)
        return {Input::Kind::refusal, "the line is over 1 MiB"};
    HistEvent event;
    if (!line.empty())
        ::history(history_.get(), &event, H_ENTER, std::string{notation::trimmed(typed)}.c_str());
    return {Input::Kind::line, line};
}

void Libedit::show(const std::string& prompt, const CompletionState& state) {
    const std::scoped_lock lock{mutex_};
    state_ = state;
    if (prompt == prompt_ && !hidden_) return;
    erase_line();
    prompt_ = prompt;
    marked_prompt_ = with_codes_marked(prompt);
    hidden_ = false;
    if (reading_ && !abandoning_) {
        el_resize(editor_.get());
        el_set(editor_.get(), EL_REFRESH);
    }
    shown_.notify_one();
}

void Libedit::hide() {
    const std::scoped_lock lock{mutex_};
    erase_line();
}

void Libedit::abandon_line() {
    const std::scoped_lock lock{mutex_};
    if (!reading_) return;
    erase_line();
    abandoning_ = true;
    shown_.notify_one();
    input_.wake();
}

void Libedit::close() {
    const std::scoped_lock lock{mutex_};
    erase_line();
    closed_ = true;
    shown_.notify_one();
    input_.wake();
}

void Libedit::with_terminal_restored(const std::function<void()>& action) {
    const std::scoped_lock lock{mutex_};
    erase_line();
    el_set(editor_.get(), EL_PREP_TERM, 0);
    action();
    el_set(editor_.get(), EL_PREP_TERM, 1);
}

std::vector<std::string> Libedit::take_choices() {
    const std::scoped_lock lock{mutex_};
    return std::exchange(choices_, {});
}

Libedit& Libedit::owner_of(EditLine* editor) {
    void* owner = nullptr;
    el_get(editor, EL_CLIENTDATA, &owner);
    return *static_cast<Libedit*>(owner);
}

/// As libedit counts: 1 for a key, and 0 at the end of input. It is called with the lock held.
int Libedit::next_key(wchar_t& key) {
    for (std::mbstate_t state{};;) {
        mutex_.unlock();
        const bool ready = input_.wait();
        mutex_.lock();
        shown_.wait(mutex_, [this] { return !hidden_ || abandoning_ || closed_; });
        if (abandoning_ || closed_) return 0;
        if (!ready) continue;
        char byte = 0;
        if (terminal::Input::read({&byte, 1}) == 0) return 0;
        const std::size_t decoded = std::mbrtowc(&key, &byte, 1, &state);
        if (decoded <= 1) return 1;
        if (decoded == static_cast<std::size_t>(-1)) state = {};
    }
}

unsigned char Libedit::complete_word() {
    const LineInfo* info = el_line(editor_.get());
    const std::string line{info->buffer, info->cursor};
    Completion completion = complete(line, state_);
    const std::string_view word = std::string_view{line}.substr(completion.start);
    if (completion.choices.empty()) return CC_ERROR;
    if (completion.replacement == word) {
        choices_ = std::move(completion.choices);
        wake_();
        return CC_NORM;
    }
    el_deletestr(editor_.get(), width_of(word));
    el_insertstr(editor_.get(), completion.replacement.c_str());
    return CC_REFRESH;
}

/// It is called with the lock held.
void Libedit::erase_line() {
    if (std::exchange(hidden_, true) || !reading_ || abandoning_) return;
    if (!has_cursor_) return send("\n");
    const LineInfoW* line = el_wline(editor_.get());
    const auto rows_above = (width_of(prompt_) + (line->cursor - line->buffer)) / terminal::size().columns;
    send(rows_above > 0 ? fmt::format("\r\x1b[{}A\x1b[J", rows_above) : "\r\x1b[J");
}

}  // namespace

bool LineEditor::can_redraw() { return true; }

std::unique_ptr<LineEditor> LineEditor::make(bool has_cursor, std::function<void()> wake) {
    return std::make_unique<Libedit>(has_cursor, std::move(wake));
}

}  // namespace ivory::console
