#include "platform/available_memory.hpp"

#include <doctest/doctest.h>

#include "support/files.hpp"

namespace ivory {
namespace {

/// A copy of the files that Linux shows under proc and sys, for a machine with 8,192,000 bytes available.
struct FakeLinux {
    FakeLinux() { put("proc/meminfo", "MemTotal: 16000 kB\nMemFree: 100 kB\nMemAvailable:    8000 kB\n"); }

    void put(std::string_view name, std::string_view text) const {
        std::filesystem::create_directories((root / name).parent_path());
        testing::write_file(root / name, text);
    }
    std::optional<std::uint64_t> available() const { return linux_available_memory(root.path()); }

    testing::ScratchFolder root;
};

TEST_CASE_FIXTURE(FakeLinux, "without a limit, the machine's available memory counts") {
    CHECK(available() == 8'192'000);
    put("proc/self/cgroup", "4:memory:/\n0::/\n");
    put("sys/fs/cgroup/memory.max", "max\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    CHECK(available() == 8'192'000);
}

TEST_CASE_FIXTURE(FakeLinux, "the tightest enclosing cgroup counts, less its use but for the file cache") {
    put("proc/self/cgroup", "0::/pod/container\n");
    put("sys/fs/cgroup/pod/container/memory.max", "5000\n");
    put("sys/fs/cgroup/pod/container/memory.current", "1000\n");
    put("sys/fs/cgroup/pod/container/memory.stat", "anon 700\ninactive_file 200\nactive_file 100\n");
    CHECK(available() == 4300);
    put("sys/fs/cgroup/pod/memory.max", "6000\n");
    put("sys/fs/cgroup/pod/memory.current", "4000\n");
    CHECK(available() == 2000);
    put("sys/fs/cgroup/pod/memory.current", "6001\n");
    CHECK(available() == 0);
}

TEST_CASE_FIXTURE(FakeLinux, "a version 1 container sees its own cgroup at the mount point") {
    put("proc/self/cgroup", "5:cpu,cpuacct:/docker/abc\n4:memory:/docker/abc\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n");
    put("sys/fs/cgroup/memory/memory.usage_in_bytes", "1000\n");
    put("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 200\n");
    CHECK(available() == 4200);
}

TEST_CASE("without Linux's files there is no figure, but this system gives one") {
    const testing::ScratchFolder empty;
    CHECK_FALSE(linux_available_memory(empty.path()));
    CHECK(available_memory() > 0);
}

}  // namespace
}  // namespace ivory
