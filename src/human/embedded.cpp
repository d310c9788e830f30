#include "human/model_file.hpp"
#include "platform/embed.hpp"

IVORY_EMBED(ivory_human_model, IVORY_HUMAN_MODEL_FILE);

namespace ivory::human {

const Weights& embedded_model() {
    static const Weights weights = from_bytes({ivory_human_model_begin, ivory_human_model_end});
    return weights;
}

}  // namespace ivory::human
