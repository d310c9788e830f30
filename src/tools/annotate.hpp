#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <ostream>
#include <string>

#include "formats/eco.hpp"
#include "formats/pgn/reader.hpp"
#include "review/html_page.hpp"
#include "review/review.hpp"

namespace ivory::tools {

struct AnnotateOptions {
    review::Effort effort;
    std::optional<std::filesystem::path> chart{};  ///< Where to write the SVG.
    std::optional<std::filesystem::path> page{};   ///< Where to write the HTML.
    review::PageKind page_kind = review::PageKind::lesson;
    bool output_is_terminal = false;  ///< Then even a bad game loses its control characters.
    review::Scale scale = review::Scale::human;
    /// Only this player's games are reviewed, and `log` gets a report on them.
    std::optional<std::string> player{};
    formats::OpeningNames openings{};
    formats::ReadOptions reading{};
    bool force = false;  ///< Lets the chart and the page replace a file that is not Ivory's.
};

struct AnnotateTally {
    std::int64_t annotated = 0;
    std::int64_t passed_through = 0;
};

/// Writes each game of a PGN or XML file to `out` as reviewed PGN, and progress and summaries to `log`. A
/// game that cannot be read is reported and copied as it is. Throws Error if there is no game, a write
/// fails, or it is stopped.
AnnotateTally annotate(search::Searcher& searcher, const std::filesystem::path& file,
                       const AnnotateOptions& options, std::ostream& out, std::ostream& log,
                       const search::Signals& signals = {});

}  // namespace ivory::tools
