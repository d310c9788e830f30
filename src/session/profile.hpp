#pragma once

// The user's name and rating, in the data folder. Each has a file, so that two running copies can set one
// each.

#include <filesystem>

#include "session/state.hpp"

namespace ivory::session {

inline constexpr int lowest_own_rating = 100;
inline constexpr int highest_own_rating = 4000;

/// What is missing or makes no sense is left empty.
Profile read_profile(const std::filesystem::path& folder);
/// Writes what differs from `old`. Throws Error.
void write_profile(const std::filesystem::path& folder, const Profile& profile, const Profile& old);

}  // namespace ivory::session
