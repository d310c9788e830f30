#include "search/hash_file.hpp"

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <span>
#include <string>
#include <system_error>
#include <vector>

#include "platform/atomic_file.hpp"
#include "platform/checked_file.hpp"
#include "platform/error.hpp"

namespace ivory::search {
namespace {

/// A change to the Zobrist keys, or to the layout of a move, an entry or a bucket, needs a new version.
constexpr FileKind hash_file_kind{"hash file", "IVORYHSH", 1};

/// The buckets follow it, and then the checksum of both.
struct HashHeader {
    FileKind::Magic magic = hash_file_kind.magic();
    std::uint32_t version = hash_file_kind.version;
    std::uint32_t megabytes = 0;
    std::uint64_t network = 0;
    std::int32_t generation = 0;
    std::int32_t white_contempt = 0;

    std::string_view bytes() const { return bytes_of(std::span{this, 1}); }
    std::uint64_t checked_size() const { return sizeof(HashHeader) + (std::uint64_t{megabytes} << 20); }
};

using SavedBucket = TranspositionTable::SavedBucket;
constexpr std::size_t buckets_per_megabyte = (1 << 20) / sizeof(SavedBucket);

/// Gives `take` each megabyte of buckets, and the number of the first.
template <typename Take>
void read_buckets(BinaryFile& file, const HashHeader& header, Take take) {
    std::vector<SavedBucket> buckets(buckets_per_megabyte);
    file.seek(sizeof header);
    for (std::uint64_t megabyte = 0; megabyte < header.megabytes; ++megabyte) {
        file.read(buckets.data(), std::span{buckets}.size_bytes());
        take(std::span<const SavedBucket>{buckets}, megabyte * buckets_per_megabyte);
    }
}

HashHeader check_hash_file(BinaryFile& file, std::uint64_t network) {
    HashHeader header;
    const auto start = file.contents<std::string>(sizeof header);
    hash_file_kind.check_header(start, sizeof header);
    std::memcpy(&header, start.data(), sizeof header);
    check_file_size(file.size(), header.checked_size() + sizeof(std::uint64_t));

    Checksum checksum{header.checked_size()};
    checksum.add(header.bytes());
    read_buckets(file, header, [&](auto buckets, std::uint64_t) { checksum.add(bytes_of(buckets)); });
    std::uint64_t expected = 0;
    file.read(&expected, sizeof expected);
    check_checksum(checksum.value(), expected);
    if (header.network != network) {
        throw Error(fmt::format("it was saved with the network {:016x}, and the one in use is {:016x}",
                                header.network, network));
    }
    return header;
}

}  // namespace

void save_hash_file(const std::filesystem::path& file, const TranspositionTable& tt, std::uint64_t network) {
    std::error_code no_file;
    if (std::filesystem::file_size(file, no_file) > 0 && !no_file && !hash_file_kind.starts(file))
        throw Error(fmt::format("cannot write {}: it is there already, and is no hash file", file.string()));

    const HashHeader header{.megabytes = static_cast<std::uint32_t>(tt.megabytes()),
                            .network = network,
                            .generation = tt.generation(),
                            .white_contempt = tt.white_contempt().value()};
    Checksum checksum{header.checked_size()};
    checksum.add(header.bytes());
    checksum.add(tt.bytes());
    const std::uint64_t sum = checksum.value();
    write_atomically(file, std::array{header.bytes(), tt.bytes(), bytes_of(std::span{&sum, 1})});
}

std::uint64_t load_hash_file(const std::filesystem::path& file, TranspositionTable& tt,
                             std::uint64_t network) {
    return load_checked(hash_file_kind, file, [&](BinaryFile& opened) {
        const HashHeader header = check_hash_file(opened, network);
        tt.clear();
        tt.resume(header.generation, Score{header.white_contempt});
        read_buckets(opened, header, [&](auto buckets, std::uint64_t first) {
            tt.restore(buckets, first, header.megabytes * std::uint64_t{buckets_per_megabyte});
        });
        return header.megabytes;
    });
}

}  // namespace ivory::search
