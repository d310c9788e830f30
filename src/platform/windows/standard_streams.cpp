#include "platform/standard_streams.hpp"

#include <windows.h>
#include <winternl.h>

#include <iostream>
#include <streambuf>

#include "platform/terminal.hpp"
#include "platform/windows/unicode.hpp"

namespace ivory {
namespace {

/// Writes UTF-16, which shows rightly whatever the console's code page is.
class ConsoleWriter : public std::streambuf {
public:
    explicit ConsoleWriter(HANDLE console) : console_(console) {}

private:
    std::streamsize xsputn(const char* text, std::streamsize size) override {
        const std::wstring wide = windows::to_utf16({text, static_cast<std::size_t>(size)});
        DWORD written = 0;
        return WriteConsoleW(console_, wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr) ? size
                                                                                                        : 0;
    }

    int_type overflow(int_type code) override {
        const char byte = traits_type::to_char_type(code);
        if (code == traits_type::eof() || xsputn(&byte, 1) == 1) return traits_type::not_eof(code);
        return traits_type::eof();
    }

    HANDLE console_;
};

/// The writer is never freed, since the stream is flushed after all destructors have run.
void connect_if_console(std::ostream& stream, HANDLE handle) {
    DWORD mode = 0;
    if (!GetConsoleMode(handle, &mode)) return;
    SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);  // Fails before Windows 10.
    stream.rdbuf(new ConsoleWriter{handle});
}

/// A line as the console has edited it, in UTF-8. Ctrl-Z at its start ends the input.
std::size_t read_console(HANDLE console, std::span<char> buffer) {
    // A UTF-16 unit takes up to three bytes of UTF-8.
    std::wstring typed(buffer.size() / 3, L'\0');
    DWORD count = 0;
    do {
        // Ctrl-C ends a read with nothing but this error.
        SetLastError(ERROR_SUCCESS);
        ReadConsoleW(console, typed.data(), static_cast<DWORD>(typed.size()), &count, nullptr);
    } while (count == 0 && GetLastError() == ERROR_OPERATION_ABORTED);
    typed.resize(count);
    constexpr wchar_t control_z = 0x1A;
    return typed.starts_with(control_z) ? 0 : windows::to_utf8(typed).copy(buffer.data(), buffer.size());
}

}  // namespace

void set_up_terminal_output() {
    connect_if_console(std::cout, GetStdHandle(STD_OUTPUT_HANDLE));
    connect_if_console(std::cerr, GetStdHandle(STD_ERROR_HANDLE));
}

/// Windows has no such signals.
void ignore_write_signals() {}

/// An empty write would also detect it, but some readers take one for the end of the output.
bool output_is_closed() {
    constexpr ULONG other_end_closed = 4;
    IO_STATUS_BLOCK status{};
    FILE_PIPE_LOCAL_INFORMATION pipe{};
    return NT_SUCCESS(NtQueryInformationFile(GetStdHandle(STD_OUTPUT_HANDLE), &status, &pipe, sizeof pipe,
                                             FilePipeLocalInformation)) &&
           pipe.NamedPipeState == other_end_closed;
}

/// The C library is bypassed, since it would change line ends and stop at a Ctrl-Z, even inside UTF-16.
std::string_view read_standard_input(std::span<char> buffer) {
    static const bool is_typed = terminal::is_input();
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    if (is_typed) return {buffer.data(), read_console(input, buffer)};
    DWORD count = 0;
    ReadFile(input, buffer.data(), static_cast<DWORD>(buffer.size()), &count, nullptr);
    return {buffer.data(), count};
}

}  // namespace ivory
