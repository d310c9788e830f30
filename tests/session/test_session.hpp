#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "notation/fen.hpp"
#include "notation/uci_move.hpp"
#include "notation/words.hpp"
#include "session/movetext.hpp"
#include "session/session.hpp"
#include "session/setup.hpp"

namespace ivory::testing {

inline constexpr std::string_view fools_mate = "f2f3 e7e5 g2g4 d8h4";

/// A seeded session whose time stands still until it is moved, and the events that it has sent.
struct TestSession {
    explicit TestSession(session::Options options = {})
        : session{{.seed = 1,
                   .openings = std::move(options.openings),
                   .data_folder = std::move(options.data_folder),
                   .attended = options.attended,
                   .now = [this] { return now; }}} {}

    session::TimePoint now;
    session::Session session;
    const session::State& state = session.state();
    std::vector<session::Event> events;
    session::Session::Subscription subscription =
        session.observe([this](const session::Event& event) { events.push_back(event); });

    void start(std::string_view white = "human", std::string_view black = "human") {
        session.start_game({session::parse_seat(white), session::parse_seat(black)});
    }
    void arrange(std::string_view fen) {
        session.apply(session::set_next_start, Game{notation::parse_fen(fen)});
    }
    void play(std::string_view moves) {
        for (const std::string_view move : notation::split_words(moves)) {
            session.enter_move(notation::find_uci_move(session.position(), move));
        }
    }

    void load_text(std::string_view pgn) { session.load(formats::load_pgn_text(pgn)); }
    void open(const std::filesystem::path& file, int number = 1) {
        session.load(formats::load_game(file, number), file);
    }

    std::string text() const { return to_text(session::movetext(state.tree)); }
    std::string pgn() const { return formats::to_pgn(state.record()); }
    std::size_t plies() const { return session.state().main_line.moves().size(); }
    std::string score() const {
        return session.state().score().text(Colour::white) + "-" +
               session.state().score().text(Colour::black);
    }
    std::string verdict() const {
        const auto outcome = session.state().outcome();
        return outcome ? session::announcement(*outcome) : "";
    }
    template <typename Kind>
    std::vector<Kind> heard() const {
        std::vector<Kind> found;
        for (const session::Event& event : events) {
            if (const auto* match = std::get_if<Kind>(&event)) found.push_back(*match);
        }
        return found;
    }
};

}  // namespace ivory::testing
