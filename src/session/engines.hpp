#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "session/async_player.hpp"
#include "session/clock.hpp"
#include "session/part.hpp"

namespace ivory::session {

struct Options;

struct EngineSettings {
    int threads = 1;
    std::uint64_t hash_megabytes =
        search::Searcher::default_hash_megabytes;  ///< For each of the two engines.
    int lines = 1;                                 ///< Of analysis.
    std::string tablebases{};                      ///< Folders, separated as in PATH.
    std::filesystem::path book{};                  ///< Empty for none.

    bool operator==(const EngineSettings&) const = default;
};

/// The two engines of a session, and their settings.
class Engines : Part {
public:
    Engines(Session& session, const Options& options);

    const EngineSettings& settings() const { return settings_; }
    void set_settings(const EngineSettings& settings);
    /// Applies any other change to both searchers. It drops any analysis, and a computer thinks afresh.
    void configure(const std::function<void(search::Searcher&)>& change);

    /// For the full level in a game without a clock, and for a hint.
    Milliseconds thinking_time() const { return thinking_time_; }
    void set_thinking_time(Milliseconds time);

    /// For the rated computers, and for predictions.
    const human::Weights& human_model() const { return opponent.player().human_model(); }

    /// The analyst's, for use until the next command or poll. It cuts short any analysis.
    search::Searcher& searcher();

    Notifier notifier;
    /// Plays the computers' moves.
    AsyncPlayer opponent;
    /// Gives advice, which thus neither delays a move nor shows a weak level what the full engine found.
    AsyncPlayer analyst;

private:
    void apply(const EngineSettings& settings);
    /// Both must be idle for a change, since they share one set of tablebases.
    std::array<search::Searcher*, 2> stop_both();

    EngineSettings settings_;
    Milliseconds thinking_time_{1000};
};

/// Throws Error unless it is from 1 ms to a day.
void check_thinking_time(Milliseconds time);

}  // namespace ivory::session
