#include "review/background.hpp"

#include "notation/encoding.hpp"

namespace ivory::review {

void add_background(Review& review, const formats::GameTree& tree, const formats::OpeningNames& names) {
    review.ratings = {tree.rating(Colour::white), tree.rating(Colour::black)};
    if (const formats::Opening* opening = names.find(review.game)) {
        review.opening = *opening;
        review.book_plies = names.plies_in_book(review.game);
    } else if (tree.tag("Opening") != "?") {
        review.opening.name = notation::terminal_safe(tree.tag("Opening"));
    }
}

}  // namespace ivory::review
