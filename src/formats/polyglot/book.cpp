#include "formats/polyglot/book.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <system_error>

#include "chess/rules.hpp"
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

/// Polyglot's en passant square: set if a pawn stands ready to capture there, even a pinned one.
Square en_passant_square(const Game& game) {
    const Position& position = game.position();
    if (game.moves().empty()) return position.en_passant();
    const Move last = game.moves().back();
    const Colour mover = position.side_to_move();
    if (last.from() - last.to() != 2 * forward(mover) || position[last.to()].type() != PieceType::pawn)
        return {};
    const Piece pawn{mover, PieceType::pawn};
    return position[last.to() + east] == pawn || position[last.to() + west] == pawn
               ? last.to() + forward(mover)
               : Square{};
}

}  // namespace

std::uint64_t polyglot_key(const Game& game) {
    constexpr int first_castling = 768;
    constexpr int first_en_passant = 772;
    constexpr int white_to_move = 780;

    const Position& position = game.position();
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
    if (const Square skipped = en_passant_square(game))
        key ^= polyglot_numbers[first_en_passant + skipped.file()];
    return key;
}

Book::Book(std::filesystem::path file) : file_(std::move(file)) {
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

std::vector<BookEntry> Book::entries(const Game& game) const {
    std::ifstream in{file_, std::ios::binary};
    const std::uint64_t key = polyglot_key(game);
    const MoveList legal = legal_moves(game.position());
    std::vector<BookEntry> found;
    const std::uint64_t first = lower_bound_of(in, size_, key);
    for (std::uint64_t place = first; place < std::min(size_, first + most_entries_a_position); ++place) {
        const StoredEntry entry = read_entry(in, place);
        if (!in || entry.key != key) break;
        const Move move = legal_move_of(legal, entry.move);
        if (move && entry.weight > 0) found.push_back({move, entry.weight});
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
