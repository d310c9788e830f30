#include "session/state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "chess/rules.hpp"
#include "platform/error.hpp"

namespace ivory::session {

Phase State::phase() const {
    if (!shows_game()) return draft ? Phase::setting_up : Phase::idle;
    if (origin == Origin::study) return Phase::studying;
    return outcome() ? Phase::over : Phase::playing;
}

MatchScore State::score() const {
    MatchScore total = earlier_games;
    if (outcome() && ends_played.contains(tree.end())) total.add(*outcome());
    return total;
}

GameTree CurrentGame::record() const {
    GameTree copy = tree;
    if (first_end == std::pair{tree.end(), outcome()}) return copy;
    copy.erase_tag("Termination");
    copy.erase_tag("PlyCount");
    if (outcome() && outcome()->is_on_time()) copy.set_tag("Termination", "time forfeit");
    return copy;
}

bool State::agrees_with(const Game& other) const {
    const std::size_t plies = std::min(main_line.moves().size(), other.moves().size());
    return shows_game() && main_line.start() == other.start() &&
           std::ranges::equal(main_line.moves().first(plies), other.moves().first(plies));
}

const review::Review* State::review() const {
    return last_review && agrees_with(last_review->game) ? &*last_review : nullptr;
}

Colour State::bottom() const {
    if (flip != Flip::human_below)
        return facing.value_or(flip == Flip::white_below ? Colour::white : Colour::black);
    if (!shows_game()) return Colour::white;
    return seats[mover()].is_human() ? mover() : seats.only_human().value_or(Colour::white);
}

std::vector<PieceType> State::captured(Colour owner) const {
    std::vector<PieceType> men;
    for (std::size_t index = 0; index < game().moves().size(); ++index) {
        const Position& before = game().positions()[index];
        const Move move = game().moves()[index];
        if (move && before.side_to_move() != owner && before.is_capture(move))
            men.push_back(before.captured_by(move));
    }
    std::ranges::sort(men, std::greater{});
    return men;
}

std::optional<Milliseconds> State::recorded_time(Colour colour) const {
    Colour moved = ~position().side_to_move();
    for (NodeId id = node(); id != GameTree::root; id = tree[id].parent, moved = ~moved) {
        if (moved == colour && tree[id].clock) return tree[id].clock;
    }
    return std::nullopt;
}

int State::material_lead(Colour colour) const {
    int lead = 0;
    for (const PieceType type : all_piece_types)
        lead += (position().count({colour, type}) - position().count({~colour, type})) * piece_value(type);
    return lead / piece_value(PieceType::pawn);
}

std::vector<formats::Shape> State::shapes() const {
    return shows_game() && !drill.is_open() ? formats::shapes_in(tree[node()].comments)
                                            : std::vector<formats::Shape>{};
}

Move State::hint() const { return last_hint && is_on_view(last_hint->position) ? last_hint->move : Move{}; }

Move State::threat() const {
    const bool applies =
        last_threat && !draft && !in_check(position()) && position().after(Move{}) == last_threat->after_pass;
    return applies ? last_threat->line.moves.front() : Move{};
}

std::optional<SearchResult> State::analysis() const {
    return last_search && is_on_view(last_search->position) && !awaits_attempt() ? last_search : std::nullopt;
}

void State::require_no_setup() const {
    if (draft) throw Error("a position is being set up: finish or cancel that first");
}

void State::require_game() const {
    require_no_setup();
    if (!has_game()) throw Error("there is no game");
}

void State::require_running_game() const {
    require_no_setup();
    if (phase() == Phase::over) throw Error("the game is over");
    if (phase() == Phase::studying) throw Error("this is a study, not a game; 'play' starts one from it");
    if (phase() != Phase::playing) throw Error("no game is running");
}

void State::require_no_running_game() const {
    require_no_setup();
    if (phase() == Phase::playing) throw Error("a game is running: finish, resign or abort it first");
}

void State::require_may_move() const {
    require_no_setup();
    if (legal_moves(position()).empty())
        throw Error(looking_back() ? "this variation is over" : "the game is over");
    if (!person_may_move())
        throw Error(fmt::format("it is {}'s turn, and the computer plays that side", name_of(mover())));
}

void State::look_at(NodeId id) {
    shows_next_start = false;
    looked_at = id == tree.end() ? std::nullopt : std::optional{id};
    if (looked_at) line_looked_at = tree.game_to(id);
}

void State::follow_main_line() {
    main_line = tree.game();
    look_at(tree.end());
    computers = Computers::on_auto_reply;
    draw_offer.reset();
}

}  // namespace ivory::session
