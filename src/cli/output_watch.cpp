#include "cli/output_watch.hpp"

#include "platform/standard_streams.hpp"

namespace ivory::cli {

OutputWatch::OutputWatch()
    : thread_([this, done = done_.get_future().share()] {
          constexpr search::Milliseconds poll_interval{100};
          while (done.wait_for(poll_interval) == std::future_status::timeout) {
              if (output_is_closed()) signals_.stop = true;
          }
      }) {}

}  // namespace ivory::cli
