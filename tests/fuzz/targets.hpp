#pragma once

// A target hands any bytes to one parser, and throws if a promise is broken. Nothing that it is given can
// make it slow, or take it outside a folder of its own.

#include <array>
#include <string_view>

namespace ivory::fuzz {

/// Lines of UCI.
void try_uci(std::string_view input);
/// Lines of a script, or of a person at a terminal if the first is `#terminal`.
void try_console(std::string_view input);
void try_fen(std::string_view input);
/// A move on each line, in any notation. A line that is a FEN starts again from there.
void try_san(std::string_view input);
void try_epd(std::string_view input);
void try_pgn(std::string_view input);
void try_xml(std::string_view input);
void try_polyglot(std::string_view input);
void try_network(std::string_view input);
/// A file of the human model.
void try_human(std::string_view input);

struct Target {
    std::string_view name;  ///< Of its folder under `inputs`, too.
    void (*run)(std::string_view input);
};

inline constexpr std::array all_targets{Target{"uci", try_uci},         Target{"console", try_console},
                                        Target{"fen", try_fen},         Target{"san", try_san},
                                        Target{"epd", try_epd},         Target{"pgn", try_pgn},
                                        Target{"xml", try_xml},         Target{"polyglot", try_polyglot},
                                        Target{"network", try_network}, Target{"human", try_human}};

}  // namespace ivory::fuzz
