#pragma once

// What the loaders of Ivory's binary files share. Each file starts with eight bytes that name its kind, then
// its version in four, and has a checksum. The errors speak of the file as "it".

#include <array>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <fstream>
#include <span>
#include <string_view>

#include "platform/error.hpp"

namespace ivory {

/// Any change within one group of eight bytes changes it. The size of each part must be a multiple of eight.
class Checksum {
public:
    explicit Checksum(std::uint64_t total_bytes) : sum_(total_bytes) {}

    void add(std::string_view part);
    std::uint64_t value() const { return sum_; }

private:
    std::uint64_t sum_;
};

std::uint64_t checksum_of(std::string_view bytes);

template <typename Element, std::size_t extent>
std::string_view bytes_of(std::span<Element, extent> elements) {
    return {reinterpret_cast<const char*>(elements.data()), elements.size_bytes()};
}

struct FileKind {
    using Magic = std::array<char, 8>;

    std::string_view name;  ///< As in "it is not an Ivory network".
    std::string_view magic_text;
    std::uint32_t version;  ///< The newest. All from 1 on are read.

    constexpr Magic magic() const {
        Magic letters{};
        magic_text.copy(letters.data(), letters.size());
        return letters;
    }
    /// Whether it is a file that starts as this kind does, sound or not.
    bool starts(const std::filesystem::path& file) const;
    /// Throws Error unless `bytes` start with a header of this kind and size, and of a known version.
    void check_header(std::string_view bytes, std::size_t header_size) const;
    [[noreturn]] void refuse(const std::filesystem::path& file, const std::exception& failure) const;
};

// Each throws Error if the two differ.
void check_file_size(std::uint64_t size, std::uint64_t expected);
void check_checksum(std::uint64_t checksum, std::uint64_t expected);

/// An ordinary file, open for reading. All that fails throws Error.
class BinaryFile {
public:
    explicit BinaryFile(const std::filesystem::path& file);

    std::uint64_t size() const { return size_; }
    void seek(std::uint64_t offset) { stream_.seekg(static_cast<std::streamoff>(offset)); }
    void read(void* target, std::size_t size);

    /// The whole file, or one byte more than `limit`, which is enough to refuse it.
    template <typename Bytes>
    Bytes contents(std::size_t limit) {
        if (size_ == 0) throw Error("it is empty");
        Bytes bytes(size_ > limit ? limit + 1 : static_cast<std::size_t>(size_), '\0');
        seek(0);
        read(bytes.data(), bytes.size());
        return bytes;
    }

private:
    std::uint64_t size_ = 0;
    std::ifstream stream_;
};

/// Opens the file for `load`, and adds its name to any Error.
template <typename Load>
auto load_checked(const FileKind& kind, const std::filesystem::path& file, Load load) try {
    BinaryFile opened{file};
    return load(opened);
} catch (const Error& error) {
    kind.refuse(file, error);
}

}  // namespace ivory
