#include "window/board/animation.hpp"

#include <algorithm>
#include <cmath>

namespace ivory::window {

double Animation::progress(Instant now) const {
    const double time = std::clamp(std::chrono::duration<double>{now - start} / duration, 0.0, 1.0);
    return time * time * (3 - 2 * time);
}

std::vector<Animation> animations_between(const Board& before, const Board& after, Instant now) {
    std::vector<Animation> animations;
    for (const Square square : all_squares)
        if (before[square] && before[square] != after[square])
            animations.push_back({before[square], square, Square{}, now});

    for (const Square square : all_squares) {
        if (!after[square] || after[square] == before[square]) continue;
        const auto distance = [square](const Animation& animation) {
            return std::hypot(animation.from.file() - square.file(), animation.from.rank() - square.rank());
        };
        Animation* nearest = nullptr;
        for (Animation& animation : animations) {
            if (animation.to || animation.piece != after[square]) continue;
            if (nearest == nullptr || distance(animation) < distance(*nearest)) nearest = &animation;
        }
        if (nearest != nullptr) nearest->to = square;
    }
    return animations;
}

}  // namespace ivory::window
