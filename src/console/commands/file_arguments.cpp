#include "console/commands/file_arguments.hpp"

#include <fmt/format.h>

#include <string>

#include "console/commands/table.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::console {

void refuse_file_arguments(std::string_view name) {
    throw Error{
        fmt::format("the usage is '{}'; put a name with spaces in quotes", find_command(name)->usage())};
}

flags::Parsed read_flags(std::string_view command, std::string_view arguments,
                         const std::vector<flags::Flag>& known) {
    std::vector<std::string> words = notation::split_quoted(arguments);
    for (std::string& word : words) {
        const std::size_t name_end = word.find('=');
        if (word.starts_with("--")) {
            word.replace(0, name_end, notation::lower_case(word.substr(0, name_end)));
        } else if (word.starts_with('-') && !notation::parse_integer(word)) {
            word.insert(0, "./");
        }
    }
    flags::Parsed parsed = flags::parse(known, words);
    if (parsed.has("help")) refuse_file_arguments(command);
    return parsed;
}

}  // namespace ivory::console
