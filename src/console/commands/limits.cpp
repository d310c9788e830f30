#include "console/commands/limits.hpp"

#include <cstdint>
#include <limits>

#include "console/commands/arguments.hpp"
#include "console/commands/table.hpp"
#include "notation/numbers.hpp"
#include "notation/words.hpp"

namespace ivory::console {

search::Limits read_limits(std::string_view command, std::string_view text, search::Milliseconds usual) {
    const auto [kind, amount] = split_first(text);
    const bool is_nodes = notation::equal_ignoring_case(kind, "nodes");
    const bool is_depth = notation::equal_ignoring_case(kind, "depth");
    if (amount.empty() == (is_nodes || is_depth)) refuse_arguments(command);

    search::Limits limits;
    if (is_nodes) {
        limits.nodes =
            notation::number_in_range("'nodes'", amount, 1, std::numeric_limits<std::int64_t>::max());
    } else if (is_depth) {
        limits.depth = read_number(amount, 1, max_ply, "the depth");
    } else {
        limits.move_time = text.empty() ? usual : read_duration(text);
    }
    make_repeatable_if_untimed(limits);
    return limits;
}

void make_repeatable_if_untimed(search::Limits& limits) {
    limits.is_repeatable = limits.is_bounded() && !limits.move_time && !limits.time_left;
}

}  // namespace ivory::console
