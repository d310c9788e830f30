#pragma once

#include "session/events.hpp"
#include "session/game_tree.hpp"

namespace ivory::session {

class Session;

/// What the parts of a Session have in common: the way to each other, to the game and to the observers.
class Part {
public:
    explicit Part(Session& session) : session_(session) {}
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;

protected:
    Session& session() const { return session_; }
    GameTree& tree() const;
    /// Queues an event for the next commit().
    void post(Event event);
    /// Ends a command: starts or stops the searches and the clock to suit, and then sends the events.
    void commit();
    void commit(Event event);

private:
    Session& session_;
};

}  // namespace ivory::session
