#include "train/data/origin.hpp"

#include <fmt/format.h>

#include <fstream>
#include <map>

#include "platform/atomic_file.hpp"
#include "platform/error.hpp"
#include "train/seeds.hpp"

namespace ivory::train {
namespace {

constexpr std::size_t fingerprint_bytes = 65'536;

std::filesystem::path note_of(const std::filesystem::path& shard) {
    return std::filesystem::path{shard} += ".origin";
}

std::string fingerprint(std::string_view start, std::uintmax_t size) {
    return fmt::format("{:016x}", seed_for(hash_of(start.substr(0, fingerprint_bytes)), size));
}

}  // namespace

std::string fingerprint_of(const std::filesystem::path& file) {
    std::ifstream in{file, std::ios::binary};
    if (!in) throw Error(fmt::format("cannot read {}", file.string()));
    std::string start(fingerprint_bytes, '\0');
    start.resize(in.read(start.data(), std::ssize(start)).gcount());
    return fingerprint(start, std::filesystem::file_size(file));
}

std::string fingerprint_of(const eval::Network& network) {
    return fmt::format("{:016x}", network.checksum());
}

std::optional<Origin> read_origin(const std::filesystem::path& shard) {
    std::ifstream in{note_of(shard)};
    std::map<std::string, std::string> fields;
    for (std::string name, value;
         std::getline(in >> std::ws, name, ':') && std::getline(in >> std::ws, value);)
        fields[name] = value.substr(0, value.find('\r'));
    if (fields.empty() || fields["fingerprint"] != fingerprint_of(shard)) return std::nullopt;
    return Origin{fields["maker"], fields["scores"] == "yes", fields["results"] == "yes"};
}

void write_origin(const std::filesystem::path& shard, std::string_view contents, const Origin& origin) {
    remove_drafts_of(note_of(shard));
    write_atomically(note_of(shard),
                     fmt::format("maker: {}\nscores: {}\nresults: {}\nfingerprint: {}\n", origin.maker,
                                 origin.has_scores ? "yes" : "no", origin.has_results ? "yes" : "no",
                                 fingerprint(contents, contents.size())));
}

void remove_with_origin(const std::filesystem::path& shard) {
    std::filesystem::remove(shard);
    std::filesystem::remove(note_of(shard));
}

}  // namespace ivory::train
