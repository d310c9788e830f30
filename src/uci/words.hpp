#pragma once

#include <string_view>

#include "notation/word_span.hpp"

namespace ivory::uci {

using notation::Halves;
using notation::split_at_keyword;
using notation::text_of;
using notation::Words;

/// The row of a table with this name in any letter case, or null.
template <typename Table>
const typename Table::value_type* find_named(const Table& table, std::string_view name) {
    for (const auto& row : table) {
        if (notation::equal_ignoring_case(row.name, name)) return &row;
    }
    return nullptr;
}

}  // namespace ivory::uci
