#include "tablebase/table_folders.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <random>

#include "notation/words.hpp"
#include "platform/paths.hpp"
#include "tablebase/checksum.hpp"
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
            if (!is_table_name(file.path())) continue;
            std::error_code unreadable;
            const std::uint64_t size = file.file_size(unreadable);
            folder.files.push_back({file.path(), unreadable ? 0 : size, file.last_write_time(unreadable)});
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

std::vector<Listing::File> Listing::smallest_first() const {
    std::vector<File> tables;
    for (const Folder& folder : folders) {
        std::ranges::copy_if(folder.files, std::back_inserter(tables),
                             [](const File& file) { return file.path.extension() != ".rtbm"; });
    }
    std::ranges::stable_sort(tables, {}, &File::size);
    return tables;
}

SoundFolders::SoundFolders(const Listing& listing, std::chrono::milliseconds time_to_verify,
                           std::vector<std::string>& faults) {
    std::map<fs::path, std::string> fault_of;
    for (const Listing::Folder& folder : listing.folders) {
        for (const Listing::File& file : folder.files) fault_of[file.path] = table_fault(file.path);
    }
    const auto deadline = std::chrono::steady_clock::now() + time_to_verify;
    const auto has_time = [&](std::uint64_t /*bytes*/) {
        return std::chrono::steady_clock::now() < deadline;
    };
    for (const Listing::File& file : listing.smallest_first()) {
        std::string& fault = fault_of[file.path];
        if (!fault.empty()) continue;
        const auto verdict = has_time(0) ? checksum_fault(file.path, has_time) : std::nullopt;
        fault = verdict.value_or("");
        if (!verdict) ++unverified_;
    }

    for (const Listing::Folder& folder : listing.folders) {
        std::vector<fs::path> sound;
        for (const Listing::File& file : folder.files) {
            if (const std::string& fault = fault_of[file.path]; fault.empty()) {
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
            for (const fs::path& file : sound) tables_.emplace(file.filename().string(), file);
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
