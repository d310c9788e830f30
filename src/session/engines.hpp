#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>

#include "session/async_player.hpp"

namespace ivory::session {

struct EngineSettings {
    int threads = 1;
    /// For each of the two engines.
    std::uint64_t hash_megabytes = search::Searcher::default_hash_megabytes;
    int lines = 1;                 ///< Of analysis.
    std::string tablebases{};      ///< Folders, separated as in PATH.
    std::filesystem::path book{};  ///< Empty for none.

    bool operator==(const EngineSettings&) const = default;
};

/// The two engines of a session, and their settings.
struct Engines {
    Engines(Tier tier, const AsyncPlayer::OnFailure& on_failure)
        : opponent(tier, notifier, on_failure), analyst(tier, notifier, on_failure) {}

    /// Throws Error and changes nothing, or returns which tables were left out as damaged, if any.
    std::string change_settings(const EngineSettings& wanted);
    /// Both must be idle for a change, since they share one set of tablebases.
    std::array<search::Searcher*, 2> stop_both();

    Notifier notifier;
    /// Plays the computers' moves.
    AsyncPlayer opponent;
    /// Gives advice, which thus neither delays a move nor shows a weak level what the full engine found.
    AsyncPlayer analyst;
    EngineSettings settings;
};

}  // namespace ivory::session
