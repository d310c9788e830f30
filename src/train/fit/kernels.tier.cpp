#include "train/fit/kernels.hpp"

#include "train/fit/accumulator_passes.hpp"
#include "train/fit/adam.hpp"
#include "train/fit/head_passes.hpp"

namespace ivory::train::IVORY_TIER {

Kernels kernels() {
    return {find_features, forward_slice, run_head, backward_slice, update_slice, update_head};
}

}  // namespace ivory::train::IVORY_TIER
