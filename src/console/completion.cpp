#include "console/completion.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include "chess/rules.hpp"
#include "console/commands/arguments.hpp"
#include "console/commands/table.hpp"
#include "notation/encoding.hpp"
#include "notation/san.hpp"
#include "notation/words.hpp"
#include "search/trace/rules.hpp"

namespace ivory::console {
namespace {

using Choices = std::vector<std::string>;

std::size_t start_of_last_word(std::string_view line) {
    std::size_t start = 0;
    bool quoted = false;
    for (std::size_t place = 0; place < line.size(); ++place) {
        quoted = quoted != (line[place] == '"');
        if (line[place] == ' ' && !quoted) start = place + 1;
    }
    return start;
}

/// A folder's name ends in a slash.
void add_files(Choices& choices, std::string_view word) {
    const std::string folder{word.substr(0, word.rfind('/') + 1)};
    const std::string_view stem = word.substr(folder.size());
    try {
        for (const auto& entry :
             std::filesystem::directory_iterator{read_path(folder.empty() ? "." : folder)}) {
            const std::string name = entry.path().filename().string();
            const bool hidden = stem.empty() && name.starts_with('.');
            if (hidden || !name.starts_with(stem) || notation::terminal_safe(name) != name) continue;
            std::error_code unreadable;
            choices.push_back(folder + name + (entry.is_directory(unreadable) ? "/" : ""));
        }
    } catch (const std::runtime_error&) {
        // A folder that cannot be listed offers nothing.
    }
}

void add_moves(Choices& choices, std::string_view word, const Position& position) {
    for (const Move move : legal_moves(position)) {
        if (std::string text = notation::to_san(position, move); text.starts_with(word))
            choices.push_back(std::move(text));
    }
}

void add_kind(Choices& choices, std::string_view kind, std::string_view word, const CompletionState& state) {
    const std::string lowered = notation::lower_case(word);
    if (kind == "FILE") {
        add_files(choices, word);
    } else if (kind == "MOVE") {
        if (!state.in_setup) add_moves(choices, word, state.position);
    } else if (kind == "COMMAND") {
        for (const Command& command : all_commands())
            if (command.works(state.in_setup) && command.name.starts_with(lowered))
                choices.emplace_back(command.name);
    } else if (kind.starts_with(lowered) && !(word.empty() && kind.starts_with("--"))) {
        choices.emplace_back(kind);
    }
}

/// The legal moves after those among the words. Other words, such as a depth, are passed over.
void add_next_moves(Choices& choices, std::string_view words, std::string_view word, const Position& start) {
    Position position = start;
    for (const std::string_view typed : notation::split_words(words)) {
        if (const Move move = notation::find_san(position, typed)) position = position.after(move);
    }
    add_moves(choices, word, position);
}

/// The words that go on with the name of a rule, of which `typed` has the first ones.
void add_rule_words(Choices& choices, std::string_view typed, std::string_view word) {
    const std::string before = typed.empty() ? "" : std::string{typed} + ' ';
    const std::string start = notation::lower_case(before + std::string{word});
    for (const auto& [name, is_optional] : search::named_rules) {
        if (!is_optional || !notation::lower_case(name).starts_with(start)) continue;
        const std::string_view next = split_first(name.substr(before.size())).first;
        if (std::ranges::count(choices, next) == 0) choices.emplace_back(next);
    }
}

/// The part of a command's choices that is for the argument after `arguments`.
std::string_view choices_after(std::string_view choices, std::string_view arguments) {
    for (std::size_t skipped = notation::split_words(arguments).size(); skipped > 0; --skipped)
        choices.remove_prefix(choices.find('|') + 1);
    return choices.substr(0, choices.find('|'));
}

Choices choices_for(std::string_view before, std::string_view word, const CompletionState& state) {
    const auto [name, arguments] = split_first(before);
    const Command* command = find_command(name);
    Choices choices;
    if (command != nullptr) {
        for (const std::string_view kind :
             notation::split_words(choices_after(command->choices, arguments))) {
            if (kind == "RULE")
                add_rule_words(choices, split_first(arguments).rest, word);
            else if (kind != "LINE")
                add_kind(choices, kind, word, state);
            else if (!state.in_setup)
                add_next_moves(choices, arguments, word, state.position);
        }
    } else if (name.empty()) {
        if (!word.empty()) add_kind(choices, "MOVE", word, state);
        // A capital that starts a move means the piece.
        if (choices.empty() || notation::lower_case(word) == word) add_kind(choices, "COMMAND", word, state);
    }
    std::ranges::sort(choices);
    return choices;
}

/// The choices are sorted, so the first and the last differ soonest.
std::string shared_start(const Choices& choices) {
    const std::string& first = choices.front();
    auto end = std::ranges::mismatch(first, choices.back()).in1;
    while (end != first.begin() && end != first.end() && (*end & 0xC0) == 0x80) --end;
    return {first.begin(), end};
}

}  // namespace

Completion complete(std::string_view line, const CompletionState& state) {
    const std::size_t start = start_of_last_word(line);
    const std::string_view typed = line.substr(start);
    const bool opened = typed.starts_with('"');
    Completion completion{start, std::string{typed},
                          choices_for(line.substr(0, start), typed.substr(opened ? 1 : 0), state)};
    if (completion.choices.empty()) return completion;

    const std::string shared = shared_start(completion.choices);
    const std::string quote = opened || shared.find(' ') != std::string::npos ? "\"" : "";
    const bool whole = completion.choices.size() == 1 && !shared.ends_with('/');
    completion.replacement = quote + shared + (whole ? quote + " " : "");
    return completion;
}

}  // namespace ivory::console
