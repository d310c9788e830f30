#include "platform/child_process.hpp"

#include <fmt/format.h>
#include <windows.h>

#include <algorithm>
#include <system_error>

#include "platform/error.hpp"
#include "platform/windows/unicode.hpp"

namespace ivory {
namespace {

constexpr DWORD pipe_bytes = 1 << 16;

/// Windows passes one line, which the child's runtime splits. There a backslash escapes only before a quote.
std::wstring command_line_of(const std::vector<std::string>& command) {
    std::string line;
    for (const std::string& word : command) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char letter : word) {
            if (letter == '"') line.append(backslashes + 1, '\\');
            backslashes = letter == '\\' ? backslashes + 1 : 0;
            line += letter;
        }
        line.append(backslashes, '\\') += '"';
    }
    return windows::to_utf16(line);
}

/// Returns an error number, or 0.
DWORD start_process(const std::vector<std::string>& command, HANDLE input, HANDLE output, HANDLE& process) {
    for (HANDLE end : {input, output}) SetHandleInformation(end, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = input;
    startup.hStdOutput = output;
    startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
    std::wstring line = command_line_of(command);
    PROCESS_INFORMATION started{};
    if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup,
                        &started))
        return GetLastError();
    CloseHandle(started.hThread);
    process = started.hProcess;
    return 0;
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> command) {
    HANDLE its_input = nullptr;
    HANDLE its_output = nullptr;
    DWORD mode = PIPE_NOWAIT;
    const bool is_connected = CreatePipe(&its_input, &input_, nullptr, pipe_bytes) &&
                              CreatePipe(&output_, &its_output, nullptr, pipe_bytes) &&
                              SetNamedPipeHandleState(input_, &mode, nullptr, nullptr);
    const DWORD failure =
        is_connected ? start_process(command, its_input, its_output, process_) : GetLastError();
    CloseHandle(its_input);
    CloseHandle(its_output);
    if (failure == 0) return;
    CloseHandle(input_);
    CloseHandle(output_);
    throw Error(fmt::format("cannot start {}: {}", command[0],
                            std::system_category().message(static_cast<int>(failure))));
}

ChildProcess::~ChildProcess() {
    if (!exit_code_) TerminateProcess(process_, 1);
    wait();
    close_input();
    CloseHandle(output_);
    CloseHandle(process_);
}

void ChildProcess::write(std::string_view text) {
    // A pipe that does not wait may refuse the whole of a write that does not fit, so the writes are small.
    constexpr std::size_t piece = 4096;
    while (!text.empty()) {
        DWORD sent = 0;
        if (!WriteFile(input_, text.data(), static_cast<DWORD>(std::min(text.size(), piece)), &sent, nullptr))
            throw Error("the other program has stopped listening");
        text.remove_prefix(sent);
        if (sent == 0) receive();
    }
}

void ChildProcess::close_input() {
    if (input_ != nullptr) CloseHandle(input_);
    input_ = nullptr;
}

/// An anonymous pipe cannot be waited on, so if it is empty this sleeps for a moment.
void ChildProcess::receive() {
    DWORD count = 0;
    output_has_ended_ = !PeekNamedPipe(output_, nullptr, 0, nullptr, &count, nullptr);
    if (count == 0) return Sleep(1);
    received_.erase(0, consumed_);
    consumed_ = 0;
    const std::size_t kept = received_.size();
    received_.resize(kept + count);
    output_has_ended_ = !ReadFile(output_, &received_[kept], count, &count, nullptr);
    received_.resize(kept + count);
}

bool ChildProcess::receive_before(std::chrono::steady_clock::time_point deadline) {
    if (output_has_ended_) return false;
    const std::size_t had = unread().size();
    receive();
    return unread().size() > had || output_has_ended_ || std::chrono::steady_clock::now() < deadline;
}

int ChildProcess::wait() {
    if (!exit_code_) {
        DWORD code = 0;
        WaitForSingleObject(process_, INFINITE);
        GetExitCodeProcess(process_, &code);
        exit_code_ = static_cast<int>(code);
    }
    return *exit_code_;
}

}  // namespace ivory
