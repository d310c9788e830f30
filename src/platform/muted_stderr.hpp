#pragma once

namespace ivory {

/// Discards standard error while it lives: for a library that writes there with nothing to say.
class MutedStderr {
public:
    MutedStderr();
    ~MutedStderr();
    MutedStderr(const MutedStderr&) = delete;
    MutedStderr& operator=(const MutedStderr&) = delete;

private:
    int saved_;
};

}  // namespace ivory
