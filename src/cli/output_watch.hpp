#pragma once

#include <future>

#include "platform/thread.hpp"
#include "search/limits.hpp"

namespace ivory::cli {

/// Signals a stop once the reader of standard output has gone. A tool may search for hours between two
/// writes, and would keep a core busy for nobody.
class OutputWatch {
public:
    OutputWatch();
    ~OutputWatch() { done_.set_value(); }
    OutputWatch(const OutputWatch&) = delete;
    OutputWatch& operator=(const OutputWatch&) = delete;

    const search::Signals& signals() const { return signals_; }

private:
    search::Signals signals_;
    std::promise<void> done_;
    Thread thread_;
};

}  // namespace ivory::cli
