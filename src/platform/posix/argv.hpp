#pragma once

#include <string>
#include <vector>

namespace ivory {

/// Pointers into `words`, ended by null, as exec and posix_spawn take them.
inline std::vector<char*> make_argv(std::vector<std::string>& words) {
    std::vector<char*> argv(words.size() + 1, nullptr);
    for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
    return argv;
}

}  // namespace ivory
