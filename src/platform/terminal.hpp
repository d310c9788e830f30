#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace ivory::terminal {

// Whether standard input, or standard output, is a terminal.
bool is_input();
bool is_output();

struct Size {
    int columns = 80;
    int rows = 24;

    bool operator==(const Size&) const = default;
};

Size size();

/// What the terminal can show, going by TERM, NO_COLOR and the locale.
struct Capabilities {
    bool colour = false;
    bool unicode = false;
    bool cursor = false;  ///< It obeys the codes that move the cursor and erase.
};

Capabilities capabilities();

/// What `~` stands for in a typed file name; empty if that is not known.
std::string_view home_folder();

/// Makes the C library decode characters as the terminal sends them.
void use_locale_encoding();

/// Standard input, unbuffered, with a wait that another thread can interrupt.
class Input {
public:
    Input();
    ~Input();

    /// True once read() would not block; false after a wake().
    bool wait() const;
    /// Ends the current wait, or the next.
    void wake() const;
    /// The number of bytes read, which is zero at the end of input.
    static std::size_t read(std::span<char> bytes);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

enum class Signal : std::uint8_t { interrupt, resize, suspend, terminate };

/// While it exists, these signals lose their default action and are passed to `report` on a separate thread.
/// Only one may exist at a time. Windows has only `interrupt`.
class SignalWatch {
public:
    SignalWatch(std::vector<Signal> signals, std::function<void(Signal)> report);
    ~SignalWatch();
    SignalWatch(const SignalWatch&) = delete;
    SignalWatch& operator=(const SignalWatch&) = delete;

    /// Takes the signal's default action. For `suspend`, it returns when the process is resumed.
    static void raise_default(Signal signal);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace ivory::terminal
