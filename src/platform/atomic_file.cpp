#include "platform/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include "platform/error.hpp"

namespace ivory {
namespace {

// What the standard library lacks. Each sets errno when it fails.
#if defined(_WIN32)
std::FILE* create_new_file(const std::filesystem::path& file) {
    // The fopen of msvcrt.dll has no mode that refuses an existing file.
    const int descriptor =
        _wopen(file.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return descriptor < 0 ? nullptr : _fdopen(descriptor, "wb");
}
bool sync_to_disk(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }
bool is_writable(const std::filesystem::path& file) { return _waccess(file.c_str(), W_OK) == 0; }
#else
std::FILE* create_new_file(const std::filesystem::path& file) { return std::fopen(file.c_str(), "wbx"); }
bool sync_to_disk(std::FILE* stream) { return fsync(fileno(stream)) == 0; }
bool is_writable(const std::filesystem::path& file) { return access(file.c_str(), W_OK) == 0; }
#endif

[[noreturn]] void throw_errno() { throw std::system_error(errno, std::generic_category()); }

/// How the names of all the drafts of a file begin. The file's own name may be too long to add to.
std::string draft_prefix(const std::filesystem::path& file) {
    return fmt::format(".ivory-{:x}-", std::filesystem::hash_value(file.filename()));
}

/// A new file beside its destination, since only a rename within one file system is atomic.
class TemporaryFile {
public:
    explicit TemporaryFile(const std::filesystem::path& target)
        : path_(target.parent_path() /
                fmt::format("{}{:08x}.tmp", draft_prefix(target), std::random_device{}())),
          stream_(create_new_file(path_), &std::fclose) {
        if (!stream_) throw_errno();
    }
    ~TemporaryFile() {
        stream_.reset();
        std::error_code already_renamed;
        std::filesystem::remove(path_, already_renamed);
    }
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;

    const std::filesystem::path& path() const { return path_; }

    /// The bytes must be on the disk before the rename is, or a power cut could leave an empty file.
    void write_and_close(std::span<const std::string_view> parts) {
        for (const std::string_view part : parts) {
            if (!part.empty() && std::fwrite(part.data(), part.size(), 1, stream_.get()) != 1) throw_errno();
        }
        if (std::fflush(stream_.get()) != 0 || !sync_to_disk(stream_.get())) throw_errno();
        if (std::fclose(stream_.release()) != 0) throw_errno();
    }

private:
    std::filesystem::path path_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
};

bool replace_contents(const std::filesystem::path& file, std::span<const std::string_view> parts,
                      const std::function<bool()>& may_replace) {
    const std::filesystem::file_status old = std::filesystem::status(file);
    const bool replaces = std::filesystem::exists(old);
    if (replaces && !std::filesystem::is_regular_file(old)) {
        throw Error(fmt::format("cannot write {}: it is not an ordinary file", file.string()));
    }
    // A rename would succeed over a file that its owner has made read-only.
    if (replaces && !is_writable(file)) throw_errno();

    const std::filesystem::path target = replaces ? std::filesystem::canonical(file) : file;
    TemporaryFile temporary{target};
    std::error_code ignored;  // Some file systems have no permissions.
    if (replaces) std::filesystem::permissions(temporary.path(), old.permissions(), ignored);
    temporary.write_and_close(parts);
    if (!may_replace()) return false;
    std::filesystem::rename(temporary.path(), target);
    return true;
}

}  // namespace

void remove_drafts_of(const std::filesystem::path& file) {
    std::error_code ignored;  // Writing the file will name what is wrong with its folder.
    const std::filesystem::path target =
        std::filesystem::weakly_canonical(std::filesystem::absolute(file), ignored);
    const std::string prefix = draft_prefix(target);
    for (const auto& entry : std::filesystem::directory_iterator{target.parent_path(), ignored}) {
        if (entry.path().filename().string().starts_with(prefix)) std::filesystem::remove(entry, ignored);
    }
}

void write_atomically(const std::filesystem::path& file, std::string_view bytes) {
    write_atomically(file, std::span{&bytes, 1});
}

void write_atomically(const std::filesystem::path& file, std::span<const std::string_view> parts) {
    write_atomically_if(file, parts, [] { return true; });
}

bool write_atomically_if(const std::filesystem::path& file, std::span<const std::string_view> parts,
                         const std::function<bool()>& may_replace) {
    try {
        return replace_contents(file, parts, may_replace);
    } catch (const std::system_error& failure) {
        throw Error(fmt::format("cannot write {}: {}", file.string(), failure.code().message()));
    }
}

void check_writable(const std::filesystem::path& file) {
    write_atomically_if(file, {}, [] { return false; });
}

}  // namespace ivory
