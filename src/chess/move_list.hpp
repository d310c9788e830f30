#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "chess/move.hpp"

namespace ivory {

/// Noisy moves are captures and promotions; the rest are quiet.
enum class MoveKind : std::uint8_t { noisy, quiet, any };

/// The moves of one position, with no allocation.
class MoveList {
public:
    /// Fifteen queens and a king have at most 413 moves. The rest is room for a vector store to overshoot.
    static constexpr std::size_t capacity = 448;

    // The slots stay unwritten: clearing them would cost more than generating the moves.
    MoveList() {}  // NOLINT(modernize-use-equals-default)

    void push_back(Move move) {
        assert(size_ < capacity);
        moves_[size_++] = move;
    }
    void clear() { size_ = 0; }
    /// Takes in the moves that a generator wrote from end() up to `new_end`.
    void extend_to(const Move* new_end) { size_ = static_cast<std::size_t>(new_end - begin()); }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    bool contains(Move move) const { return std::find(begin(), end(), move) != end(); }
    Move operator[](std::size_t place) const {
        assert(place < size_);
        return moves_[place];
    }
    Move* begin() { return moves_.data(); }
    Move* end() { return begin() + size_; }
    const Move* begin() const { return moves_.data(); }
    const Move* end() const { return begin() + size_; }

private:
    union {
        std::array<Move, capacity> moves_;
    };
    std::size_t size_ = 0;
};

}  // namespace ivory
