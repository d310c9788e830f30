#include "platform/checked_file.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <system_error>

namespace ivory {

static_assert(std::endian::native == std::endian::little, "files are read as they lie in memory");

void Checksum::add(std::string_view part) {
    std::uint64_t sum = sum_;
    for (std::size_t place = 0; place + sizeof sum <= part.size(); place += sizeof sum) {
        std::uint64_t word = 0;
        std::memcpy(&word, part.data() + place, sizeof word);
        sum = std::rotl((sum ^ word) * 0x9E3779B97F4A7C15, 29);
    }
    sum_ = sum;
}

std::uint64_t checksum_of(std::string_view bytes) {
    Checksum checksum{bytes.size()};
    checksum.add(bytes);
    return checksum.value();
}

bool FileKind::starts(const std::filesystem::path& file) const {
    std::error_code failure;
    if (!std::filesystem::is_regular_file(file, failure)) return false;
    Magic start{};
    std::ifstream{file, std::ios::binary}.read(start.data(), std::ssize(start));
    return start == magic();
}

void FileKind::check_header(std::string_view bytes, std::size_t header_size) const {
    if (bytes.empty()) throw Error("it is empty");
    if (!magic_text.starts_with(bytes.substr(0, sizeof(Magic))))
        throw Error(fmt::format("it is not an Ivory {}", name));
    if (bytes.size() < header_size) throw Error("it is cut short within its header");
    std::uint32_t found = 0;
    std::memcpy(&found, &bytes[sizeof(Magic)], sizeof found);
    if (found == 0 || found > version) {
        throw Error(fmt::format("its format is version {}, and this program reads {}{}", found,
                                version == 1 ? "version " : "versions 1 to ", version));
    }
}

void FileKind::refuse(const std::filesystem::path& file, const std::exception& failure) const {
    throw Error(fmt::format("cannot use the {} {}: {}", name, file.string(), failure.what()));
}

void check_file_size(std::uint64_t size, std::uint64_t expected) {
    if (size < expected) throw Error(fmt::format("it is cut short, at {} of {} bytes", size, expected));
    if (size > expected) throw Error(fmt::format("it is longer than the {} bytes of its shape", expected));
}

void check_checksum(std::uint64_t checksum, std::uint64_t expected) {
    if (checksum != expected) throw Error("it is damaged: the checksum does not match");
}

BinaryFile::BinaryFile(const std::filesystem::path& file) {
    std::error_code failure;
    // Asking for the size also refuses folders, and pipes that might never end.
    size_ = std::filesystem::file_size(file, failure);
    if (failure)
        throw Error(std::filesystem::exists(file, failure) ? "it is not a file" : "there is no such file");
    stream_.open(file, std::ios::binary);
    if (!stream_) throw Error("it cannot be read");
}

void BinaryFile::read(void* target, std::size_t size) {
    if (!stream_.read(static_cast<char*>(target), static_cast<std::streamsize>(size)))
        throw Error(stream_.eof() ? "it is cut short" : "it cannot be read");
}

}  // namespace ivory
