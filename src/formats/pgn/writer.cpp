#include "formats/pgn/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "formats/pgn/syntax.hpp"
#include "formats/pgn/tolerant/spellings.hpp"
#include "notation/encoding.hpp"
#include "notation/fen.hpp"
#include "notation/san.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::formats {
namespace {

/// Whether a FEN tag that was read can be written back as its author spelled it.
bool spells_position(std::string_view fen, const Position& position) {
    try {
        return notation::split_words(fen).size() == 6 && notation::parse_fen(fen) == position;
    } catch (const Error&) {
        return false;
    }
}

/// The record's tags, brought into line with its start and result.
std::vector<Tag> reconciled_tags(const GameRecord& record, const WriteOptions& options) {
    GameRecord header;
    header.tags = record.tags;
    // A result that PGN has no mark for, such as a forfeit's `+/-`, lives in the tag alone.
    if (record.result != Result::unfinished || parse_result(record.tag("Result"))) {
        header.set_tag("Result", to_text(record.result));
    }
    if (record.is_chess960() && !names_chess960(record.tag("Variant"))) header.set_tag("Variant", "Chess960");
    if (!options.variant.empty() && !names_chess960(options.variant)) {
        throw Error(fmt::format("{} is not a name of Chess960, such as Chess960 or fischerandom",
                                notation::excerpt(options.variant)));
    }
    if (!options.variant.empty() && record.is_chess960()) header.set_tag("Variant", options.variant);
    if (record.start != Position{} || record.is_chess960() || !record.tag("FEN").empty()) {
        header.set_tag("SetUp", "1");
        if (!spells_position(record.tag("FEN"), record.start))
            header.set_tag("FEN", notation::to_fen(record.start));
    }
    return header.tags;
}

std::string tag_line(std::string name, std::string_view value) {
    std::ranges::replace_if(name, std::not_fn(pgn::is_tag_name_letter), '_');
    std::string escaped;
    for (const char letter : notation::terminal_safe(value)) {
        if (letter == '"' || letter == '\\') escaped += '\\';
        escaped += letter;
    }
    return fmt::format("[{} \"{}\"]\n", name, escaped);
}

std::string tag_section(std::vector<Tag> tags) {
    std::string text;
    for (const auto& [name, unknown] : pgn::seven_tag_roster) {
        const auto is_it = [wanted = name](const Tag& tag) {
            return notation::equal_ignoring_case(tag.name, wanted);
        };
        const auto found = std::ranges::find_if(tags, is_it);
        text += tag_line(std::string{name}, found == tags.end() ? unknown : std::string_view{found->value});
        std::erase_if(tags, is_it);
    }
    std::ranges::stable_sort(tags, {}, &Tag::name);
    for (const Tag& tag : tags) text += tag_line(tag.name, tag.value);
    return text;
}

/// Unindented, the tag would be read as the start of the next game, after an unclosed comment.
std::string with_event_tags_indented(std::string_view comment) {
    std::string text;
    for (; !comment.empty(); comment.remove_prefix(1)) {
        if (text.ends_with("\n\n") && pgn::starts_event_tag(comment)) text += ' ';
        text += comment.front();
    }
    return text;
}

constexpr std::size_t longest_line = 79;

/// Where to break a comment's line: at the last space that fits, or else the first. No break falls inside a
/// command like `[%eval 0.3]`, or before a `%` or a `[`, which other readers take for an escape or a tag.
std::size_t wrap_place(std::string_view line) {
    constexpr std::size_t width = longest_line - std::string_view{"({}"}.size();
    std::size_t place = std::string_view::npos;
    if (line.size() <= width) return place;
    bool has_text = false;
    for (std::size_t at = 0; at + 1 < line.size() && (at <= width || place == std::string_view::npos); ++at) {
        const std::string_view next = line.substr(at + 1);
        if (line[at] == ' ' && has_text && (!pgn::is_one_of(next.front(), " %[") || next.starts_with("[%")))
            place = at;
        has_text = has_text || line[at] != ' ';
        if (!line.substr(at).starts_with("[%")) continue;
        if (const std::size_t end = line.substr(at, longest_line).find(']'); end != std::string_view::npos)
            at += end;
    }
    return place;
}

/// Wraps the lines that would pass PGN's limit of 255 characters, and leaves the others as their author broke
/// them. A wrapped comment therefore stays as it is when it is saved again.
std::string wrapped(std::string text) {
    constexpr std::size_t longest_unwrapped = 250;
    for (std::size_t start = 0; start < text.size();) {
        std::string_view line = pgn::first_line(std::string_view{text}.substr(start));
        const std::size_t end = start + line.size();
        if (line.size() > longest_unwrapped) {
            for (std::size_t place = wrap_place(line); place != std::string_view::npos;
                 place = wrap_place(line)) {
                text[end - line.size() + place] = '\n';
                line.remove_prefix(place + 1);
            }
        }
        start = end + 1;
    }
    return text;
}

class MoveTextWriter {
public:
    void write_line(const Variation& line, const Position& start) {
        Position position = start;
        for (const std::string& comment : line.comments) write_comment(comment);
        bool interrupted = true;
        for (const Ply& ply : line.plies) {
            const bool needs_label = interrupted || position.side_to_move() == Colour::white;
            write((needs_label ? notation::move_label(position) + ' ' : "") +
                  notation::to_san(position, ply.move));
            for (const Nag nag : ply.nags) write(fmt::format("${}", static_cast<int>(nag)));
            for (const std::string& comment : ply.comments) write_comment(comment);
            for (const Variation& variation : ply.variations) write_variation(variation, position);
            interrupted = !ply.comments.empty() || !ply.variations.empty();
            position = position.after(ply.move);
        }
    }

    std::string finish(Result result) {
        write(to_text(result));
        return std::move(text_) + "\n\n";
    }

private:
    void write_variation(const Variation& variation, const Position& position) {
        opening_ = "(";
        write_line(variation, position);
        if (column_ >= longest_line) break_line();
        append(std::exchange(opening_, "") + ")");
    }

    /// Braces have no escape, so a comment that holds a closing one takes the rest-of-line form.
    void write_comment(std::string_view comment) {
        if (comment.find('}') == std::string_view::npos)
            return write('{' + with_event_tags_indented(wrapped(notation::terminal_safe_lines(comment))) +
                         '}');
        // That form is one line long, so each line of a wrapped one becomes a comment of its own.
        const std::string text = wrapped(notation::terminal_safe(comment));
        if (text.find('\n') != std::string::npos) {
            for (const std::string_view line : notation::split_at(text, '\n'))
                write_comment(notation::trimmed(line));
            return;
        }
        write("; " + text);
        break_line();
    }

    void write(std::string_view token) {
        const std::size_t width = opening_.size() + std::min(token.find('\n'), token.size());
        if (column_ > 0 && column_ + 1 + width > longest_line) break_line();
        if (column_ > 0) append(" ");
        append(std::exchange(opening_, ""));
        append(token);
    }

    void append(std::string_view text) {
        text_ += text;
        const std::size_t last_break = text.rfind('\n');
        column_ = last_break == std::string_view::npos ? column_ + text.size() : text.size() - last_break - 1;
    }

    void break_line() { append("\n"); }

    std::string text_;
    std::string opening_;  ///< A bracket that waits to be written together with the next token.
    std::size_t column_ = 0;
};

}  // namespace

std::string to_pgn(const GameRecord& record, const WriteOptions& options) {
    MoveTextWriter moves;
    moves.write_line(record.main_line, record.start);
    return tag_section(reconciled_tags(record, options)) + '\n' + moves.finish(record.result);
}

}  // namespace ivory::formats
