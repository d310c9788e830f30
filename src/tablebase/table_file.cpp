#include "tablebase/table_file.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <fstream>
#include <string_view>
#include <vector>

#include "tablebase/material.hpp"

// The layout of a Syzygy table, as Ronald de Man's probing code reads it. A table holds a part for each side
// to move (WDL only) and for each file of the leading pawn. The header describes all parts, and then come
// their indices, their block lengths, their blocks, and a checksum.

namespace ivory::tablebase {
namespace {

constexpr std::uint64_t wdl_magic = 0x5D23E871;
constexpr std::uint64_t dtz_magic = 0xA50C66D7;
constexpr std::uint64_t alignment = 64;
constexpr std::uint64_t checksum_bytes = 16;

/// Reads little-endian numbers. Past the end of the file they are zero.
class Reader {
public:
    explicit Reader(const std::filesystem::path& file) : in_(file, std::ios::binary) {}

    bool is_open() const { return in_.is_open(); }
    std::uint64_t offset() const { return offset_; }
    void skip(std::uint64_t bytes) { offset_ += bytes; }
    void align(std::uint64_t bytes) { offset_ = (offset_ + bytes - 1) / bytes * bytes; }

    std::uint64_t number(int bytes) {
        std::array<unsigned char, 8> buffer{};
        if (offset_ != stream_offset_) in_.seekg(static_cast<std::streamoff>(offset_));
        in_.read(reinterpret_cast<char*>(buffer.data()), bytes);
        stream_offset_ = offset_ += bytes;
        std::uint64_t value = 0;
        while (bytes-- > 0) value = value << 8 | buffer[bytes];
        return value;
    }

private:
    std::ifstream in_;
    std::uint64_t offset_ = 0;
    std::uint64_t stream_offset_ = 0;
};

std::uint64_t choose(int squares, int men) {
    std::uint64_t ways = 1;
    for (int man = 0; man < men; ++man) ways = ways * (squares - man) / (man + 1);
    return ways;
}

/// A table's groups of like men.
struct Groups {
    explicit Groups(const Material& material) {
        for (const Colour side : both_colours) {
            for (const PieceType type : all_piece_types) {
                const int count = material.count({side, type});
                if (count > 0) (type == PieceType::pawn ? pawns : pieces).push_back(count);
                men += count;
            }
        }
        std::ranges::sort(pawns);
        std::ranges::sort(pieces);
    }

    /// How many positions a part indexes. Symmetry is spent on the leading pawns, or else on the kings and a
    /// third unique man if there is one. Each group of like men then takes some of the squares that are left.
    std::uint64_t positions(int pawn_file) const {
        std::uint64_t count = 0;
        int placed = 0;
        std::size_t group = 0;
        if (pawns.empty()) {
            const bool has_third = pieces[2] == 1;
            count = has_third ? 31332 : 462;
            group = placed = has_third ? 3 : 2;
        } else {
            // The other leading pawns stand nearer the middle, or on the same or mirrored file and higher.
            for (int rank = 0; rank < 6; ++rank)
                count += choose(47 - 12 * pawn_file - 2 * rank, pawns[0] - 1);
            if (pawns.size() == 2) count *= choose(48 - pawns[0], pawns[1]);
            placed = pawns[0] + (pawns.size() == 2 ? pawns[1] : 0);
        }
        for (; group < pieces.size(); placed += pieces[group++]) count *= choose(64 - placed, pieces[group]);
        return count;
    }

    int men = 0;
    std::vector<int> pawns;   ///< The count of each side that has any, the lesser first.
    std::vector<int> pieces;  ///< The count of each other kind of man, the least first.
};

struct Part {
    bool has_value_maps = false;
    bool has_wide_maps = false;
    std::uint64_t index_bytes = 0;  ///< With its block lengths.
    std::uint64_t block_bytes = 0;
};

Part read_part(Reader& reader, std::uint64_t positions) {
    const std::uint64_t flags = reader.number(1);
    Part part{(flags & 2) != 0, (flags & 16) != 0};
    if (const bool is_constant = (flags & 128) != 0; is_constant) {
        reader.skip(1);
        return part;
    }
    const std::uint64_t block_size = std::uint64_t{1} << reader.number(1) % 24;
    const std::uint64_t positions_per_index = std::uint64_t{1} << reader.number(1) % 64;
    const std::uint64_t spare_blocks = reader.number(1);
    const std::uint64_t blocks = reader.number(4);
    const std::uint64_t longest_code = reader.number(1);
    const std::uint64_t shortest_code = std::min(reader.number(1), longest_code);
    reader.skip(2 * (longest_code - shortest_code + 1));
    const std::uint64_t symbols = reader.number(2);
    reader.skip(3 * symbols + symbols % 2);
    part.index_bytes = 6 * ((positions - 1) / positions_per_index + 1) + 2 * (blocks + spare_blocks);
    part.block_bytes = blocks * block_size;
    return part;
}

/// Reads the header from after the magic number.
std::vector<Part> read_parts(Reader& reader, const std::filesystem::path& table) {
    const Groups material{Material{table.stem().string()}};
    const int sides = (reader.number(1) & 1) != 0 && table.extension() == ".rtbw" ? 2 : 1;
    const int files = material.pawns.empty() ? 1 : 4;
    for (int file = 0; file < files; ++file) reader.skip(material.men + (material.pawns.size() == 2 ? 2 : 1));
    reader.align(2);

    std::vector<Part> parts;
    for (int file = 0; file < files; ++file) {
        for (int side = 0; side < sides; ++side) parts.push_back(read_part(reader, material.positions(file)));
    }
    return parts;
}

/// Goes on from the parts' descriptions to where the checksum should be.
void skip_contents(Reader& reader, const std::vector<Part>& parts, bool is_wdl) {
    for (const Part& part : parts) {
        if (is_wdl || !part.has_value_maps) continue;
        const int width = part.has_wide_maps ? 2 : 1;
        reader.align(width);
        for (int map = 0; map < 4; ++map) reader.skip(width * reader.number(width));
    }
    reader.align(2);
    for (const Part& part : parts) reader.skip(part.index_bytes);
    for (const Part& part : parts) {
        reader.align(alignment);
        reader.skip(part.block_bytes);
    }
    reader.align(alignment);
}

}  // namespace

bool is_table_name(const std::filesystem::path& file) {
    if (file.extension() != ".rtbw" && file.extension() != ".rtbz" && file.extension() != ".rtbm")
        return false;
    std::string name = file.stem().string();
    const std::size_t men = name.size() - 1;
    const bool kings_lead = name.starts_with('K') && name.find("vK") != std::string::npos;
    std::erase_if(
        name, [](char letter) { return std::string_view{"QRBNP"}.find(letter) != std::string_view::npos; });
    return kings_lead && name == "KvK" && men >= 3 && men <= 7;
}

std::string table_fault(const std::filesystem::path& file) {
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(file, error);
    if (error) return "cannot be read";
    Reader reader{file};
    if (!reader.is_open()) return "cannot be read";
    if (size % alignment != checksum_bytes) return "is cut short";
    // Fathom checks the size of a depth-to-mate table, but is never asked to probe one.
    if (file.extension() == ".rtbm") return {};

    const bool is_wdl = file.extension() == ".rtbw";
    if (reader.number(4) != (is_wdl ? wdl_magic : dtz_magic)) return "is not a Syzygy table";
    skip_contents(reader, read_parts(reader, file), is_wdl);
    if (size < reader.offset() + checksum_bytes) return "is cut short";
    // A download that stopped early can leave a file of the full size that ends in zeros.
    reader.skip(size - checksum_bytes - reader.offset());
    return reader.number(8) == 0 ? "is unfinished" : "";
}

bool has_wide_maps(const std::filesystem::path& file) {
    if (file.extension() != ".rtbz") return false;
    Reader reader{file};
    reader.skip(4);
    return std::ranges::any_of(read_parts(reader, file),
                               [](const Part& part) { return part.has_value_maps && part.has_wide_maps; });
}

}  // namespace ivory::tablebase
