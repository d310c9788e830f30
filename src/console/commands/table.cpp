#include "console/commands/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "console/commands/handlers.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::console {
namespace {

using enum Group;

constexpr std::string_view player_words =
    "human computer computer1 computer2 computer3 computer4 computer5 elo1000 elo1500 elo2000 elo2500";

constexpr std::string_view limit_words = "nodes depth";

constexpr auto command_table = std::to_array<Command>({
    {"game", "WHITE BLACK", playing, handle::game, "Start a game.",
     "A player is human, computer1 (any legal move) to computer5 (the full engine), or a rating from elo600 "
     "to elo2800.",
     player_words},
    {"new", "[WHITE BLACK]", playing, handle::new_game, "Start afresh, even if a game is running.",
     "By default the players are the last ones, or at first you and a computer of your rating.",
     player_words},
    {"play", "[PLAYER]", playing, handle::play, "Play the position on view against the computer.",
     "You have the side to move. The opponent is by default the last computer, or one of your rating.",
     player_words},
    {"again", "", playing, handle::again, "Start the last game again, from the same position."},
    {"resume", "", playing, handle::resume, "Go on with the game that you left.",
     "After load, it brings back that game's clocks and opponent."},
    {"move", "[FROM TO [PIECE]]", playing, handle::move, "Make a move, or let the computer make one.",
     "A move needs no command: e2 e4, e2e4, e7e8q, Nf3 and O-O all work. A lone square picks up the man on "
     "it and shows where it can go. At a terminal, Enter alone lets the computer move, and a move with no "
     "game starts one against it.",
     "MOVE"},
    {"players", "WHITE BLACK", playing, handle::players, "Change who plays the current game.", "",
     player_words},
    {"cvc", "", playing, handle::cvc, "Let two computers play the game out.",
     "Ctrl-C stops them and keeps it."},
    {"auto", "on|off", playing, handle::auto_reply, "Let the computer answer without being asked.", "",
     "on off"},
    {"resign", "[white|black]", playing, handle::resign, "Concede the game.",
     "Without a side, a person who plays a computer concedes; in a script or between humans, the side to "
     "move does.",
     "white black"},
    {"draw", "", playing, handle::draw, "Offer a draw for the side to move.",
     "A computer accepts unless it stands better. A human answers yes or no."},
    {"abort", "", playing, handle::abort, "Drop the game, unscored."},
    {"clock", "[5+3|off]", playing, handle::clock, "Set the next game's minutes and increment.", "",
     "1+0 3+2 5+3 10+0 15+10 off"},
    {"time", "[MS]", playing, handle::time, "Set the full engine's thinking time.",
     "It serves level 5 in a game without a clock, hints and analysis."},
    {"undo", "[N]", playing, handle::undo, "Take back N plies.",
     "With auto on it goes back to the human's turn. A finished game reopens, and its points are taken "
     "back."},
    {"redo", "[N]", playing, handle::redo, "Play N undone plies again."},
    {"save", "[FILE]", playing, handle::save, "Add the game to a PGN file, or update it there.",
     "Without FILE it goes where it was last loaded or saved. --force replaces the whole file. A name that "
     "ends in .xml means XML, and .html a page to read, on which --quiz moves the answers to the end. Put a "
     "name with spaces in quotes. --variant NAME spells a Chess960 game's "
     "Variant tag; Cute Chess needs fischerandom. --encoding NAME names the character set of a file that is "
     "added to.",
     "FILE --force --variant --quiz"},
    {"load", "FILE [N]", playing, handle::load, "Go on with game N of a PGN file, or an XML game.",
     "'load mine 3' opens one of your own. Both players are human until resume or players says otherwise. "
     "--language NAME settles ambiguous piece letters, "
     "and "
     "--encoding NAME reads another character set. PGN can also be pasted at the prompt.",
     "FILE --language --encoding"},
    {"games", "[FILE [WORDS]]", playing, handle::games, "List your games, or a file's.",
     "Each word must be in the players, date, result, event or opening; 'games mine WORDS' searches your "
     "own. After explore, 'games here' lists those that reach the position on view. It takes --encoding "
     "NAME, as load does.",
     "FILE here --encoding"},
    {"tag", "[NAME VALUE]", playing, handle::tag, "List the game's tags, or set one.",
     "'tag NAME -' removes one.", "Event Site Date Round White Black Result WhiteElo BlackElo Annotator |"},

    {"study", "[FEN]", studying, handle::study, "Open a board with no opponent, clock or result.",
     "Without FEN it is the usual start, or the position that was set up."},
    {"prev", "[N]", studying, handle::prev, "Look N plies back; the game is unchanged.",
     "A move that is typed while looking back, or after the end, starts or follows a variation."},
    {"next", "[N]", studying, handle::next, "Look N plies on.",
     "While looking back at a terminal, Enter does it."},
    {"goto", "MOVE", studying, handle::go_to, "Look at the game after move 12, or 12... for Black's.",
     "'goto start' and 'goto end' work too. It leaves any variation.", "start end"},
    {"comment", "TEXT", studying, handle::comment, "Add a comment to the move on view.",
     "'comment -' removes its comments."},
    {"mark", "SIGN", studying, handle::mark, "Mark the move on view, as with !? or +-.",
     "The move takes !, ?, !!, ??, !? or ?!, and the position +-, +/-, +=, =, unclear, =+, -/+ or -+. There "
     "are "
     "also N (novelty), D (diagram), forced, zugzwang, initiative, attack, compensation, counterplay and any "
     "$NUMBER. 'mark -' removes the move's mark, or if it has none, the other signs."},
    {"arrow", "FROM TO", studying, handle::arrow, "Draw an arrow on the position on view.",
     "Add red, yellow or blue for another colour than green. The same arrow again removes it, and 'arrow -' "
     "removes all.",
     "green red yellow blue"},
    {"circle", "SQUARE", studying, handle::circle, "Draw a circle on the position on view.",
     "It takes the colours of arrow, and 'circle -' removes all.", "green red yellow blue"},
    {"promote", "", studying, handle::promote, "Raise the variation on view by one level.",
     "If it becomes the main line, the old one stays as a variation, and the result is the new line's."},
    {"prune", "", studying, handle::prune, "Delete the variation on view."},
    {"revert", "", studying, handle::revert, "Take back the last edit.",
     "That is a comment, mark, tag, promotion, deletion or review. It can be repeated."},
    {"history", "", studying, handle::history, "List the moves, with variations and notes."},
    {"hint", "[LIMIT]", studying, handle::hint, "Ask the full engine for a move.",
     "LIMIT is milliseconds, 'nodes N' or 'depth N'; the last two are repeatable.", limit_words},
    {"threat", "", studying, handle::threat, "Ask what the opponent would play after a pass."},
    {"review", "[LIMIT]", studying, handle::review, "Find the game's mistakes, and chart its course.",
     "It takes ten seconds in all, or LIMIT milliseconds. With 'nodes N' or 'depth N' for each position it "
     "is repeatable. Marks, reasons and better lines go into the game.",
     limit_words},
    {"chart", "", studying, handle::chart, "Show the game's review again, or the one saved in it.",
     "A game with evaluations by Ivory or Lichess needs no search."},
    {"retry", "[SIDE|show|next|stop]", studying, handle::retry,
     "Try for a better move at each of a side's mistakes.",
     "SIDE is white or black. 'retry show' gives the answer, 'retry next' skips one, and 'retry' alone "
     "returns "
     "to it. It reviews the game first if need be.",
     "white black show next stop"},
    {"drill", "[FILE [WORDS]]", studying, handle::drill, "Practise what is due, or a file's positions.",
     "FILE holds games, whose mistakes are asked; a repertoire; or Lichess's puzzles, as CSV. WORDS choose a "
     "theme, a player, a colour or a puzzle's rating, as in 'fork 1600'. 'drill show' gives the answer, "
     "'drill "
     "next' goes on, and 'drill stop' ends. A position comes back soon after a miss, and otherwise ever "
     "later.",
     "FILE mine show next stop"},
    {"report", "[FILE [NAME]]", studying, handle::report, "Say what to work on, from your games or a file's.",
     "It uses the games' saved reviews, and reviews the last 100 that have none.", "FILE mine"},
    {"explore", "FILE [SIDE NAME]", studying, handle::explore, "Look up openings in a file's games.",
     "'explore FILE black Ann' keeps to the games in which Ann has Black. Then 'book' lists the moves played "
     "in "
     "the position on view, and 'games here' the games. 'explore off' ends it.",
     "FILE off | white black"},
    {"book", "", studying, handle::book, "List the explored moves, or the book's.",
     "After explore, each has its games and its score for the side that made it. Otherwise 'set book' or the "
     "option --book FILE names the book."},

    {"setup", "", setting_up, handle::setup, "Build the next game's position on an empty board."},
    {"+", "PIECE SQUARE", editing, handle::place, "Place a man: K Q R B N P, in lower case for Black."},
    {"-", "SQUARE", editing, handle::remove, "Remove a man."},
    {"=", "white|black", editing, handle::first_mover, "Say who moves first.", "", "white black"},
    {"start", "", editing, handle::start, "Fill in the usual start."},
    {"clear", "", editing, handle::clear, "Empty the board."},
    {"cancel", "", editing, handle::cancel, "Leave the set-up without effect."},
    {"done", "", editing, handle::done, "Leave the set-up, and keep the position.",
     "It needs one king a side, neither in check, no pawn on rank 1 or 8, and at most 16 men a side."},
    {"fen", "[FEN]", setting_up, handle::fen, "Print the position, or give the next game one."},
    {"chess960", "[N]", setting_up, handle::chess960, "Give the next game Chess960 start N, or any."},

    {"position", "...", debugging, handle::position, "Look at the position of a UCI line.",
     "It takes 'startpos' or 'fen FEN', and then any 'moves', which count for repetitions. A whole line of a "
     "log can be pasted.",
     "startpos fen | moves"},
    {"moves", "[SQUARE]", debugging, handle::moves, "List the legal moves, or one man's."},
    {"attackers", "SQUARE", debugging, handle::attackers, "List the men that bear on a square."},
    {"see", "MOVE", debugging, handle::see, "Play out the exchange that a move starts.", "", "MOVE"},
    {"perft", "N [PROGRAM]", debugging, handle::perft, "Count the positions N plies on, for each move.",
     "With the command that starts another UCI engine, it compares their counts, and descends to the first "
     "position and move on which they differ.",
     "| FILE"},
    {"eval", "", debugging, handle::eval, "Show the evaluation, and each man's worth.",
     "A man's worth is the change in White's score when it is lifted off the board."},
    {"analyse", "[LIMIT]", debugging, handle::analyse, "Search, and show each depth's best line.",
     "LIMIT is milliseconds, 'nodes N' or 'depth N'; the last two are repeatable. Scores are for White. "
     "Ctrl-C ends it early.",
     limit_words},
    {"go", "[...]", debugging, handle::go, "Analyse within the limits of a UCI line.",
     "A whole line of a log can be pasted. With no clock and no movetime it is repeatable. Ctrl-C ends it "
     "early.",
     "depth nodes movetime mate infinite searchmoves perft"},
    {"solve", "N", debugging, handle::solve, "List every key of a mate in N moves, or prove none.",
     "Each key comes with the longest defence. Ctrl-C ends it early."},
    {"why", "MOVE [LIMIT]", debugging, handle::why, "Compare a move with the best, and refute it.",
     "Both are searched to one depth. LIMIT is milliseconds, 'nodes N' or 'depth N'; the last two are "
     "repeatable. Scores are for White.",
     "MOVE | nodes depth"},
    {"trace", "DEPTH MOVE...", debugging, handle::trace, "Show what the search does along a line.",
     "At each node: the depth, window, static score and table entry, and each rule that cut, reduced or "
     "extended it. The search starts from an empty table. The move -- is a null move.",
     "| LINE"},
    {"stats", "DEPTH", debugging, handle::stats, "Count how often each rule of the search applies.",
     "It also gives the branching factor, the share of cutoffs by the first move, and the table's hit rate. "
     "The search starts from an empty table."},
    {"rule", "[off|on NAME]", debugging, handle::rule, "List the search's rules, or turn one off or on.",
     "As in 'rule off null move pruning', or 'rule on all'. It acts on stats, trace and why.",
     "off on | RULE"},
    {"probe", "", debugging, handle::probe, "Show the table's entry and the tablebase's verdicts.",
     "The table is the one that analyse, hint, why and trace fill."},
    {"set", "[NAME VALUE]", debugging, handle::set, "List or change the options.",
     "They are your name and rating, threads, hash (in megabytes), lines (of analysis), tablebases "
     "(folders), network and book "
     "(files). The value none clears the last three.",
     "name rating threads hash lines tablebases network book | FILE none"},
    {"key", "", debugging, handle::key, "Print the position's hash key."},
    {"predict", "RATING", debugging, handle::predict, "List the moves that people of that rating play.",
     "The rating is from 600 to 2800, on the scale of Lichess's rapid games."},
    {"0x88", "", debugging, handle::raw_board, "Print the raw 16 by 8 array."},

    {"board", "", general, handle::board, "Show the board again."},
    {"flip", "[auto]", general, handle::flip, "Turn the board, or keep the human on move below.", "", "auto"},
    {"score", "", general, handle::score, "Show the points so far."},
    {"help", "[COMMAND|all]", general, handle::help, "List the commands, or explain one.", "", "COMMAND all"},
    {"quit", "", general, handle::quit, "Print the final score and leave."},
});

using WordPair = std::array<std::string_view, 2>;

constexpr auto aliases = std::to_array<WordPair>({{"exit", "quit"}, {"takeback", "undo"}, {"?", "help"}});

/// Words that people bring from other programs, and that no spelling rule would match.
constexpr auto synonyms = std::to_array<WordPair>(
    {{"q", "quit"}, {"back", "undo"}, {"open", "load"}, {"show", "board"}, {"print", "board"}});

/// The number of insertions, deletions, changes and swaps of neighbours that turn one word into the other.
std::size_t edit_distance(std::string_view one, std::string_view other) {
    std::vector table(one.size() + 1, std::vector<std::size_t>(other.size() + 1));
    for (std::size_t row = 0; row <= one.size(); ++row) {
        for (std::size_t column = 0; column <= other.size(); ++column) {
            std::size_t& cost = table[row][column];
            cost = std::max(row, column);
            if (row == 0 || column == 0) continue;
            const std::size_t change = one[row - 1] == other[column - 1] ? 0 : 1;
            cost = std::min({table[row - 1][column] + 1, table[row][column - 1] + 1,
                             table[row - 1][column - 1] + change});
            if (row > 1 && column > 1 && one[row - 1] == other[column - 2] &&
                one[row - 2] == other[column - 1])
                cost = std::min(cost, table[row - 2][column - 2] + 1);
        }
    }
    return table.back().back();
}

std::string_view nearest_command(std::string_view word, bool in_setup) {
    constexpr std::size_t longest_word = 20;
    if (word.size() > longest_word) return {};
    const std::string typed = notation::lower_case(word);
    for (const auto& [foreign, ours] : synonyms)
        if (typed == foreign) return ours;

    std::string_view nearest;
    std::size_t least = typed.size() > 3 ? 3 : 2;
    for (const Command& command : command_table) {
        if (!command.works(in_setup) || command.name.size() == 1) continue;
        const bool abbreviates = typed.size() > 1 && command.name.starts_with(typed);
        const std::size_t distance = abbreviates ? 1 : edit_distance(typed, command.name);
        if (distance >= least) continue;
        least = distance;
        nearest = command.name;
    }
    return nearest;
}

}  // namespace

std::span<const Command> all_commands() { return command_table; }

const Command* find_command(std::string_view name) {
    for (const auto& [alias, meaning] : aliases)
        if (notation::equal_ignoring_case(alias, name)) name = meaning;
    for (const Command& command : command_table)
        if (notation::equal_ignoring_case(command.name, name)) return &command;
    return nullptr;
}

void refuse_unknown(std::string_view word, bool in_setup) {
    const std::string_view nearest = nearest_command(word, in_setup);
    throw Error{
        fmt::format("unknown command {}; {}", notation::excerpt(word),
                    nearest.empty() ? "'help' lists them" : fmt::format("did you mean '{}'?", nearest))};
}

void refuse_arguments(std::string_view name) {
    const Command& command = *find_command(name);
    if (command.arguments.empty()) throw Error{fmt::format("'{}' takes nothing after it", command.name)};
    throw Error{fmt::format("the usage is '{}'", command.usage())};
}

}  // namespace ivory::console
