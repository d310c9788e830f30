#include "tablebase/table_folders.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "notation/words.hpp"
#include "platform/paths.hpp"
#include "tablebase/table_file.hpp"

namespace ivory::tablebase {

namespace fs = std::filesystem;

Listing::Listing(const std::string& list) {
    std::vector<std::string_view> names = notation::split_at(list, path_list_separator);
    if (names.size() > max_folders) {
        faults.push_back(fmt::format("the tablebase folders past the limit of {} are not used", max_folders));
        names.resize(max_folders);
    }
    for (const std::string_view name : names) {
        Folder folder{path_named(name), {}};
        std::error_code error;
        for (const auto& file : fs::directory_iterator{folder.path, error}) {
            std::error_code unreadable;
            if (is_table_name(file.path()))
                folder.files.push_back(
                    {file.path(), file.file_size(unreadable), file.last_write_time(unreadable)});
        }
        std::ranges::sort(folder.files, {}, &File::path);
        if (error) {
            faults.push_back(fmt::format("cannot read the tablebase folder {}: {}", folder.path.string(),
                                         error.message()));
        } else if (folder.files.empty()) {
            faults.push_back(fmt::format("there are no tablebase files in {}", folder.path.string()));
        } else {
            folders.push_back(std::move(folder));
        }
    }
}

SoundFolders::SoundFolders(const Listing& listing, std::vector<std::string>& faults) {
    for (const Listing::Folder& folder : listing.folders) {
        std::vector<fs::path> sound;
        for (const Listing::File& file : folder.files) {
            if (const std::string fault = table_fault(file.path); fault.empty()) {
                sound.push_back(file.path);
            } else {
                faults.push_back(
                    fmt::format("the tablebase file {} {}, and is not used", file.path.string(), fault));
            }
        }
        if (sound.empty()) continue;
        try {
            const fs::path path = sound.size() == folder.files.size() ? folder.path : link_folder(sound);
            list_ += (list_.empty() ? "" : std::string{path_list_separator}) + path.string();
        } catch (const fs::filesystem_error& error) {
            faults.push_back(fmt::format(
                "no table in {} is used until that is removed, since links to the others cannot be made: {}",
                folder.path.string(), error.code().message()));
        }
    }
}

SoundFolders::~SoundFolders() {
    std::error_code ignored;
    for (const fs::path& folder : temporary_) fs::remove_all(folder, ignored);
}

fs::path SoundFolders::link_folder(const std::vector<fs::path>& files) {
    std::random_device device;
    fs::path folder;
    do {
        folder = fs::temp_directory_path() / fmt::format("ivory-syzygy-{:08x}", device());
    } while (!fs::create_directory(folder));
    temporary_.push_back(folder);
    for (const fs::path& file : files) {
        // Windows allows most users only hard links.
        std::error_code refused;
        fs::create_symlink(fs::absolute(file), folder / file.filename(), refused);
        if (refused) fs::create_hard_link(file, folder / file.filename());
    }
    return folder;
}

}  // namespace ivory::tablebase
