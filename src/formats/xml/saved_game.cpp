#include "formats/xml/saved_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "chess/square_set.hpp"
#include "formats/text_reader.hpp"
#include "formats/xml/history.hpp"
#include "notation/encoding.hpp"
#include "notation/fen.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::formats {
namespace {

using notation::equal_ignoring_case;

/// An Error that knows its place in the text.
class XmlFault : public Error {
public:
    XmlFault(pugi::xml_node node, const std::string& cause) : Error(cause), offset_(node.offset_debug()) {}
    std::ptrdiff_t offset() const { return offset_; }

private:
    std::ptrdiff_t offset_;
};

std::vector<pugi::xml_node> elements_named(pugi::xml_node parent, std::string_view name) {
    std::vector<pugi::xml_node> found;
    for (const pugi::xml_node child : parent.children()) {
        if (equal_ignoring_case(child.name(), name)) found.push_back(child);
    }
    return found;
}

/// An empty node if there is none.
pugi::xml_node only_element(pugi::xml_node parent, std::string_view name) {
    const std::vector<pugi::xml_node> found = elements_named(parent, name);
    if (found.size() > 1) throw XmlFault(found[1], fmt::format("there is a second <{}>", name));
    return found.empty() ? pugi::xml_node{} : found.front();
}

std::string_view attribute_text(pugi::xml_node node, std::string_view name) {
    for (const pugi::xml_attribute attribute : node.attributes()) {
        if (equal_ignoring_case(attribute.name(), name)) return notation::trimmed(attribute.value());
    }
    return {};
}

[[noreturn]] void refuse_attribute(pugi::xml_node piece, std::string_view name, std::string_view expected) {
    const std::string_view text = attribute_text(piece, name);
    if (text.empty()) throw XmlFault(piece, fmt::format("a piece has no {}", name));
    throw XmlFault(piece, fmt::format("a piece's {} is {}, not {}", name, notation::excerpt(text), expected));
}

template <typename Choices>
auto read_choice(pugi::xml_node piece, std::string_view name, const Choices& choices,
                 std::string_view expected) {
    for (const auto choice : choices) {
        if (equal_ignoring_case(attribute_text(piece, name), name_of(choice))) return choice;
    }
    refuse_attribute(piece, name, expected);
}

int read_coordinate(pugi::xml_node piece, std::string_view name) {
    const auto number = notation::parse_integer(attribute_text(piece, name));
    if (!number || *number < 0 || *number > 7) refuse_attribute(piece, name, "a number from 0 to 7");
    return static_cast<int>(*number);
}

Placement read_placement(pugi::xml_node piece) {
    const PieceType type = read_choice(piece, "type", all_piece_types, "a kind of chess piece");
    const Colour colour = read_choice(piece, "color", both_colours, "white or black");
    const int file = read_coordinate(piece, "column");
    return {{colour, type}, Square::at(file, 7 - read_coordinate(piece, "row"))};
}

Board read_pieces(pugi::xml_node node) {
    Board board;
    for (const pugi::xml_node piece : elements_named(node, "piece")) {
        const Placement man = read_placement(piece);
        if (board[man.square]) throw XmlFault(piece, "two pieces stand on " + man.square.name());
        board[man.square] = man.piece;
    }
    return board;
}

std::vector<xml::SavedMove> read_history(pugi::xml_node node) {
    std::vector<xml::SavedMove> history;
    for (const pugi::xml_node move : elements_named(node, "move")) {
        const std::vector<pugi::xml_node> pieces = elements_named(move, "piece");
        if (pieces.size() < 2 || pieces.size() > 3) {
            throw XmlFault(move, fmt::format("a move needs 2 or 3 pieces, and has {}", pieces.size()));
        }
        history.push_back({read_placement(pieces[0]), read_placement(pieces[1]),
                           pieces.size() == 3 ? read_placement(pieces[2]) : Placement{}});
    }
    return history;
}

/// The side to move after a history that may be damaged.
Colour side_after(pugi::xml_node history) {
    const std::vector<pugi::xml_node> moves = elements_named(history, "move");
    for (const pugi::xml_node piece :
         elements_named(moves.empty() ? pugi::xml_node{} : moves.back(), "piece")) {
        for (const Colour colour : both_colours) {
            if (equal_ignoring_case(attribute_text(piece, "color"), name_of(colour))) return ~colour;
        }
    }
    return moves.size() % 2 == 0 ? Colour::white : Colour::black;
}

std::string read_whole_xml(TextReader reader, std::string_view name) {
    std::string bytes;
    for (std::string_view piece = reader.read(); !piece.empty(); piece = reader.read()) {
        bytes += piece;
        if (bytes.size() > largest_game)
            throw located_error(name, 1, "the file is larger than the limit of 16 MiB");
    }
    return bytes;
}

class XmlLoader {
public:
    XmlLoader(std::string text, std::string_view name) : text_(std::move(text)), name_(name) {}

    LoadedGame load() {
        // As a fragment, so that text outside the root is kept and can be reported.
        const pugi::xml_parse_result parsed = document_.load_buffer(
            text_.data(), text_.size(), pugi::parse_default | pugi::parse_fragment, pugi::encoding_utf8);
        if (!parsed)
            throw at(parsed.offset,
                     "this is not well-formed XML: " + notation::lower_case(parsed.description()));
        try {
            const pugi::xml_node root = only_element(document_, "chessgame");
            if (!root) throw XmlFault(document_, "there is no <chessgame> element");
            warn_of_stray_text();
            loaded_.tree = GameTree{read_game(root)};
        } catch (const XmlFault& fault) {
            throw at(fault.offset(), fault.what());
        }
        return std::move(loaded_);
    }

private:
    Error at(std::ptrdiff_t offset, std::string_view cause) const {
        const auto before = std::string_view{text_}.substr(0, std::max<std::ptrdiff_t>(offset, 0));
        return located_error(name_, 1 + std::ranges::count(before, '\n'), cause);
    }

    void warn(std::ptrdiff_t offset, std::string_view cause) {
        loaded_.warnings.emplace_back(at(offset, cause).what());
    }

    void warn_of_stray_text() {
        const pugi::xml_node stray =
            document_.find_node([](pugi::xml_node node) { return node.type() == pugi::node_pcdata; });
        if (!stray) return;
        warn(stray.offset_debug(), fmt::format("stray text between the tags, such as {}, was ignored",
                                               notation::excerpt(notation::trimmed(stray.value()))));
    }

    Game read_game(pugi::xml_node root) {
        const pugi::xml_node pieces = only_element(root, "board");
        if (!pieces) throw XmlFault(root, "there is no <board> element");
        const Board board = read_pieces(pieces);
        const pugi::xml_node history = only_element(root, "history");
        const auto board_alone = [&](std::ptrdiff_t offset, std::string_view cause) {
            const Position position = playable(board, side_after(history), pieces);
            warn(offset, fmt::format("the history was dropped, and the board loaded alone: {}", cause));
            return Game{position};
        };
        try {
            return replay_history(root, history, board);
        } catch (const XmlFault& fault) {
            return board_alone(fault.offset(), fault.what());
        } catch (const Error& fault) {
            return board_alone(history.offset_debug(), fault.what());
        }
    }

    Game replay_history(pugi::xml_node root, pugi::xml_node history, const Board& board) {
        const std::vector<xml::SavedMove> moves = read_history(history);
        const std::string_view fen = attribute_text(root, "fen");
        Game game =
            xml::replay(fen.empty() ? xml::unwind(board, moves) : notation::parse_fen(fen), moves, board);
        if (game.start().board() == Position{}.board() && game.start().side_to_move() == Colour::black) {
            warn(history.offset_debug(), "Black moves first in this game");
        }
        return game;
    }

    /// If the mover could capture the king, the turn must be the other side's.
    static Position playable(const Board& board, Colour likely_mover, pugi::xml_node pieces) {
        std::string cause;
        for (const Colour mover : {likely_mover, ~likely_mover}) {
            try {
                return Position{xml::setup_of(board, mover)};
            } catch (const Error& fault) {
                cause = fault.what();
            }
        }
        throw XmlFault(pieces, "the board cannot be played: " + cause);
    }

    std::string text_;
    std::string_view name_;
    pugi::xml_document document_;
    LoadedGame loaded_;
};

void append_piece(pugi::xml_node parent, Placement man) {
    if (!man.piece) return;
    pugi::xml_node node = parent.append_child("piece");
    node.append_attribute("type") = std::string{name_of(man.piece.type())}.c_str();
    node.append_attribute("color") = notation::lower_case(name_of(man.piece.colour())).c_str();
    node.append_attribute("column") = man.square.file();
    node.append_attribute("row") = 7 - man.square.rank();
}

/// Whether a reader would find this game's start from its board and history alone.
bool start_is_implied(const Game& game, std::span<const xml::SavedMove> history) {
    try {
        return !game.start().needs_chess960() &&
               xml::unwind(game.position().board(), history) == game.start();
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

LoadedGame read_xml(std::istream& in, std::string_view name, const std::string& encoding) {
    return XmlLoader{read_whole_xml(TextReader{in, encoding}, name), name}.load();
}

std::string to_xml(const GameTree& tree) {
    const Game game = tree.game();
    const bool chess960 = tree.is_chess960();
    std::vector<xml::SavedMove> history;
    for (const Move move : game.moves()) {
        if (!move) throw Error("XML cannot hold the null move in this game; save it as PGN");
        history.push_back(xml::describe(game.positions()[history.size()], move, chess960));
    }

    pugi::xml_document document;
    pugi::xml_node root = document.append_child("chessgame");
    if (!start_is_implied(game, history))
        root.append_attribute("fen") = notation::to_fen(game.start()).c_str();
    const pugi::xml_node board = root.append_child("board");
    for (int rank = 7; rank >= 0; --rank) {
        for (const Square square : SquareSet::of_rank(rank))
            append_piece(board, {game.position()[square], square});
    }
    pugi::xml_node moves = root.append_child("history");
    for (const xml::SavedMove& saved : history) {
        const pugi::xml_node move = moves.append_child("move");
        for (const Placement man : {saved.before, saved.after, saved.captured}) append_piece(move, man);
    }

    std::ostringstream text;
    document.save(text, "  ", pugi::format_indent | pugi::format_no_declaration);
    return text.str();
}

}  // namespace ivory::formats
