#pragma once

#include <filesystem>
#include <memory>

#include "eval/network.hpp"

namespace ivory::eval {

/// The network inside the executable. Throws Error if it was built with a file that is not one.
const Network& embedded_network();

/// The network in `file`, or the embedded one if the path is empty. Throws Error.
std::shared_ptr<const Network> open_network(const std::filesystem::path& file);

}  // namespace ivory::eval
