#include "tablebase/checksum.hpp"

#include <algorithm>
#include <fstream>
#include <system_error>
#include <vector>

#include "tablebase/city_hash.hpp"

// A table is hashed in chunks of 16 MB, and its checksum is the hash of those hashes.

namespace ivory::tablebase {

std::optional<std::string> checksum_fault(const std::filesystem::path& file, const ReadsOn& reads_on,
                                          Tier tier) {
    constexpr std::uint64_t chunk_bytes = 16 << 20;
    constexpr std::uint64_t piece_bytes = 1 << 20;
    std::error_code error;
    const std::uint64_t file_size = std::filesystem::file_size(file, error);
    if (error) return "cannot be read";
    if (file_size <= sizeof(Hash128)) return "is cut short";

    const std::uint64_t size = file_size - sizeof(Hash128);
    std::vector<char> chunk(std::min(size, chunk_bytes));
    std::ifstream in{file, std::ios::binary};
    std::vector<Hash256> hashes;
    for (std::uint64_t offset = 0; offset < size && in; offset += piece_bytes) {
        if (offset > 0 && !reads_on(offset)) return {};
        const std::uint64_t piece = std::min(piece_bytes, size - offset);
        in.read(chunk.data() + offset % chunk_bytes, static_cast<std::streamsize>(piece));
        const std::size_t filled = offset % chunk_bytes + piece;
        if (in && (filled == chunk_bytes || offset + piece == size))
            hashes.push_back(IVORY_FOR_TIER(tier, city_hash_256)({chunk.data(), filled}));
    }
    Hash128 stored{};
    if (!in.read(reinterpret_cast<char*>(stored.data()), sizeof stored)) return "cannot be read";
    const Hash128 found =
        city_hash_128({reinterpret_cast<const char*>(hashes.data()), hashes.size() * sizeof(Hash256)});
    return found == stored ? "" : "does not match its checksum";
}

}  // namespace ivory::tablebase
