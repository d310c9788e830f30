#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace ivory::tablebase {

/// The table files in a list of folders, as they were at one moment.
struct Listing {
    struct File {
        std::filesystem::path path;
        std::uint64_t size;
        std::filesystem::file_time_type modified;
        bool operator==(const File&) const = default;
    };
    struct Folder {
        std::filesystem::path path;
        std::vector<File> files;
        bool operator==(const Folder&) const = default;
    };

    /// Fathom tries some 1,500 names in each, and cannot be stopped.
    static constexpr std::size_t max_folders = 32;

    Listing() = default;
    /// The folders are separated as in PATH.
    explicit Listing(const std::string& list);
    bool operator==(const Listing&) const = default;

    std::vector<Folder> folders;
    std::vector<std::string> faults;
};

/// The folders to give to Fathom, which takes no single files. In place of a folder with a damaged table it
/// has a temporary one, with links to the sound tables, for as long as this object lives.
class SoundFolders {
public:
    /// Adds to `faults` each file that it leaves out.
    SoundFolders(const Listing& listing, std::vector<std::string>& faults);
    ~SoundFolders();
    SoundFolders(const SoundFolders&) = delete;
    SoundFolders& operator=(const SoundFolders&) = delete;

    /// Separated as in PATH.
    const std::string& list() const { return list_; }

private:
    std::filesystem::path link_folder(const std::vector<std::filesystem::path>& files);

    std::string list_;
    std::vector<std::filesystem::path> temporary_;
};

}  // namespace ivory::tablebase
