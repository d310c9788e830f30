#include "formats/position_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstddef>
#include <utility>

#include "formats/comments.hpp"
#include "formats/epd.hpp"
#include "formats/text_reader.hpp"
#include "platform/error.hpp"

namespace ivory::formats {

std::vector<EpdLine> position_lines(std::istream& in, std::string_view name, const ReadOptions& options) {
    constexpr std::size_t most_bytes = std::size_t{64} << 20;
    std::vector<EpdLine> found;
    LineReader lines{in, options.encoding};
    try {
        for (std::size_t bytes = 0; auto line = lines.next();) {
            if ((bytes += line->size() + 1) > most_bytes)
                throw Error("the file is larger than the limit of 64 MiB");
            if (is_epd_comment(*line)) continue;
            if (found.size() < 2 && !starts_with_board(*line)) {
                found.clear();
                break;
            }
            found.push_back({lines.line_number(), std::move(*line)});
        }
    } catch (const Error& fault) {
        // PGN may have lines of any length, and its reader names the other faults.
        if (!found.empty()) throw located_error(name, lines.line_number(), fault.what());
    }
    in.seekg(0);
    return found;
}

GameTree game_from(const EpdLine& line, std::string_view name) try {
    const EpdRecord record = parse_epd(line.text);
    GameTree tree{record.position};
    if (!record.id.empty()) tree.set_tag("Event", record.id);
    std::string comment;
    for (const EpdOperation& operation : record.operations) {
        if (operation.opcode != "id")
            comment += fmt::format("{} {}; ", operation.opcode, fmt::join(operation.operands, " "));
    }
    if (!comment.empty()) tree[GameTree::root].comments.push_back(typed_comment(comment));
    return tree;
} catch (const Error& fault) {
    throw located_error(name, line.number, fault.what());
}

}  // namespace ivory::formats
