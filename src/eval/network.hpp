#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "eval/architecture.hpp"

namespace ivory::eval {

/// A view of a network's quantised weights, which belong to whoever made it.
class Network {
public:
    Network() = default;
    explicit Network(const Architecture& architecture, std::uint64_t checksum = 0)
        : architecture_(architecture), checksum_(checksum) {}

    const Architecture& architecture() const { return architecture_; }
    /// That of its file, by which users tell networks apart.
    std::uint64_t checksum() const { return checksum_; }

    const void* data(Tensor tensor) const { return tensors_[index(tensor)]; }
    void set_data(Tensor tensor, const void* numbers) { tensors_[index(tensor)] = numbers; }

    template <typename Number>
    [[gnu::always_inline]] const Number* row(Tensor tensor, std::size_t number) const {
        const TensorShape shape = shape_of(tensor, architecture_);
        assert(sizeof(Number) == static_cast<std::size_t>(shape.bytes));
        assert(number < static_cast<std::size_t>(shape.rows));
        return static_cast<const Number*>(data(tensor)) + number * shape.columns;
    }

    /// Any tensor's number, for code that is in no hurry.
    int at(Tensor tensor, int row_number, int column) const {
        switch (shape_of(tensor, architecture_).bytes) {
            case 1: return row<std::int8_t>(tensor, row_number)[column];
            case 2: return row<std::int16_t>(tensor, row_number)[column];
            default: return row<std::int32_t>(tensor, row_number)[column];
        }
    }

private:
    Architecture architecture_;
    std::array<const void*, all_tensors.size()> tensors_{};
    std::uint64_t checksum_ = 0;
};

}  // namespace ivory::eval
