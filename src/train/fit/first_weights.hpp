#pragma once

// The weights that a run of training starts from.

#include <cstdint>

#include "train/fit/model.hpp"

namespace ivory::train {

Model random_model(const Architecture& architecture, std::uint64_t seed);

/// Takes over a model that is no larger, and silences what is new, so that the outputs are equal. From the
/// SCReLU head to the pairwise one they are only close, and only if the width at least doubles. Throws Error
/// if the model does not fit.
Model grown_model(const Model& earlier, const Architecture& architecture, std::uint64_t seed);

}  // namespace ivory::train
