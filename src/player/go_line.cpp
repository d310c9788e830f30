#include "player/go_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "notation/numbers.hpp"
#include "notation/uci_move.hpp"

namespace ivory::player {
namespace {

using notation::text_of;
using notation::Words;
using search::Milliseconds;
using GoNumber = std::optional<std::int64_t>;

struct GoFields {
    GoNumber white_time, black_time, white_increment, black_increment, moves_to_go;
    GoNumber move_time, depth, nodes, mate;
    bool infinite = false;
    bool ponder = false;
    bool has_bad_number = false;
    std::vector<Move> search_moves;
};

struct NumberField {
    std::string_view name;
    GoNumber GoFields::*member;
    std::int64_t min;
    std::int64_t max;
};

/// Three years in milliseconds: beyond any clock, yet safe to multiply and to count in nanoseconds.
constexpr std::int64_t longest_time = 100'000'000'000;

constexpr std::array number_fields{
    NumberField{"wtime", &GoFields::white_time, -longest_time, longest_time},
    NumberField{"btime", &GoFields::black_time, -longest_time, longest_time},
    NumberField{"winc", &GoFields::white_increment, 0, longest_time},
    NumberField{"binc", &GoFields::black_increment, 0, longest_time},
    NumberField{"movestogo", &GoFields::moves_to_go, 0, Position::max_counter},
    NumberField{"movetime", &GoFields::move_time, 0, longest_time},
    NumberField{"depth", &GoFields::depth, 0, max_ply},
    NumberField{"nodes", &GoFields::nodes, 0, std::numeric_limits<std::int64_t>::max()},
    NumberField{"mate", &GoFields::mate, 0, max_ply},
};

const NumberField* number_field(std::string_view name) {
    const auto found = std::ranges::find(number_fields, name, &NumberField::name);
    return found == number_fields.end() ? nullptr : &*found;
}

bool is_go_keyword(std::string_view word) {
    const std::string name = notation::lower_case(word);
    return name == "infinite" || name == "ponder" || name == "searchmoves" || number_field(name) != nullptr;
}

void read_search_moves(Words words, const Position& position, std::vector<Move>& moves, const Warn& warn) {
    std::string_view first_illegal;
    for (const std::string_view word : words) {
        const Move move = notation::find_uci_move(position, word);
        if (!move && first_illegal.empty()) first_illegal = word;
        if (move && std::ranges::find(moves, move) == moves.end()) moves.push_back(move);
    }
    if (first_illegal.empty()) return;
    warn(
        fmt::format("ignored {} in 'searchmoves': it is not a legal move", notation::excerpt(first_illegal)));
}

/// Reads one keyword, and gives back the words after it that it had no use for.
Words read_go_field(std::string_view keyword, Words values, const Position& position, GoFields& fields,
                    const Warn& warn) {
    const std::string name = notation::lower_case(keyword);
    if (name == "searchmoves") {
        read_search_moves(values, position, fields.search_moves, warn);
        return {};
    }
    const NumberField* field = number_field(name);
    if (field == nullptr) {
        (name == "ponder" ? fields.ponder : fields.infinite) = true;
        return values;
    }
    if (const GoNumber number = values.empty() ? std::nullopt : notation::parse_integer(values.front())) {
        fields.*field->member = std::clamp(*number, field->min, field->max);
        return values.subspan(1);
    }
    warn(fmt::format("'{}' needs a whole number, not {}", name, notation::excerpt(text_of(values))));
    fields.has_bad_number = true;
    return {};
}

GoFields read_go_fields(Words words, const Position& position, const Warn& warn) {
    GoFields fields;
    auto keyword = std::ranges::find_if(words, is_go_keyword);
    Words stray{words.begin(), keyword};
    while (keyword != words.end()) {
        const auto next = std::find_if(keyword + 1, words.end(), is_go_keyword);
        const Words unused = read_go_field(*keyword, {keyword + 1, next}, position, fields, warn);
        if (stray.empty()) stray = unused;
        keyword = next;
    }
    if (!stray.empty()) warn(fmt::format("ignored {} in 'go'", notation::excerpt(text_of(stray))));
    return fields;
}

template <typename Value>
std::optional<Value> converted(GoNumber number) {
    return number ? std::optional{static_cast<Value>(*number)} : std::nullopt;
}

}  // namespace

void read_go(Words words, Request& request, const Warn& warn) {
    const Position& position = request.game.position();
    const GoFields fields = read_go_fields(words, position, warn);
    const bool is_white = position.side_to_move() == Colour::white;

    search::Limits& limits = request.limits;
    limits.time_left = converted<Milliseconds>(is_white ? fields.white_time : fields.black_time);
    limits.increment = Milliseconds{(is_white ? fields.white_increment : fields.black_increment).value_or(0)};
    // Some clients write sudden death as `movestogo 0`.
    if (fields.moves_to_go > 0) limits.moves_to_go = converted<int>(fields.moves_to_go);
    limits.move_time = converted<Milliseconds>(fields.move_time);
    limits.depth = converted<int>(fields.depth);
    limits.nodes = converted<std::uint64_t>(fields.nodes);
    limits.mate = converted<int>(fields.mate);
    limits.search_moves = fields.search_moves;

    // A client that meant to set a limit will send no `stop`, so the search must end by itself.
    if (!limits.is_bounded() && !fields.infinite) {
        limits.time_left = converted<Milliseconds>(is_white ? fields.black_time : fields.white_time);
        if (!limits.time_left && fields.has_bad_number) limits.depth = 1;
    }
    request.infinite = fields.infinite || !limits.is_bounded();
    request.ponder = fields.ponder;
}

}  // namespace ivory::player
