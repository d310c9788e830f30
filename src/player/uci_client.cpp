#include "player/uci_client.hpp"

#include <fmt/format.h>

#include <optional>

#include "notation/encoding.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::player {

UciClient::UciClient(const std::vector<std::string>& command, std::chrono::seconds patience,
                     const search::Signals& signals)
    : name_(notation::terminal_safe(command.front())), signals_(signals), process_(command) {
    constexpr std::string_view name_prefix = "id name ";
    const search::TimePoint deadline = std::chrono::steady_clock::now() + patience;
    try {
        process_.write("uci\n");
    } catch (const Error&) {
        // It has ended already, which reading reports with its name.
    }
    for (std::string line; notation::trimmed(line) != "uciok"; line = next_line(deadline, "uci")) {
        if (line.starts_with(name_prefix)) name_ = notation::terminal_safe(line.substr(name_prefix.size()));
    }
}

std::string UciClient::next_line(search::TimePoint deadline, std::string_view command) {
    constexpr std::chrono::milliseconds between_polls{20};
    while (!signals_.stop && std::chrono::steady_clock::now() < deadline) {
        if (std::optional<std::string> line = process_.read_line(between_polls)) return *line;
        if (process_.output_has_ended())
            throw Error(fmt::format("{} ended before it answered '{}'", name_, command));
    }
    throw Error(fmt::format("{} did not answer '{}' in time", name_, command));
}

void UciClient::await_ready(search::TimePoint deadline) {
    send("isready\n");
    while (notation::trimmed(next_line(deadline, "isready")) != "readyok") {
    }
}

}  // namespace ivory::player
