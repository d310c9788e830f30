#include "cli/output_watch.hpp"

#include "platform/standard_streams.hpp"

namespace ivory::cli {

OutputWatch::OutputWatch()
    : thread_([this, dismissed = dismissal_.get_future().share()] {
          constexpr search::Milliseconds time_between_looks{100};
          while (dismissed.wait_for(time_between_looks) == std::future_status::timeout) {
              if (output_is_closed()) signals_.stop = true;
          }
      }) {}

}  // namespace ivory::cli
