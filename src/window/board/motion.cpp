#include "window/board/motion.hpp"

#include <algorithm>
#include <cmath>

namespace ivory::window {

double Motion::progress(Instant now) const {
    const double time = std::clamp(std::chrono::duration<double>{now - start} / duration, 0.0, 1.0);
    return time * time * (3 - 2 * time);
}

std::vector<Motion> motions_between(const Board& before, const Board& after, Instant now) {
    std::vector<Motion> motions;
    for (const Square square : all_squares)
        if (before[square] && before[square] != after[square])
            motions.push_back({before[square], square, Square{}, now});

    for (const Square square : all_squares) {
        if (!after[square] || after[square] == before[square]) continue;
        const auto distance = [square](const Motion& motion) {
            return std::hypot(motion.from.file() - square.file(), motion.from.rank() - square.rank());
        };
        Motion* nearest = nullptr;
        for (Motion& motion : motions) {
            if (motion.to || motion.piece != after[square]) continue;
            if (nearest == nullptr || distance(motion) < distance(*nearest)) nearest = &motion;
        }
        if (nearest != nullptr) nearest->to = square;
    }
    return motions;
}

}  // namespace ivory::window
