#include "formats/epd.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <system_error>
#include <utility>

#include "formats/pgn/moves.hpp"
#include "formats/pgn/syntax.hpp"
#include "formats/pgn/tolerant/spellings.hpp"
#include "formats/pgn/tolerant/tokenizer.hpp"
#include "formats/pgn/tolerant/word.hpp"
#include "formats/text_reader.hpp"
#include "notation/encoding.hpp"
#include "notation/fen.hpp"
#include "notation/typed_move.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::formats {
namespace {

/// These include the zero byte with which some suites end each line.
void skip_epd_blanks(std::string_view& text) { text = pgn::after_blanks(text); }

std::size_t epd_word_length(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size() && text[length] != ';' && pgn::blank_length(text.substr(length)) == 0)
        length += notation::plain_character(text.substr(length)).length;
    return length;
}

/// A word, or a string without its quotes. Nothing at a semicolon or the end of the line.
std::optional<std::string> take_epd_word(std::string_view& text) {
    skip_epd_blanks(text);
    if (text.empty() || text.front() == ';') return std::nullopt;
    if (text.front() != '"') {
        const std::string_view word = text.substr(0, epd_word_length(text));
        text.remove_prefix(word.size());
        return std::string{word};
    }
    std::string value;
    for (text.remove_prefix(1); !text.empty() && text.front() != '"'; text.remove_prefix(1)) {
        if (text.starts_with("\\\"") || text.starts_with("\\\\")) text.remove_prefix(1);
        value += text.front();
    }
    if (!text.empty()) text.remove_prefix(1);
    return value;
}

Setup take_epd_position(std::string_view& text) {
    std::string fen;
    for (int field = 0; field < 6; ++field) {
        std::string_view rest = text;
        const auto word = take_epd_word(rest);
        if (!word || (field >= 4 && !notation::parse_integer(*word))) break;
        fen += *word + ' ';
        text = rest;
    }
    return notation::parse_setup(fen);
}

std::vector<EpdOperation> read_operations(std::string_view text) {
    std::vector<EpdOperation> operations;
    while (!text.empty()) {
        if (auto opcode = take_epd_word(text)) {
            operations.push_back({std::move(*opcode), {}});
            while (auto operand = take_epd_word(text))
                operations.back().operands.push_back(std::move(*operand));
        }
        if (!text.empty()) text.remove_prefix(1);
    }
    return operations;
}

int epd_number(std::string_view word, int least) {
    return static_cast<int>(notation::number_in_range("the operation", word, least, Position::max_counter));
}

/// As in PGN, with whatever signs, numbers and commas stand among them. What PGN would warn of is refused.
std::vector<Move> epd_moves(const Position& position, std::string_view text) {
    using Kind = pgn::Token::Kind;
    std::vector<Move> moves;
    pgn::Tokenizer tokens{text};
    for (pgn::Token token = tokens.next(); token.kind != Kind::end; token = tokens.next()) {
        if (token.kind == Kind::number || (token.kind == Kind::nag && !pgn::is_letter(token.text.front())))
            continue;
        const pgn::ReadMove read = pgn::read_move(position, pgn::word_at(token.text).plain, token.text);
        if (!read.move) throw Error(notation::excerpt(token.text) + " is not a move");
        if (!read.warning.empty()) throw Error(notation::excerpt(token.text) + " is not standard SAN");
        moves.push_back(read.move);
    }
    if (moves.empty()) throw Error(notation::excerpt(text) + " is not a move");
    return moves;
}

void interpret(const EpdOperation& operation, EpdRecord& record) {
    const std::string opcode = notation::lower_case(operation.opcode);
    const auto depth = opcode.starts_with('d') ? notation::parse_integer(opcode.substr(1)) : std::nullopt;
    if (operation.operands.empty() && (depth || opcode == "bm" || opcode == "am" || opcode == "dm")) {
        throw Error(fmt::format("the operation {} has no value", notation::excerpt(operation.opcode)));
    }
    std::string moves;
    for (const std::string& operand : operation.operands) {
        if (opcode == "dm" || (opcode == "bm" && operand.starts_with('#') && operand != "#")) {
            record.mate =
                epd_number(operand.substr(operand.starts_with('#') ? 1 : 0), -Position::max_counter);
        } else if (opcode == "bm" || opcode == "am") {
            moves += (moves.empty() ? "" : " ") + operand;
        } else if (opcode == "id") {
            record.id += (record.id.empty() ? "" : " ") + operand;
        } else if (depth) {
            constexpr std::int64_t most_leaves = 9'000'000'000'000'000'000;
            record.perft.push_back(
                {epd_number(opcode.substr(1), 0), static_cast<std::uint64_t>(notation::number_in_range(
                                                      "the operation", operand, 0, most_leaves))});
        }
    }
    if (moves.empty()) return;
    std::ranges::copy(epd_moves(record.position, moves),
                      std::back_inserter(opcode == "bm" ? record.best_moves : record.avoid_moves));
}

/// `c8` and `c9` are free comments, so they give points only if they pair numbers with moves.
std::vector<MovePoints> read_move_points(const EpdRecord& record) {
    const auto points = notation::split_words(record.operand("c8").value_or(""));
    const auto moves = notation::split_words(record.operand("c9").value_or(""));
    const auto is_number = [](std::string_view word) { return notation::parse_integer(word).has_value(); };
    if (points.size() != moves.size() || !std::ranges::all_of(points, is_number) ||
        !std::ranges::all_of(moves, notation::looks_like_move)) {
        return {};
    }
    std::vector<MovePoints> scored;
    for (std::size_t place = 0; place < moves.size(); ++place) {
        scored.push_back({epd_moves(record.position, moves[place]).front(), epd_number(points[place], 0)});
    }
    return scored;
}

}  // namespace

std::optional<std::string_view> EpdRecord::operand(std::string_view opcode) const {
    for (const EpdOperation& operation : operations) {
        if (notation::equal_ignoring_case(operation.opcode, opcode) && !operation.operands.empty()) {
            return operation.operands.front();
        }
    }
    return std::nullopt;
}

bool starts_with_board(std::string_view line) {
    return std::ranges::count(pgn::first_word(pgn::after_blanks(line)), '/') == 7;
}

bool is_epd_comment(std::string_view line) {
    skip_epd_blanks(line);
    return line.empty() || line.starts_with('#') || line.starts_with('%') || line.starts_with("//");
}

EpdRecord parse_epd(std::string_view written) {
    const std::string text = notation::to_utf8(written);
    std::string_view line = notation::trimmed(text);
    Setup setup = take_epd_position(line);
    EpdRecord record;
    record.operations = read_operations(line);
    if (const auto clock = record.operand("hmvc")) setup.halfmove_clock = epd_number(*clock, 0);
    if (const auto number = record.operand("fmvn")) setup.move_number = epd_number(*number, 0);
    record.position = Position{setup};
    for (const EpdOperation& operation : record.operations) interpret(operation, record);
    record.move_points = read_move_points(record);
    return record;
}

void for_each_epd(const std::filesystem::path& file, std::uint64_t most_mebibytes,
                  const std::function<void(EpdRecord)>& take, const std::function<bool()>& wants_next,
                  const TakeFault& take_fault) {
    const auto check_size = [most_mebibytes](std::uint64_t bytes) {
        if (bytes > most_mebibytes << 20)
            throw Error(fmt::format("the file is larger than the limit of {} MiB", most_mebibytes));
    };
    std::ifstream in = open_input(file);
    refuse_compressed(in, display_name(file));
    LineReader lines{in};
    try {
        std::error_code is_pipe;
        if (const std::uint64_t size = std::filesystem::file_size(file, is_pipe); !is_pipe) check_size(size);
        std::uint64_t bytes_read = 0;
        while (const auto line = lines.next()) {
            check_size(bytes_read += line->size() + 1);
            if (is_epd_comment(*line) || (wants_next && !wants_next())) continue;
            EpdRecord record;
            try {
                record = parse_epd(*line);
            } catch (const Error& fault) {
                if (!take_fault) throw;
                take_fault(located_error(display_name(file), lines.line_number(), fault.what()).what());
                continue;
            }
            record.line_number = lines.line_number();
            take(std::move(record));
        }
    } catch (const Error& fault) {
        throw located_error(display_name(file), std::max<std::int64_t>(lines.line_number(), 1), fault.what());
    }
}

std::vector<EpdRecord> read_epd(const std::filesystem::path& file, const TakeFault& take_fault) {
    constexpr std::uint64_t most_mebibytes = 64;
    std::vector<EpdRecord> records;
    for_each_epd(
        file, most_mebibytes, [&records](EpdRecord record) { records.push_back(std::move(record)); }, {},
        take_fault);
    return records;
}

}  // namespace ivory::formats
