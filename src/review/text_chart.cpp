#include "review/text_chart.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>

namespace ivory::review {
namespace {

constexpr int rows_per_side = 3;
constexpr std::size_t max_columns = 70;
constexpr int moves_between_numbers = 10;

/// A cell that is empty, half full and full.
using Shades = std::array<std::string_view, 3>;

Shades shades_for(Colour side, Characters characters) {
    if (characters == Characters::ascii) return {" ", side == Colour::white ? "." : "'", "#"};
    return {" ", side == Colour::white ? "▄" : "▀", "█"};
}

/// The position that each column shows: all of them, or an even sample from the first to the last.
std::vector<std::size_t> sampled_positions(std::size_t total) {
    const std::size_t columns = std::min(total, max_columns);
    std::vector<std::size_t> sample{0};
    for (std::size_t column = 1; column < columns; ++column)
        sample.push_back(column * (total - 1) / (columns - 1));
    return sample;
}

/// Row 0 lies next to the axis.
std::string chart_row(const Review& review, Colour side, int row, Characters characters) {
    std::string text = row == rows_per_side - 1 ? std::string{name_of(side)} + " |" : "      |";
    for (const std::size_t at : sampled_positions(review.positions.size())) {
        const double whites_lead = 2 * review.expected(at) - 1;
        const long halves =
            std::lround((side == Colour::white ? whites_lead : -whites_lead) * 2 * rows_per_side);
        text += shades_for(side, characters)[std::clamp(halves - 2L * row, 0L, 2L)];
    }
    return text.erase(text.find_last_not_of(' ') + 1);
}

std::string chart_axis(const Review& review) {
    const std::vector<std::size_t> sample = sampled_positions(review.positions.size());
    std::string axis(sample.size(), '-');
    std::size_t free_from = 0;
    int last_round = review.game.start().move_number() / moves_between_numbers;
    for (std::size_t column = 0; column < sample.size(); ++column) {
        const int round = review.game.positions()[sample[column]].move_number() / moves_between_numbers;
        const std::string number = std::to_string(round * moves_between_numbers);
        if (std::exchange(last_round, round) == round || column < free_from) continue;
        if (column + number.size() <= axis.size()) axis.replace(column, number.size(), number);
        free_from = column + number.size() + 2;
    }
    return " move +" + axis;
}

}  // namespace

std::vector<std::string> text_chart(const Review& review, Characters characters) {
    std::vector<std::string> lines;
    lines.reserve(2 * rows_per_side + 1);
    for (int row = rows_per_side - 1; row >= 0; --row)
        lines.push_back(chart_row(review, Colour::white, row, characters));
    lines.push_back(chart_axis(review));
    for (int row = 0; row < rows_per_side; ++row)
        lines.push_back(chart_row(review, Colour::black, row, characters));
    return lines;
}

}  // namespace ivory::review
