#pragma once

// The network as bytes. docs/training.md gives the layout.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "eval/network.hpp"
#include "platform/large_memory.hpp"

namespace ivory::eval {

/// Whether it is a file that starts as a network does, sound or not.
bool looks_like_network(const std::filesystem::path& file);

/// The contents of a network file, whose numbers `number_at` gives.
std::string to_bytes(const Architecture& architecture,
                     const std::function<int(Tensor tensor, int row, int column)>& number_at);

/// Checks the contents of a network file and points into them, so they must stay, aligned to 64 bytes.
/// Throws Error with the cause.
Network view_network(std::string_view bytes);

/// A network that owns its weights, on huge pages. Moving it leaves them in place.
class LoadedNetwork {
public:
    /// Throws Error with the file and the cause.
    explicit LoadedNetwork(const std::filesystem::path& file);
    /// From the contents of a file. Throws Error with the cause.
    explicit LoadedNetwork(std::span<const char> bytes);
    LoadedNetwork(LoadedNetwork&&) = default;
    LoadedNetwork& operator=(LoadedNetwork&&) = default;

    const Network& network() const { return network_; }

private:
    LargeVector<char> bytes_;
    Network network_;
};

}  // namespace ivory::eval
