#include "tools/verify_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "notation/encoding.hpp"
#include "platform/error.hpp"
#include "tablebase/checksum.hpp"
#include "tablebase/table_file.hpp"
#include "tablebase/table_folders.hpp"
#include "tools/stopwatch.hpp"

namespace ivory::tools {

bool verify_tables(const std::string& folders, const Print& print, const search::Signals& signals) {
    constexpr double seconds_between_lines = 5;
    const tablebase::Listing listing{folders};
    const std::vector<tablebase::Listing::File> tables = listing.smallest_first();
    if (tables.empty()) {
        throw Error(listing.faults.empty() ? "there are no tablebase files to verify"
                                           : fmt::format("{}", fmt::join(listing.faults, "; ")));
    }
    std::uint64_t total = 0;
    for (const auto& table : tables) total += table.size;

    const Stopwatch stopwatch;
    std::uint64_t done = 0;
    std::vector<std::string> faults = listing.faults;
    for (const auto& table : tables) {
        double last_line = stopwatch.seconds();
        const auto say = [&](std::uint64_t bytes, const std::string& text) {
            const std::uint64_t percent = 100 * (done + bytes) / std::max<std::uint64_t>(total, 1);
            print(notation::terminal_safe(fmt::format("{:3}%  {} {}", percent, table.path.string(), text)));
            last_line = stopwatch.seconds();
        };
        const auto reads_on = [&](std::uint64_t bytes) {
            if (stopwatch.seconds() >= last_line + seconds_between_lines) say(bytes, "is being read");
            return !signals.stop;
        };
        std::optional<std::string> fault = tablebase::table_fault(table.path);
        if (fault->empty()) fault = tablebase::checksum_fault(table.path, reads_on);
        if (!fault) return false;
        done += table.size;
        say(0, fault->empty() ? "is sound" : *fault);
        if (!fault->empty()) faults.push_back(table.path.string() + ' ' + *fault);
    }
    print(fmt::format("{} of {} tables are sound ({:.1f} MB in {:.2f} s)",
                      tables.size() + listing.faults.size() - faults.size(), tables.size(),
                      static_cast<double>(total) / (1 << 20), stopwatch.seconds()));
    // Again, since they may have scrolled past hours ago.
    for (const std::string& fault : faults) print(notation::terminal_safe("Fault: " + fault));
    return faults.empty();
}

}  // namespace ivory::tools
