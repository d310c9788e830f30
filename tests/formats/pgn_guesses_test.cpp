// A reading that changes a token's piece, side or kind is refused or named, and no text is dropped.

#include <algorithm>
#include <optional>
#include <utility>

#include "chess/rules.hpp"
#include "formats/pgn_helpers.hpp"
#include "notation/fen.hpp"
#include "notation/san.hpp"
#include "notation/words.hpp"
#include "support/games.hpp"

namespace ivory::formats {
namespace {

TEST_CASE("a reading that changes a piece or a side is refused or named") {
    const std::string castles = "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. d3 ";
    const std::initializer_list<std::pair<std::string, std::string>> cases{
        {"1. e4 e5 2. Nf3 Bb5 3. d4", "f:1: move 2... 'Bb5' cannot be played: no bishop can reach b5"},
        {"1. b4 c5 2. Bxc5", "f:1: move 2. 'Bxc5' cannot be played: no bishop can reach c5"},
        {"1. e4 e5 2. bc4", "warning: f:1: 'bc4' is not standard SAN, and was read as Bc4"},
        {"1. B4 C5 2. BXC5", "warning: f:1: 'BXC5' is not standard SAN, and was read as bxc5"},
        {"1. e4 e5 2. Re2", "f:1: move 2. 'Re2' cannot be played"},
        {"1. Pf3 Pc6", "f:1: the game is legal in both English and Dutch"},
        {"1. e4 e5 2. Nf3 N f6",
         "warning: f:1: 'N' was read as a sign, and not as the piece that goes to 'f6'"},
        {castles + "(4... O-O)", "warning: f:1: 'O-O' is numbered '4...', but it is White's move"},
        {castles + "d6 (5. O-O)", "warning: f:1: 'O-O' is numbered '5.', but it is Black's move"},
        {"1. 52 54 1-0", "warning: f:1: '54' is not a move, and was read as a move's number"},
        {"1. 5259", "f:1: '5259' is not a move"},
        {"1. e4 {good e5 2. Nf3 Nc6 3. Bb5 {Spanish} a6", "warning: f:1: a comment was not closed"},
        {"1. e4 f6 2. d4 g5 3. Qh5# 0-1", "warning: f:1: the result is given as 0-1, but White has mated"},
        {"[FEN \"k7/8/1Q6/8/8/8/8/K7 b\"] 1-0",
         "warning: f:1: the result is given as 1-0, but the game ends in stalemate"}};
    for (const auto& [text, message] : cases) {
        const std::string said = outcomes(text).back();
        CHECK_MESSAGE(said.starts_with(message), said);
    }
}

TEST_CASE("a spelling that can mean only one thing is read quietly") {
    const std::initializer_list<std::pair<std::string, std::string>> cases{
        {"1. 5254 5755 2. 7163 (2. 6134) 1-0", "1. e4 e5 2. Nf3 (2. Bc4) 1-0"},
        {"[FEN \"8/P7/7k/8/8/8/8/K7 w\"] 1. 17184", "1. a8=N *"},
        {"1. e4 e5 2. nf3 nc6 3. bb5", "1. e4 e5 2. Nf3 Nc6 3. Bb5 *"},
        {"1. e4 e5 2. Nf30-1", "1. e4 e5 2. Nf3 0-1"},
        {"1. Nf3 Nf6 2. Rg11/2-1/2", "1. Nf3 Nf6 2. Rg1 1/2-1/2"},
        {"1. f3 e5 2. g4 Qh4#0–1", "1. f3 e5 2. g4 Qh4# 0-1"},
        {"1. e4!1-0", "1. e4 $1 1-0"},
        {"1. e4 (=) e5", "1. e4 {(=)} 1... e5 *"},
        {"1. e4 ( = ) e5", "1. e4 {(=)} 1... e5 *"},
        {"1. e4\n% private\ne5", "1. e4 {% private} 1... e5 *"},
        {"[Result \"+/-\"] 1. e4 1-0", "1. e4 {Result: +/-} 1-0"},
        {"[FEN \"4k3/8/8/8/8/8/4P3/4K3 b\"]\n0... Kd7\n1. e4 Ke6", "1... Kd7 2. e4 Ke6 *"},
        {"1. e4 {x\n\n[Event \"y\"]} e5", "1. e4 {x\n\n[Event \"y\"]} 1... e5 *"}};
    for (const auto& [text, clean] : cases) CHECK(outcomes(text) == Texts{clean});
    for (const std::string name : {"Regular", "Standard Chess", "Odds Chess", "fromPosition", "Freestyle"})
        CHECK(outcomes("[Variant \"" + name + "\"] 1. e4") == Texts{"1. e4 *"});
    CHECK(first_game("[Variant \"Freestyle\"] *").is_chess960());
    const GameTree forfeited = first_game("[Result \"1-0 ff\"] 1-0");
    CHECK(forfeited.result() == Result::white_wins);
    CHECK(first_game(to_pgn(forfeited)).tag("Result") == "1-0 ff");
}

TEST_CASE("a classical game drops the castling rights that only Chess960 allows") {
    const std::string fen = "[FEN \"3k4/8/8/8/8/8/1r6/R4K2 w KQkq - 0 1\"]";
    for (const std::string& tags : {"[Variant \"Standard\"]" + fen, fen + "[Variant \"From Position\"]"}) {
        const GameTree game = first_game(to_pgn(first_game(tags)));
        CHECK(!game.is_chess960());
        CHECK(game.tag("FEN") == "3k4/8/8/8/8/8/1r6/R4K2 w - - 0 1");
    }
    CHECK(first_game("[Variant \"Standard\"][FEN \"4k2r/8/8/8/8/8/8/1R2K2R w KQk -\"]").start() ==
          notation::parse_fen("4k2r/8/8/8/8/8/8/1R2K2R w Kk -"));
}

TEST_CASE("the games and the text around them are the whole file") {
    const std::string text =
        "Lesson one.\n\n% x\n[Event \"a\"]\n\n1. e4 e5 *\n% y\nNext: 1. d4 d5 1-0\n\nHomework: forks.\n";
    std::istringstream in{text};
    PgnReader reader{in, "f"};
    Texts parts;
    while (reader.next_game())
        parts.insert(parts.end(), {std::string{reader.text_before()}, std::string{reader.text()}});
    parts.emplace_back(reader.text_before());
    CHECK(parts == Texts{"Lesson one.\n\n% x\n", "[Event \"a\"]\n\n1. e4 e5 *",
                         "\n% y\nNext: ", "1. d4 d5 1-0", "\n\nHomework: forks.\n"});
}

TEST_CASE(
    "a file that is read as Windows-1252 says so once, and a named encoding is read to its last letter") {
    CHECK(outcomes("[White \"\xC8\"] 1. e4 * [White \"\xE2\"] 1. d4") ==
          Texts{"1. e4 *", "warning: " + windows_1252_notice("f"), "1. d4 *"});
    CHECK(outcomes("1. e4 ;\xE0\xE1", {.encoding = "windows-1255"}) == Texts{"1. e4 {אב} *"});
}

/// A game with comments and a variation, as words.
Texts words_of_random_game(Random& random) {
    const Game game = testing::random_game(random, 4 + static_cast<int>(random.below(60)));
    Texts words;
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
        const Position& position = game.positions()[ply];
        if (ply % 2 == 0 || words.back() == "}" || words.back() == ")")
            words.push_back(notation::move_label(position));
        words.push_back(notation::to_san(position, game.moves()[ply]));
        if (random.below(8) == 0) words.insert(words.end(), {"{", "note", "}"});
        if (random.below(8) != 0) continue;
        const MoveList others = legal_moves(position);
        words.insert(
            words.end(),
            {"(", notation::move_label(position),
             notation::to_san(position, others[static_cast<int>(random.below(others.size()))]), ")"});
    }
    return words;
}

/// Changes one piece letter, square, brace, dot or space.
std::string with_one_change(std::string text, Random& random) {
    const auto any_of = [&random](std::string_view letters) { return letters[random.below(letters.size())]; };
    const std::size_t at = random.below(text.size());
    const auto is = [&](std::string_view letters) {
        return letters.find(text[at]) != std::string_view::npos;
    };
    const bool starts_pawn_move = at > 0 && text[at - 1] == ' ' && is("abcdefgh");
    const std::uint64_t way = random.below(4);
    if (way == 0 && !is(" ")) return text.insert(at, " ");
    if (way == 1 && is("KQRBN{}. ")) return text.erase(at, 1);
    if (way == 1 && starts_pawn_move) return text.insert(at, 1, any_of("KQRBN"));
    if (is(".")) return text.insert(at, "..");
    if (is(" ")) return text.insert(at, 1, any_of("{}."));
    if (is("KQRBN") || (way == 2 && starts_pawn_move))
        text[at] = any_of("KQRBN");
    else if (is("abcdefgh"))
        text[at] = any_of("abcdefgh");
    else if (is("12345678"))
        text[at] = any_of("12345678");
    return text;
}

/// The move that has this text in SAN. As the manual has it, the signs of a check and a capture are not
/// needed, and a move may say more of where it starts than it must.
std::optional<Move> strict_move(const Position& position, std::string word) {
    const auto bare = [](std::string text) {
        std::erase_if(text, [](char letter) {
            return letter == 'x' || letter == '+' || letter == '#' || letter == '=';
        });
        return text;
    };
    word = bare(word);
    std::vector<Move> found;
    for (const Move move : legal_moves(position)) {
        const std::string san = bare(notation::to_san(position, move));
        const std::string from = move.from().name();
        const std::string to = move.to().name();
        const bool is_pieces = !move.is_castling() && position[move.from()].type() != PieceType::pawn;
        const auto starts_at = [&](const std::string& origin) {
            return is_pieces && word == san.front() + origin + to;
        };
        if (word == san || starts_at(from) || starts_at(from.substr(0, 1)) || starts_at(from.substr(1)))
            found.push_back(move);
    }
    return found.size() == 1 ? std::optional{found.front()} : std::nullopt;
}

/// The moves in the order of the text, by the standard's grammar; nothing if the text breaks it.
std::optional<std::vector<Move>> strict_moves(std::string_view text) {
    std::vector<Move> moves;
    std::vector<Game> lines(1);
    while (!text.empty()) {
        const char first = text.front();
        std::size_t length = 1;
        if (first == '{') {
            length = text.find('}') + 1;
            if (length == 0) return std::nullopt;
        } else if (first == '(' && !lines.back().moves().empty()) {
            lines.push_back(lines.back());
            lines.back().undo();
        } else if (first == ')' && lines.size() > 1) {
            lines.pop_back();
        } else if (std::string_view{" .0123456789"}.find(first) == std::string_view::npos) {
            length = std::min(text.find_first_of(" .{()", 1), text.size());
            const auto move = strict_move(lines.back().position(), std::string{text.substr(0, length)});
            if (!move) return std::nullopt;
            lines.back().play(moves.emplace_back(*move));
        }
        text.remove_prefix(length);
    }
    return lines.size() == 1 ? std::optional{moves} : std::nullopt;
}

TEST_CASE("a game with one token changed is the game that strict SAN gives, the original, or a message") {
    Random random{25};
    int messages = 0;
    int other_games = 0;
    for (int round = 0; round < 150; ++round) {
        std::string original;
        for (const std::string& word : words_of_random_game(random)) original += word + ' ';
        REQUIRE(outcomes(original).size() == 1);
        for (int change = 0; change < 20; ++change) {
            const std::string text = with_one_change(original, random);
            const Texts said = outcomes(text);
            const auto is_message = [](const std::string& line) {
                return line.starts_with("f:") || line.starts_with("warning: ");
            };
            if (std::ranges::any_of(said, is_message)) {
                ++messages;
                continue;
            }
            INFO(original, "\n", text);
            REQUIRE(said.size() == 1);
            const auto read =
                strict_moves(testing::replaced(testing::replaced(said.front(), "\n", " "), "*", ""));
            REQUIRE(read);
            if (read == strict_moves(original)) continue;
            ++other_games;
            CHECK(read == strict_moves(text));
        }
    }
    CHECK(messages > 500);
    CHECK(other_games > 20);
}

}  // namespace
}  // namespace ivory::formats
