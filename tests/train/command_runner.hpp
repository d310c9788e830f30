#pragma once

#include <doctest/doctest.h>

#include <sstream>

#include "notation/words.hpp"
#include "platform/child_process.hpp"
#include "samples.hpp"
#include "support/files.hpp"
#include "train/commands.hpp"
#include "train/data/shards.hpp"

namespace ivory::train {

/// Runs commands, in which a word that starts with `@` is a path in a scratch folder.
struct CommandRunner {
    testing::ScratchFolder folder;

    std::vector<std::string> arguments_of(std::string_view command) const {
        std::vector<std::string> arguments;
        for (const std::string_view word : notation::split_words(command)) {
            if (word == "ENGINE") {
                arguments.emplace_back(IVORY_ENGINE);
            } else {
                arguments.emplace_back(word.starts_with('@') ? (folder / word.substr(1)).string() : word);
            }
        }
        return arguments;
    }

    std::string output_of(std::string_view command) const {
        std::ostringstream out;
        std::ostringstream errors;
        const int code = run(arguments_of(command), out, errors);
        REQUIRE(errors.str() == "");
        CHECK(code == 0);
        return out.str();
    }

    void check_refusal(std::string_view command, const char* cause) const {
        std::ostringstream out;
        std::ostringstream errors;
        CHECK(run(arguments_of(command), out, errors) == 1);
        CHECK(errors.str().c_str() == doctest::Contains(cause));
    }

    void kill_after_lines(std::string_view command, int lines) const {
        std::vector<std::string> arguments = arguments_of(command);
        arguments.insert(arguments.begin(), IVORY_ENGINE_TRAIN);
        ChildProcess child{arguments};
        for (int line = 0; line < lines; ++line) REQUIRE(child.read_line(std::chrono::minutes{2}));
    }

    std::vector<Record> records_in(std::string_view path) const {
        std::vector<Record> all;
        for (const Shard& shard : find_shards(std::array{folder / path})) {
            const std::vector<Record> more = shard.read(0, shard.size);
            all.insert(all.end(), more.begin(), more.end());
        }
        return all;
    }

    void write_material_shard() const {
        write_shard(folder / "data.bin", material_records(sample_positions(200)));
    }
};

inline double number_after(const std::string& text, std::string_view key, std::size_t from) {
    return std::stod(text.substr(text.find(key, from) + key.size()));
}

}  // namespace ivory::train
