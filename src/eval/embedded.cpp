#include "eval/embedded.hpp"

#include "eval/network_file.hpp"
#include "platform/embed.hpp"

IVORY_EMBED(ivory_network, IVORY_NETWORK_FILE);

namespace ivory::eval {

const Network& embedded_network() {
    static const LoadedNetwork loaded{std::span<const char>{ivory_network_begin, ivory_network_end}};
    return loaded.network();
}

}  // namespace ivory::eval
