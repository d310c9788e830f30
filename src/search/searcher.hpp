#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "chess/game.hpp"
#include "platform/tier.hpp"
#include "search/report.hpp"
#include "tablebase/prober.hpp"

namespace ivory::eval {
class Network;
}

namespace ivory::search {

struct RankedMove;
struct Trace;
class TTEntry;

/// The legal moves that `limits.search_moves` allows.
std::vector<Move> root_moves(const Position& position, const Limits& limits);

/// The full-strength search: a transposition table, a network and a thread pool. One thread at a time
/// may call it; others reach a running search through Signals.
class Searcher {
public:
    static constexpr std::uint64_t default_hash_megabytes = 16;
    static constexpr std::uint64_t max_hash_megabytes = 1 << 20;
    static constexpr int max_threads = 256;
    static constexpr int max_multipv = 256;

    /// Cheap: memory is taken by prepare() or the first search.
    explicit Searcher(Tier tier);
    ~Searcher();
    Searcher(const Searcher&) = delete;
    Searcher& operator=(const Searcher&) = delete;

    // An unchanged value costs nothing. On failure each throws Error and leaves a working searcher.
    void resize_hash(std::uint64_t megabytes);
    void set_threads(int count);
    /// Reads the file again if it is the same. An empty path means the embedded network.
    void load_network(const std::filesystem::path& file);
    /// One that is loaded already. The tables are kept if it is the network in use.
    void set_network(std::shared_ptr<const eval::Network> network);

    /// Folders separated as in PATH. Here an Error says what was left out; the rest is in use. The same
    /// folders again are looked through for changes.
    void open_tablebases(const std::string& folders);
    bool has_tablebases() const;
    tablebase::Settings& tablebase_settings();

    /// Does the set-up that would otherwise delay the first search.
    void prepare();
    /// Forgets all that earlier searches learned.
    void clear();
    /// The same, but it keeps a hash that has just been loaded.
    void new_game();
    // Each throws Error, and changes nothing, if it fails. Loading gives the MB of the hash that was saved.
    void save_hash(const std::filesystem::path& file) const;
    std::uint64_t load_hash(const std::filesystem::path& file);
    std::uint64_t hash_megabytes() const;

    /// Searches on the calling thread, which should be an ivory::Thread, until a limit, `signals.stop` or the
    /// greatest depth. `listener` hears of each iteration on the way. The final report is returned instead,
    /// and has a legal move if there is one.
    Report search(const Game& game, const Limits& limits, const Signals& signals = {},
                  const Listener& listener = {}, const DetailListener& details = {});

    /// Every key of a mate within `moves`: see solve_mate().
    std::vector<Line> solve(const Game& game, int moves, const Signals& signals = {},
                            const LineListener& listener = {}) const;

    /// Searches as one thread would after clear(), and records what the last iteration does along `line`.
    /// There must be a legal move.
    Trace trace(const Game& game, const Limits& limits, std::span<const Move> line,
                const Signals& signals = {});

    // For the console's debugger.
    TTEntry tt_entry(const Position& position) const;
    /// Best first, or nothing if they do not cover the position.
    std::vector<RankedMove> rank_by_tablebases(const Game& game) const;
    const tablebase::Syzygy& tablebases() const;
    const std::filesystem::path& network_file() const;

    /// The evaluation of a position as it stands, for the side to move.
    Score evaluate(const Position& position);

    /// The number of leaves `depth` plies down, by the search's own generator and make-move. It gives up,
    /// with a part of the count, on `signals.stop`.
    std::uint64_t perft(const Position& position, int depth, const Signals& signals = {}) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace ivory::search
