#include "platform/available_memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

namespace ivory {
namespace {

/// The names under which one version of cgroups reports memory.
struct CgroupFiles {
    const char* mount;
    const char* limit;
    const char* usage;
    const char* stat_prefix;
};

constexpr CgroupFiles cgroup_v1{"sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
                                "total_"};
constexpr CgroupFiles cgroup_v2{"sys/fs/cgroup", "memory.max", "memory.current", ""};

/// Nothing if the file is missing or says "max".
std::optional<std::uint64_t> number_in_file(const std::filesystem::path& file) {
    if (std::uint64_t number = 0; std::ifstream{file} >> number) return number;
    return std::nullopt;
}

/// The number on the line that starts with `key`.
std::optional<std::uint64_t> number_after_key(const std::filesystem::path& file, const std::string& key) {
    std::ifstream lines{file};
    for (std::string word; lines >> word; lines.ignore(std::numeric_limits<std::streamsize>::max(), '\n'))
        if (std::uint64_t number = 0; word == key && lines >> number) return number;
    return std::nullopt;
}

std::optional<std::uint64_t> room_in_cgroup(const std::filesystem::path& folder, const CgroupFiles& files) {
    const auto limit = number_in_file(folder / files.limit);
    if (!limit) return std::nullopt;
    std::uint64_t used = number_in_file(folder / files.usage).value_or(0);
    // The usage includes the file cache, which the kernel drops before it kills a process.
    for (const std::string cache : {"active_file", "inactive_file"}) {
        const auto cached = number_after_key(folder / "memory.stat", files.stat_prefix + cache);
        used -= std::min(used, cached.value_or(0));
    }
    return *limit - std::min(*limit, used);
}

}  // namespace

std::optional<std::uint64_t> linux_available_memory(const std::filesystem::path& root) {
    std::optional<std::uint64_t> least = number_after_key(root / "proc/meminfo", "MemAvailable:");
    if (least) *least *= 1024;

    // Each line is ID:CONTROLLERS:PATH, and version 2 lists no controllers.
    std::ifstream lines{root / "proc/self/cgroup"};
    std::string controllers;
    for (std::string id, path;
         getline(lines, id, ':') && getline(lines, controllers, ':') && getline(lines, path);) {
        if (!controllers.empty() && controllers.find("memory") == std::string::npos) continue;
        const CgroupFiles& files = controllers.empty() ? cgroup_v2 : cgroup_v1;
        // Every ancestor's limit applies. A container may see only its own cgroup, at the mount point.
        for (auto group = std::filesystem::path{path}.relative_path();; group = group.parent_path()) {
            const auto room = room_in_cgroup(root / files.mount / group, files);
            if (room && (!least || *room < *least)) least = room;
            if (group.empty()) break;
        }
    }
    return least;
}

std::optional<std::uint64_t> available_memory() {
    if (const auto bytes = linux_available_memory("/")) return bytes;
    const long pages = sysconf(_SC_PHYS_PAGES);
    if (pages <= 0) return std::nullopt;
    return static_cast<std::uint64_t>(pages) * sysconf(_SC_PAGESIZE);
}

}  // namespace ivory
