#include "train/inspect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "eval/network_file.hpp"
#include "train/data/playout.hpp"
#include "train/data/shards.hpp"
#include "train/fit/objective.hpp"
#include "train/seeds.hpp"

namespace ivory::train {
namespace {

double percent(std::uint64_t part, std::uint64_t whole) {
    return whole == 0 ? 0 : 100 * static_cast<double>(part) / static_cast<double>(whole);
}

/// The counts over a set of records.
class ShardStatistics {
public:
    explicit ShardStatistics(std::uint64_t size) : sampling_(size / most_keys + 1) {}

    void add(const Record& record) {
        ++size_;
        if (record.game_tag() != last_tag_) ++games_;
        last_tag_ = record.game_tag();
        ++outcomes_[static_cast<int>(record.outcome)];
        ++phases_[eval::output_bucket(record.men())];
        ++scores_[std::upper_bound(score_edges.begin(), score_edges.end(), record.score) -
                  score_edges.begin()];
        const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(record.pieces);
        const std::uint64_t key = seed_for(seed_for(record.occupied, low), high);
        if (key % sampling_ == 0) keys_.push_back(key);
    }

    void print(std::ostream& out) {
        std::sort(keys_.begin(), keys_.end());
        const std::uint64_t repeats = keys_.end() - std::unique(keys_.begin(), keys_.end());
        out << fmt::format("games: {}\n", games_ == 0 ? "not marked" : std::to_string(games_));
        out << fmt::format("duplicates: {}{} ({:.2f}%)\n", sampling_ > 1 ? "about " : "", repeats * sampling_,
                           percent(repeats, keys_.size()));
        out << "results for the mover:\n";
        constexpr std::array names{"loss", "draw", "win"};
        for (std::size_t place = 0; place < names.size(); ++place) out << row(names[place], outcomes_[place]);
        out << "scores in centipawns:\n"
            << row(fmt::format("below {}", score_edges.front()), scores_.front());
        for (std::size_t place = 1; place < score_edges.size(); ++place) {
            out << row(fmt::format("{} to {}", score_edges[place - 1], score_edges[place] - 1),
                       scores_[place]);
        }
        out << row(fmt::format("above {}", score_edges.back() - 1), scores_.back()) << "men on the board:\n";
        for (int bucket = 0; bucket < eval::output_buckets; ++bucket) {
            out << row(fmt::format("{} to {}", std::max(4 * bucket + 1, 2), 4 * bucket + 4), phases_[bucket]);
        }
    }

private:
    /// In a larger set, duplicates are counted among a share of the keys, which takes in all copies or none.
    static constexpr std::uint64_t most_keys = 1 << 23;
    static constexpr std::array score_edges{-1000, -400, -150, -50, 51, 151, 401, 1001};

    std::string row(std::string_view name, std::uint64_t count) const {
        return fmt::format("  {:<14}{:>12}{:>7.1f}%\n", name, count, percent(count, size_));
    }

    std::uint64_t sampling_;
    std::uint64_t size_ = 0;
    std::uint64_t games_ = 0;
    std::uint32_t last_tag_ = 0;
    std::array<std::uint64_t, 3> outcomes_{};
    std::array<std::uint64_t, score_edges.size() + 1> scores_{};
    std::array<std::uint64_t, eval::output_buckets> phases_{};
    std::vector<std::uint64_t> keys_;
};

void inspect_shards(std::span<const Shard> shards, std::ostream& out) {
    ShardStatistics statistics{total_size(shards)};
    for (const Block& block : blocks_of(shards)) {
        for (const Record& record : block.shard->read(block.first, Block::capacity)) statistics.add(record);
    }
    out << fmt::format("shards: {}\npositions: {}\n", shards.size(), total_size(shards));
    statistics.print(out);
    out << fmt::format("shards with scores: {}\nshards with results: {}\n",
                       std::ranges::count_if(shards, &Shard::has_scores),
                       std::ranges::count_if(shards, &Shard::has_results));
}

std::string describe_tensor(const eval::Network& network, eval::Tensor tensor) {
    const eval::TensorShape shape = shape_of(tensor, network.architecture());
    int least = network.at(tensor, 0, 0);
    int most = least;
    std::uint64_t clipped = 0;
    double squares = 0;
    for (int row = 0; row < shape.rows; ++row) {
        for (int column = 0; column < shape.columns; ++column) {
            const int weight = network.at(tensor, row, column);
            least = std::min(least, weight);
            most = std::max(most, weight);
            clipped += weight >= shape.limit || weight <= -shape.limit ? 1 : 0;
            squares += static_cast<double>(weight) * weight;
        }
    }
    return fmt::format("{}: {}, from {} to {}, root mean square {:.1f}, {} clipped at {} ({:.2f}%)\n",
                       shape.name, shape.size(), least, most,
                       std::sqrt(squares / static_cast<double>(shape.size())), clipped, shape.limit,
                       percent(clipped, shape.size()));
}

void inspect_network(const std::filesystem::path& file, std::ostream& out) {
    const eval::LoadedNetwork loaded{file};
    const eval::Architecture& architecture = loaded.network().architecture();
    out << fmt::format("network: {}\nwidth: {}\nking zones: {}\n", file.string(), architecture.width,
                       architecture.king_buckets);
    for (const eval::Tensor tensor : eval::all_tensors) {
        if (shape_of(tensor, architecture).rows != 0) out << describe_tensor(loaded.network(), tensor);
    }
}

/// The mean squared difference between the expected results by the network and by the scores.
double error_of(const eval::Network& network, std::span<const Shard> shards) {
    const auto expected = [](const Record& record) {
        return Objective::sigmoid(static_cast<float>(record.score) / Record::centipawns_per_logit);
    };
    double total = 0;
    for (const Block& block : blocks_of(shards)) {
        const std::vector<Record> records = block.read();
        std::vector<Record> evaluated = records;
        IVORY_FOR_TIER(best_tier(), evaluate_records)(network, evaluated);
        for (std::size_t place = 0; place < records.size(); ++place)
            total += std::pow(expected(evaluated[place]) - expected(records[place]), 2);
    }
    return total / static_cast<double>(total_size(shards));
}

}  // namespace

void inspect(std::span<const std::filesystem::path> paths, std::ostream& out) {
    std::vector<std::filesystem::path> networks;
    std::vector<std::filesystem::path> data;
    for (const std::filesystem::path& path : paths)
        (path.extension() == ".nnue" || eval::looks_like_network(path) ? networks : data).push_back(path);
    for (const std::filesystem::path& file : networks) inspect_network(file, out);
    if (data.empty()) return;
    const std::vector<Shard> shards = find_shards(data);
    inspect_shards(shards, out);
    if (!std::ranges::all_of(shards, &Shard::has_scores)) return;
    for (const std::filesystem::path& file : networks)
        out << fmt::format("error of {}: {:.6f}\n", file.string(),
                           error_of(eval::LoadedNetwork{file}.network(), shards));
}

}  // namespace ivory::train
