#include "review/unsigned_notes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <regex>

#include "formats/comments.hpp"
#include "notation/words.hpp"
#include "review/signature.hpp"

namespace ivory::review {
namespace {

std::regex unsigned_reason_pattern() {
    const std::string move = "[KQRBNOa-h][-KQRBNOa-hx1-8=+#]+";
    const std::string line = fmt::format(R"(\d+\.+ {0}( (\d+\. )?{0})*)", move);
    const std::string allowed = fmt::format(
        R"((is met by {0}|gives stalemate|(allows|loses|lets) [-a-z0-9 ]+ \({0}\))\. {1} was best\.)", line,
        move);
    const std::string missed = fmt::format(
        R"(misses (mate in \d+|{1}, which (wins|takes back|gets) [a-z ]+)( \({0}\))?\.)", line, move);
    return std::regex{fmt::format(
        R"(Inaccuracy: ({0}|{1})|(Mistake|Blunder): ({0}|{1}) {2} is found by [a-z0-9 ]+ at \d+\.)", allowed,
        missed, move)};
}

bool has_unsigned_reason(const formats::GameTree::Node& node) {
    return signature_in(node.comments).command().empty() &&
           std::ranges::any_of(node.comments, is_unsigned_reason);
}

}  // namespace

bool is_unsigned_reason(const std::string& comment) {
    // std::regex recurses on each letter, so it is given only what is short and likely.
    constexpr std::size_t longest = 600;
    if (comment.size() > longest || !(comment.starts_with("Inaccuracy:") || comment.starts_with("Mistake:") ||
                                      comment.starts_with("Blunder:")))
        return false;
    static const std::regex pattern = unsigned_reason_pattern();
    return std::regex_match(fmt::format("{}", fmt::join(notation::split_words(comment), " ")), pattern);
}

bool has_unsigned_evaluations(const formats::GameTree& tree) {
    bool is_shown = false;
    for (const formats::NodeId id : tree.main_line()) {
        const formats::NodeId parent = tree[id].parent;
        const auto before = formats::find_command(tree[parent].comments, "eval");
        if (!before || before->starts_with('#') || !has_unsigned_reason(tree[id])) continue;
        for (const formats::NodeId line : tree.variations(parent)) {
            const auto repeated = formats::find_command(tree[line].comments, "eval");
            if (repeated && repeated != before) return false;
            is_shown = is_shown || repeated;
        }
    }
    return is_shown;
}

void remove_unsigned_notes(formats::GameTree& tree) {
    const bool evaluates = has_unsigned_evaluations(tree);
    for (const formats::NodeId id : tree.main_line()) {
        if (has_unsigned_reason(tree[id])) std::erase_if(tree[id].comments, is_unsigned_reason);
        if (evaluates) formats::erase_command(tree[id].comments, "eval");
    }
}

}  // namespace ivory::review
