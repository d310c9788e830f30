#pragma once

// The one table behind dispatch, help, completion and spelling suggestions.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace ivory::console {

struct Context;

/// General commands work everywhere, editing ones only in set-up, and the others only outside it.
enum class Group : std::uint8_t { playing, studying, setting_up, editing, debugging, general };

struct Command {
    using Handler = void(Context& context, std::string_view arguments);

    std::string_view name;
    /// Empty if it takes none. They are optional if the first is in brackets.
    std::string_view arguments;
    Group group;
    Handler* run;
    std::string_view summary;
    std::string_view details = {};
    /// What completion offers: these words, with FILE, MOVE and COMMAND replaced by all that there are, and
    /// LINE by the moves after those typed, RULE by the next word of a rule. A `|` starts the words for the
    /// next argument and those after it.
    std::string_view choices = {};

    std::string usage() const {
        return std::string{name}.append(arguments.empty() ? "" : " ").append(arguments);
    }
    bool works(bool in_setup) const {
        return group == Group::general || (group == Group::editing) == in_setup;
    }
};

std::span<const Command> all_commands();

/// By name or alias, in any letter case; null if there is none.
const Command* find_command(std::string_view name);

/// Throws Error for a word that is no command, naming the nearest one if any is near.
[[noreturn]] void refuse_unknown(std::string_view word, bool in_setup);

/// Throws Error with the command's usage.
[[noreturn]] void refuse_arguments(std::string_view name);

}  // namespace ivory::console
