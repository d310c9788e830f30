#pragma once

#include <array>
#include <atomic>
#include <istream>
#include <streambuf>

#include "console/input_thread.hpp"
#include "formats/text_reader.hpp"
#include "platform/terminal.hpp"

namespace ivory::console {

/// Lines from standard input, with no prompt and no editing.
class ScriptReader : private std::streambuf {
public:
    Input read();
    /// From any thread: the input ends here, even for a read() that is waiting.
    void close();

private:
    int_type underflow() override;

    terminal::Input input_;
    std::atomic<bool> closed_ = false;
    std::array<char, 4096> bytes_{};
    std::istream stream_{this};
    formats::LineReader lines_{stream_};
};

}  // namespace ivory::console
