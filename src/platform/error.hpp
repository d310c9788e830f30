#pragma once

#include <new>
#include <stdexcept>

namespace ivory {

/// An error whose message is shown to the user: it names the cause, in lower case, with no full stop.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The message to show for any exception.
inline const char* cause_of(const std::exception& failure) {
    return dynamic_cast<const std::bad_alloc*>(&failure) != nullptr ? "out of memory" : failure.what();
}

}  // namespace ivory
