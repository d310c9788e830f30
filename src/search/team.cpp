#include "search/team.hpp"

#include <algorithm>
#include <utility>

#include "search/election.hpp"
#include "search/helpers.hpp"
#include "search/publishing.hpp"

namespace ivory::search {
namespace {

/// The tables know better than the search, except about a mate that it has found.
void defer_to_tables(std::vector<Line>& lines, std::span<const tablebase::RankedMove> ranking) {
    const auto entry = [&](const Line& line) {
        return *std::ranges::find(ranking, line.moves.front(), &tablebase::RankedMove::move);
    };
    for (Line& line : lines) {
        if (line.score.is_mate() && entry(line).value.is_decisive()) continue;
        line.value = entry(line).value;
        line.score = Score{line.value.value()};
        line.bound = Bound::exact;
    }
    std::ranges::stable_sort(lines, std::greater{}, [&](const Line& line) { return entry(line).rank; });
}

/// The first of the voters is the leader.
const Worker& most_convincing(std::span<const Worker* const> voters, const Limits& limits) {
    // Only the leader is sure to have met these limits.
    if (voters.size() == 1 || limits.multipv > 1 || limits.depth || limits.mate) return *voters.front();
    std::vector<Line> lines;
    for (const Worker* voter : voters) lines.push_back(voter->root_moves().front().line);
    return *voters[elect(lines)];
}

}  // namespace

void Team::resize(std::size_t count) {
    std::vector<std::unique_ptr<Worker>> hired;
    for (std::size_t number = workers_.size(); number < count; ++number) {
        hired.push_back(std::make_unique<Worker>(tier_, table_,
                                                 number == 0 ? Worker::Role::leader : Worker::Role::helper));
    }
    std::ranges::move(hired, std::back_inserter(workers_));
    workers_.resize(count);
}

void Team::forget() {
    if (std::exchange(is_blank_, true)) return;
    table_.clear();
    for (const auto& worker : workers_) worker->forget();
}

Report Team::run(Job& job, const Listener& listener) {
    is_blank_ = false;
    table_.start_search();
    Helpers helpers{job};
    for (const auto& worker : std::span{workers_}.subspan(1)) {
        if (!helpers.start(*worker)) break;
    }

    Worker& leader = *workers_.front();
    leader.run(job, [&] {
        if (listener) listener(report(leader, job));
    });
    std::vector<const Worker*> voters = helpers.finish();
    voters.insert(voters.begin(), &leader);
    Report result = report(most_convincing(voters, job.limits), job);
    result.missing_threads = workers_.size() - voters.size();
    return result;
}

Report Team::report(const Worker& worker, const Job& job) const {
    Report result{{}, job.nodes, job.oracle.hits(), job.clock.elapsed(), table_.permille_used()};
    for (const RootMove& move : worker.root_moves()) {
        if (!result.lines.empty() && (std::ssize(result.lines) >= job.limits.multipv || move.line.depth == 0))
            break;
        result.lines.push_back(published(move.line, job.game));
    }
    if (!job.ranking.empty()) defer_to_tables(result.lines, job.ranking);
    return result;
}

}  // namespace ivory::search
