#include "formats/polyglot/book.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <system_error>
#include <utility>

#include "chess/rules.hpp"
#include "formats/explorer.hpp"
#include "formats/polyglot/random_numbers.hpp"
#include "formats/text_reader.hpp"
#include "platform/error.hpp"

namespace ivory::formats {
namespace {

/// An entry is a key, a move, a weight and four unused bytes, all big-endian. The file is sorted by key.
constexpr std::uint64_t entry_bytes = 16;

struct StoredEntry {
    std::uint64_t key;
    int move;
    int weight;
};

std::uint64_t read_big_endian(std::istream& in, int bytes) {
    std::uint64_t number = 0;
    while (bytes-- > 0) number = number << 8 | (in.get() & 0xFF);
    return number;
}

StoredEntry read_entry(std::istream& in, std::uint64_t place) {
    in.seekg(static_cast<std::streamoff>(place * entry_bytes));
    return {read_big_endian(in, 8), static_cast<int>(read_big_endian(in, 2)),
            static_cast<int>(read_big_endian(in, 2))};
}

/// A book has no header, so only the order of its keys tells it from another kind of file.
bool seems_sorted(std::istream& in, std::uint64_t size) {
    constexpr std::uint64_t samples = 64;
    std::vector<std::uint64_t> keys;
    for (std::uint64_t sample = 0; sample < samples; ++sample)
        keys.push_back(read_entry(in, sample * size / samples).key);
    return in && std::ranges::is_sorted(keys);
}

std::uint64_t lower_bound_of(std::istream& in, std::uint64_t size, std::uint64_t key) {
    std::uint64_t low = 0;
    for (std::uint64_t high = size; low < high;) {
        const std::uint64_t middle = low + (high - low) / 2;
        if (read_entry(in, middle).key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/// The format has the king take its rook, though some books give the king's own destination.
Move legal_move_of(const MoveList& legal, int code) {
    const auto code_of = [](Move move, Square to) {
        const int promotion = move.is_promotion() ? index(move.promotion()) - index(PieceType::pawn) : 0;
        return promotion << 12 | move.from().index() << 6 | to.index();
    };
    Move loose_match;
    for (const Move move : legal) {
        if (code_of(move, move.to()) == code) return move;
        if (move.is_castling() && code_of(move, move.king_destination()) == code) loose_match = move;
    }
    return loose_match;
}

/// Whether the waiting side's pawn may just have skipped this square, to stand beside one of the mover's.
/// Polyglot then counts en passant, even if that pawn is pinned.
bool invites_en_passant(const Position& position, Square skipped) {
    const Colour mover = position.side_to_move();
    const Square landed = skipped - forward(mover);
    const Piece pawn{mover, PieceType::pawn};
    return position[landed] == Piece{~mover, PieceType::pawn} && !position[skipped] &&
           !position[skipped + forward(mover)] &&
           (position[landed + east] == pawn || position[landed + west] == pawn);
}

Square en_passant_square(const Game& game) {
    const Position& position = game.position();
    if (game.moves().empty()) return position.en_passant();
    const Move last = game.moves().back();
    const Step step = forward(position.side_to_move());
    const bool is_double_step = last.from() - last.to() == 2 * step;
    return is_double_step && invites_en_passant(position, last.to() + step) ? last.to() + step : Square{};
}

std::vector<BookEntry> entries_from_games(const Explorer& games, const Position& position) {
    std::vector<BookEntry> found;
    if (position.move_number() > Book::last_move_from_games) return found;
    for (const ExploredMove& played : games.moves(position)) found.push_back({played.move, played.games});
    return found;
}

std::uint64_t key_with(const Position& position, Square en_passant) {
    constexpr int first_castling = 768;
    constexpr int first_en_passant = 772;
    constexpr int white_to_move = 780;

    std::uint64_t key = position.side_to_move() == Colour::white ? polyglot_numbers[white_to_move] : 0;
    for (const Square square : all_squares) {
        const Piece piece = position[square];
        const int kind = 2 * (index(piece.type()) - index(PieceType::pawn)) + index(~piece.colour());
        if (piece) key ^= polyglot_numbers[64 * kind + square.index()];
    }
    for (const Colour colour : both_colours) {
        for (const Wing wing : both_wings) {
            const int right = 2 * index(colour) + (wing == Wing::kingside ? 0 : 1);
            if (position.castling().rook(colour, wing)) key ^= polyglot_numbers[first_castling + right];
        }
    }
    if (en_passant) key ^= polyglot_numbers[first_en_passant + en_passant.file()];
    return key;
}

/// The keys that a book may have for the position. One from a FEN has forgotten an en passant square on which
/// no capture is legal, so each such square gives a key too. The legal moves are the same under all.
std::vector<std::uint64_t> possible_keys(const Game& game) {
    std::vector<std::uint64_t> keys{polyglot_key(game)};
    const Position& position = game.position();
    if (!game.moves().empty() || position.en_passant()) return keys;
    Setup setup = position.setup();
    for (int file = 0; file < 8; ++file) {
        setup.en_passant = Square::at(file, relative_rank(setup.side_to_move, 5));
        if (invites_en_passant(position, setup.en_passant) && !Position{setup}.en_passant())
            keys.push_back(key_with(position, setup.en_passant));
    }
    return keys;
}

}  // namespace

std::uint64_t polyglot_key(const Game& game) { return key_with(game.position(), en_passant_square(game)); }

Book::Book(std::filesystem::path file) : file_(std::move(file)) {
    if (has_pgn_ending(file_)) {
        games_ = std::make_shared<const Explorer>(ChosenGames{file_});
        return;
    }
    const auto refuse = [this](std::string_view cause) {
        return Error{fmt::format("{} is not a Polyglot book: {}", display_name(file_), cause)};
    };
    // Checked first, because opening a pipe would wait for ever.
    std::error_code unknown;
    if (std::filesystem::is_other(file_, unknown)) throw refuse("it is not an ordinary file");
    std::ifstream in = open_input(file_);
    const std::uint64_t bytes = std::filesystem::file_size(file_, unknown);
    size_ = bytes / entry_bytes;
    if (bytes == 0) throw refuse("it is empty");
    if (bytes % entry_bytes != 0) throw refuse("its size is not a multiple of 16 bytes");
    if (!seems_sorted(in, size_)) throw refuse("its entries are out of order");
}

Book::Book(std::shared_ptr<const Explorer> games) : file_(games->choice().file), games_(std::move(games)) {}

std::vector<BookEntry> Book::entries(const Game& game) const {
    if (games_) return entries_from_games(*games_, game.position());
    std::ifstream in{file_, std::ios::binary};
    const MoveList legal = legal_moves(game.position());
    std::vector<BookEntry> found;
    for (const std::uint64_t key : possible_keys(game)) {
        const std::uint64_t first = lower_bound_of(in, size_, key);
        for (std::uint64_t place = first; place < std::min(size_, first + most_entries_a_position); ++place) {
            const StoredEntry entry = read_entry(in, place);
            if (!in || entry.key != key) break;
            const Move move = legal_move_of(legal, entry.move);
            if (move && entry.weight > 0) found.push_back({move, entry.weight});
        }
        if (!found.empty()) break;
    }
    std::ranges::stable_sort(found, std::greater{}, &BookEntry::weight);
    return found;
}

Move Book::choose(const Game& game, Random& random) const {
    const std::vector<BookEntry> choices = entries(game);
    if (choices.empty()) return {};
    std::size_t total = 0;
    for (const BookEntry& entry : choices) total += entry.weight;
    auto ticket = static_cast<std::int64_t>(random.below(total));
    for (const BookEntry& entry : choices) {
        ticket -= entry.weight;
        if (ticket < 0) return entry.move;
    }
    return {};
}

}  // namespace ivory::formats
