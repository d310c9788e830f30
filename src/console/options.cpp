#include "console/options.hpp"

#include "platform/paths.hpp"
#include "platform/terminal.hpp"
#include "session/session.hpp"

namespace ivory::console {

std::vector<flags::Flag> reading_flags() {
    return {{"language", "NAME", "the language of FILE's piece letters, where they are ambiguous"},
            {"encoding", "NAME", "FILE's character set, such as windows-1251"}};
}

std::vector<flags::Flag> console_flags() {
    std::vector<flags::Flag> all{
        {"plain", "", "no prompts and no escape codes, even at a terminal"},
        {"book", "FILE", "an opening book for the full engine: Polyglot, or games in PGN"},
        {"human-model", "FILE", "a model of people's moves, instead of the embedded one"},
        {"eco", "FILE", "opening names as PGN, instead of pgn-extract's eco.pgn"}};
    for (const flags::Flag& flag : reading_flags()) all.push_back(flag);
    return all;
}

formats::ReadOptions read_options(const flags::Parsed& given) {
    formats::ReadOptions options{.encoding = given.text("encoding").value_or("")};
    if (const auto language = given.text("language")) options.language = formats::parse_language(*language);
    return options;
}

Options console_options(const flags::Parsed& given) {
    Options options{.plain = given.has("plain"), .reading = read_options(given)};
    if (!given.operands.empty()) options.file = path_named(given.operands.front());
    return options;
}

session::Options session_options(const flags::Parsed& given) {
    session::Options options;
    if (const auto book = given.text("book")) options.book.emplace(path_named(*book));
    options.human_model = human::SharedModel{path_named(given.text("human-model").value_or(""))};
    const auto eco = given.text("eco");
    options.openings = eco ? formats::OpeningNames{path_named(*eco)} : formats::OpeningNames::installed();
    options.data_folder = data_folder();
    options.attended = terminal::is_input();
    return options;
}

}  // namespace ivory::console
