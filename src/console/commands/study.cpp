// Looking through a game, and annotating it.

#include <fmt/format.h>

#include <string>
#include <vector>

#include "console/commands/arguments.hpp"
#include "console/commands/confirm.hpp"
#include "console/commands/handlers.hpp"
#include "console/commands/limits.hpp"
#include "console/context.hpp"
#include "formats/glyphs.hpp"
#include "notation/encoding.hpp"
#include "notation/san.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "session/cursor.hpp"
#include "session/edits.hpp"
#include "session/movetext.hpp"

namespace ivory::console {
namespace {

using notation::equal_ignoring_case;

/// The number of main-line moves that lead up to `12`, `12.` or `12...` and include it.
int read_move_number(const Game& game, std::string_view text) {
    const std::size_t digits = text.find_first_not_of("0123456789");
    const auto number = notation::parse_integer(text.substr(0, digits));
    const std::string_view dots =
        digits == std::string_view::npos ? "" : notation::trimmed(text.substr(digits));
    const bool by_black = dots == "..." || dots == ".." || dots == "…";
    if (!number || !(by_black || dots.empty() || dots == "."))
        throw Error{fmt::format("{} is not a move number, such as 12 or 12...", notation::excerpt(text))};

    const std::span<const Position> before = game.positions().first(game.moves().size());
    if (before.empty()) throw Error{"the game has no moves"};
    for (std::size_t ply = 0; ply < before.size(); ++ply) {
        if (before[ply].move_number() == *number && (before[ply].side_to_move() == Colour::black) == by_black)
            return static_cast<int>(ply) + 1;
    }
    throw Error{fmt::format("the game has no such move; they run from {} to {}",
                            notation::move_label(before.front()), notation::move_label(before.back()))};
}

void style_token(session::MoveToken& token, const Context& context) {
    const Style& style = context.display.style();
    const session::State& state = context.session.state();
    if (token.kind == session::MoveToken::Kind::comment) {
        token.text = style.apply(Emphasis::faint, notation::terminal_safe(token.text));
    } else if (token.kind == session::MoveToken::Kind::move && state.looking_back() &&
               token.node == state.node()) {
        const std::size_t san = token.text.find(' ') + 1;
        token.text = token.text.substr(0, san) + style.apply(Emphasis::badge, token.text.substr(san));
    }
}

}  // namespace

void handle::study(Context& context, std::string_view arguments) {
    const auto start = arguments.empty() ? std::nullopt : std::optional{read_fen(arguments)};
    confirm_if_unsaved(context, "Study", [&context, start] {
        context.session.study(start);
        context.display.remark(
            "Move for both sides, and add comments. 'play' takes on the computer from here.");
    });
}

void handle::revert(Context& context, std::string_view /*arguments*/) {
    const std::vector<session::Edit>& edits = context.session.state().edits;
    const std::string_view name = edits.empty() ? "" : edits.back().name;
    context.session.apply(session::revert);
    context.display.remark(fmt::format("The {} is taken back.", name));
}

void handle::prev(Context& context, std::string_view arguments) {
    const int plies = read_plies(arguments);
    const session::State& state = context.session.state();
    state.require_game();
    if (state.node() == session::GameTree::root) throw Error{"there is no earlier move"};
    context.session.apply(session::step, -plies);
}

void handle::next(Context& context, std::string_view arguments) {
    const int plies = read_plies(arguments);
    const session::State& state = context.session.state();
    state.require_game();
    if (!state.tree.next(state.node()))
        throw Error{state.looking_back() ? "the variation ends here" : "there is no later move"};
    context.session.apply(session::step, plies);
}

void handle::go_to(Context& context, std::string_view arguments) {
    session::Session& session = context.session;
    session.state().require_game();
    const Game& game = session.state().main_line;
    const int ply = equal_ignoring_case(arguments, "end") ? static_cast<int>(game.moves().size())
                    : equal_ignoring_case(arguments, "start") || arguments == "0"
                        ? 0
                        : read_move_number(game, arguments);
    const bool is_there =
        session.state().shows_game() && session.state().node() == session.state().tree.main_line_node(ply);
    is_there ? context.printer.show_board() : session.apply(session::go_to_ply, ply);
}

void handle::comment(Context& context, std::string_view arguments) {
    const bool removes = arguments == "-";
    removes ? context.session.apply(session::set_comment, context.session.state().node(), "")
            : context.session.apply(session::add_comment, arguments);
    context.display.remark(removes ? "The comments are removed." : "The comment is added.");
}

void handle::mark(Context& context, std::string_view arguments) {
    if (arguments == "-") return context.session.apply(session::set_mark, std::nullopt);
    std::vector<formats::Nag> nags;
    for (const std::string_view word : notation::split_words(arguments)) {
        const auto nag = formats::parse_glyph(word);
        if (!nag) {
            throw Error{fmt::format(
                "{} is not a mark; choose !, ?, !!, ??, !? or ?!, a sign such as +-, or - for none",
                notation::excerpt(word))};
        }
        nags.push_back(*nag);
    }
    for (const formats::Nag nag : nags) context.session.apply(session::set_mark, nag);
}

void handle::promote(Context& context, std::string_view /*arguments*/) {
    context.session.apply(session::promote);
    context.display.remark(context.session.state().in_variation() ? "The variation is raised by one level."
                                                                  : "The variation is now the main line.");
}

void handle::prune(Context& context, std::string_view /*arguments*/) {
    context.session.apply(session::prune);
    context.display.remark("The variation is deleted; 'revert' brings it back.");
}

void handle::history(Context& context, std::string_view /*arguments*/) {
    const session::Session& session = context.session;
    if (!session.state().has_game()) throw Error{"there is no game yet"};
    // The notes would give a drill's answer away.
    const bool hides_notes = session.state().drill.is_open();
    std::vector<session::MoveToken> tokens =
        session::movetext(hides_notes ? session::GameTree{session.state().main_line} : session.state().tree,
                          context.display.style().has_unicode());
    if (!hides_notes) {
        for (session::MoveToken& token : tokens) style_token(token, context);
    }
    std::vector<std::string> lines{tokens.empty() ? "No moves yet." : to_text(tokens)};
    if (const formats::Opening* opening = session.openings().find(session.state().main_line))
        lines.insert(lines.begin(), "Opening: " + opening->text());
    context.display.say_paged(lines);
}

void handle::hint(Context& context, std::string_view arguments) {
    context.session.request_hint_within(read_limits("hint", arguments, context.session.thinking_time()));
}

void handle::threat(Context& context, std::string_view /*arguments*/) { context.session.request_threat(); }

}  // namespace ivory::console
