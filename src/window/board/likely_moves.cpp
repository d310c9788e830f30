#include "window/board/likely_moves.hpp"

#include <QActionGroup>
#include <QMenu>
#include <algorithm>

#include "human/predictor.hpp"
#include "window/style/colours.hpp"

namespace ivory::window {

LikelyMoves::LikelyMoves(QAction& next, const std::function<void()>& on_change) {
    auto* const parent = qobject_cast<QMenu*>(next.parent());
    QMenu* const menu = parent->addMenu("Moves that &people play");
    parent->insertMenu(&next, menu);
    shown_ = menu->addAction("&Show as arrows");
    shown_->setCheckable(true);
    shown_->setShortcut(QKeySequence{"Shift+A"});
    QObject::connect(shown_, &QAction::triggered, menu, on_change);
    menu->addSeparator();

    ratings_ = new QActionGroup{menu};
    for (int rating = human::Conditions::lowest_rating; rating < human::Conditions::highest_rating;
         rating += 300) {
        QAction* const choice = ratings_->addAction(menu->addAction(QString{"At %1"}.arg(rating)));
        choice->setData(rating);
        choice->setCheckable(true);
        choice->setChecked(rating == human::Conditions{}.rating);
    }
    QObject::connect(ratings_, &QActionGroup::triggered, menu, [shown = shown_, on_change] {
        shown->setChecked(true);
        on_change();
    });
}

void LikelyMoves::add_to(BoardScene& scene, const session::Session& session) const {
    constexpr std::size_t max_arrows = 4;
    constexpr double least_chance = 0.05;
    // They would give a drill's solution away.
    if (!shown_->isChecked() || session.state().awaits_attempt()) return;
    const Game& game = session.game();
    auto predictions =
        human::Predictor{session.human_model()}.predict(game, ratings_->checkedAction()->data().toInt());
    predictions.resize(std::min(predictions.size(), max_arrows));
    for (const auto& [move, chance] : predictions) {
        if (chance < least_chance && move != predictions.front().move) break;
        const auto opacity = static_cast<QRgb>(90 + 130 * chance / predictions.front().chance);
        BoardScene::Mark arrow = mark_of(move, opacity << 24 | (colours::likely_arrow & RGB_MASK));
        arrow.label = QString{"%1%"}.arg(qRound(100 * chance));
        scene.arrows.insert(scene.arrows.begin(), arrow);
    }
}

}  // namespace ivory::window
