#include "window/preferences.hpp"

#include "platform/error.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {

session::EngineSettings Preferences::engine() const {
    const auto number = [this](const char* key, qint64 usual, qint64 most) {
        const qint64 value = file_.value(key).toLongLong();
        return static_cast<int>(value >= 1 && value <= most ? value : usual);
    };
    using search::Searcher;
    return {.threads = number("engine/threads", 1, Searcher::max_threads),
            .hash_megabytes = static_cast<std::uint64_t>(
                number("engine/hash", Searcher::default_hash_megabytes, Searcher::max_hash_megabytes)),
            .lines = number("engine/lines", 3, max_lines),
            .tablebases = file_.value("engine/tablebases").toString().toStdString(),
            .book = file_.value("engine/book").toString().toStdString()};
}

void Preferences::set_engine(const session::EngineSettings& engine) {
    file_.setValue("engine/threads", engine.threads);
    file_.setValue("engine/hash", static_cast<qint64>(engine.hash_megabytes));
    file_.setValue("engine/lines", engine.lines);
    file_.setValue("engine/tablebases", to_qstring(engine.tablebases));
    file_.setValue("engine/book", to_qstring(engine.book.string()));
}

std::optional<session::Seats> Preferences::players() const {
    const auto seat = [this](const char* key) {
        return session::parse_seat(file_.value(key).toString().toStdString());
    };
    try {
        return session::Seats{seat("players/white"), seat("players/black")};
    } catch (const Error&) {
        return std::nullopt;
    }
}

void Preferences::set_players(const session::Seats& seats) {
    file_.setValue("players/white", to_qstring(name_of(seats.white)));
    file_.setValue("players/black", to_qstring(name_of(seats.black)));
}

QSize Preferences::window_size(QSize screen) const {
    const QSize size = file_.value("window/size").toSize();
    return size.isEmpty() ? QSize{1120, 760}.boundedTo(screen * 0.9) : size.boundedTo(screen);
}

}  // namespace ivory::window
