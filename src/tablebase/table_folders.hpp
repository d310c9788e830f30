#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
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

    /// The WDL and DTZ tables of all folders.
    std::vector<File> smallest_first() const;

    std::vector<Folder> folders;
    std::vector<std::string> faults;
};

/// The folders to give to Fathom, which takes no single files. In place of a folder with a damaged table it
/// has a temporary one, with links to the sound tables, for as long as this object lives.
class SoundFolders {
public:
    /// Checks every header, and as many checksums as there is time for. Adds to `faults` each file that it
    /// leaves out.
    SoundFolders(const Listing& listing, std::chrono::milliseconds time_to_verify,
                 std::vector<std::string>& faults);
    ~SoundFolders();
    SoundFolders(const SoundFolders&) = delete;
    SoundFolders& operator=(const SoundFolders&) = delete;

    /// Separated as in PATH.
    const std::string& list() const { return list_; }
    /// The file that Fathom takes for each name, such as KQvK.rtbw.
    const std::map<std::string, std::filesystem::path>& tables() const { return tables_; }
    /// How many checksums there was no time for.
    std::size_t unverified() const { return unverified_; }

private:
    std::filesystem::path link_folder(const std::vector<std::filesystem::path>& files);

    std::string list_;
    std::map<std::string, std::filesystem::path> tables_;
    std::size_t unverified_ = 0;
    std::vector<std::filesystem::path> temporary_;
};

}  // namespace ivory::tablebase
