// What ChildProcess does alike on every system. The rest is in posix/ and windows/.

#include "platform/child_process.hpp"

#include <algorithm>

#include "platform/error.hpp"

namespace ivory {
namespace {

/// Far above any line of a protocol. Without a limit, a child that never ends a line would fill the memory.
constexpr std::size_t max_child_line = std::size_t{16} << 20;

}  // namespace

std::optional<std::string> ChildProcess::read_line(std::chrono::milliseconds timeout) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    // The last line may lack its ending.
    while (!has_line() && !(output_has_ended_ && !unread().empty())) {
        if (unread().size() > max_child_line) throw Error("the other program's line is too long");
        if (!receive_before(deadline)) return std::nullopt;
    }
    std::string line{unread().substr(0, unread().find('\n'))};
    consumed_ += std::min(line.size() + 1, unread().size());
    if (line.ends_with('\r')) line.pop_back();
    return line;
}

bool ChildProcess::read_exactly(std::span<std::byte> bytes, std::chrono::milliseconds timeout) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    while (unread().size() < bytes.size())
        if (!receive_before(deadline)) return false;
    consumed_ += unread().copy(reinterpret_cast<char*>(bytes.data()), bytes.size());
    return true;
}

}  // namespace ivory
