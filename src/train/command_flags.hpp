#pragma once

// The options of engine-train's commands. Each flag writes to the settings that it was made from.

#include <vector>

#include "flags/flags.hpp"
#include "train/data/label.hpp"
#include "train/data/relabel.hpp"
#include "train/data/sample.hpp"
#include "train/fit/fit.hpp"
#include "train/human/assess.hpp"
#include "train/human/imitate.hpp"
#include "train/rounds.hpp"

namespace ivory::train {

using Flags = std::vector<flags::Flag>;

Flags flags_of(LabelSettings& settings);
Flags flags_of(SampleSettings& settings);
Flags flags_of(RelabelSettings& settings);
Flags flags_of(FitSettings& settings);
Flags flags_of(RoundsSettings& settings);
Flags flags_of(ImitateSettings& settings);
Flags flags_of(AssessSettings& settings);

}  // namespace ivory::train
