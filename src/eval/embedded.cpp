#include "eval/embedded.hpp"

#include "eval/network_file.hpp"
#include "platform/embed.hpp"

IVORY_EMBED(ivory_network, IVORY_NETWORK_FILE);

namespace ivory::eval {

const Network& embedded_network() {
    static const LoadedNetwork loaded{std::span<const char>{ivory_network_begin, ivory_network_end}};
    return loaded.network();
}

std::shared_ptr<const Network> open_network(const std::filesystem::path& file) {
    if (file.empty()) return {std::shared_ptr<void>{}, &embedded_network()};
    const auto loaded = std::make_shared<const LoadedNetwork>(file);
    return {loaded, &loaded->network()};
}

}  // namespace ivory::eval
