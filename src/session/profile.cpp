#include "session/profile.hpp"

#include <fstream>
#include <string>
#include <system_error>

#include "notation/encoding.hpp"
#include "notation/words.hpp"
#include "platform/atomic_file.hpp"

namespace ivory::session {
namespace {

std::string first_line_of(const std::filesystem::path& file) {
    std::ifstream in{file, std::ios::binary};
    std::string line;
    std::getline(in, line);
    return notation::terminal_safe(notation::trimmed(notation::to_utf8(line)));
}

}  // namespace

Profile read_profile(const std::filesystem::path& folder) {
    Profile profile{first_line_of(folder / "name.txt")};
    const auto rating = notation::parse_integer(first_line_of(folder / "rating.txt"));
    if (rating >= lowest_own_rating && rating <= highest_own_rating)
        profile.rating = static_cast<int>(*rating);
    return profile;
}

void write_profile(const std::filesystem::path& folder, const Profile& profile, const Profile& old) {
    std::error_code explained_by_the_write;
    std::filesystem::create_directories(folder, explained_by_the_write);
    if (profile.name != old.name) write_atomically(folder / "name.txt", profile.name + '\n');
    if (profile.rating != old.rating)
        write_atomically(folder / "rating.txt",
                         (profile.rating ? std::to_string(*profile.rating) : "") + '\n');
}

}  // namespace ivory::session
