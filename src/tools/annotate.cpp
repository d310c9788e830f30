#include "tools/annotate.hpp"

#include <fmt/format.h>

#include <chrono>
#include <system_error>
#include <vector>

#include "formats/game_file.hpp"
#include "formats/pgn/reader.hpp"
#include "formats/pgn/writer.hpp"
#include "formats/text_reader.hpp"
#include "formats/xml/saved_game.hpp"
#include "notation/encoding.hpp"
#include "notation/words.hpp"
#include "platform/atomic_file.hpp"
#include "platform/error.hpp"
#include "platform/overwrite.hpp"
#include "review/notes.hpp"
#include "review/people.hpp"
#include "review/player_report.hpp"
#include "review/svg_chart.hpp"
#include "review/text_chart.hpp"

namespace ivory::tools {
namespace {

constexpr std::size_t most_charted_games = 100;

std::string title_of(const formats::GameTree& record, std::int64_t number) {
    const auto player = [&record](Colour colour) {
        const std::string_view name = record.tag(name_of(colour));
        return name.empty() || name == "?" ? name_of(colour) : name;
    };
    return notation::terminal_safe(fmt::format("Game {}: {} - {}, {}", number, player(Colour::white),
                                               player(Colour::black), to_text(record.result())));
}

std::string opening_of(const formats::GameTree& record, const formats::OpeningNames& names) {
    if (const formats::Opening* opening = names.find(record.game()))
        return opening->name.empty() ? opening->code : opening->name;
    return record.tag("Opening") == "?" ? "" : std::string{record.tag("Opening")};
}

/// Whether the first element, after any declarations and comments, is `<svg>`.
bool is_svg(std::string_view text) {
    for (text = notation::trimmed(text); text.starts_with("<?") || text.starts_with("<!");) {
        const std::size_t end = text.find(text.starts_with("<!--") ? "-->" : ">");
        if (end == std::string_view::npos) return false;
        text = notation::trimmed(text.substr(text.find('>', end) + 1));
    }
    return text.starts_with("<svg");
}

class Annotator {
public:
    Annotator(search::Searcher& searcher, const AnnotateOptions& options, std::ostream& out,
              std::ostream& log, const search::Signals& signals)
        : searcher_(searcher), options_(options), out_(out), log_(log), signals_(signals) {
        if (options.player) player_.emplace(*options.player);
    }

    void take_collection(const std::filesystem::path& file) {
        std::ifstream in = formats::open_input(file);
        formats::PgnReader reader{in, formats::display_name(file), options_.reading};
        while (reader.next_game()) {
            write_paragraph(reader.text_before());
            auto record = readable_game(reader);
            log_warnings(reader.take_warnings());
            if (record) {
                take_game(std::move(*record), reader.game_number());
            } else {
                pass_through(reader);
            }
        }
        log_warnings(reader.take_warnings());
        if (reader.game_number() == 0)
            throw Error(formats::display_name(file) + ": there is no game in the file");
        write_paragraph(reader.text_before());
    }

    void take_saved_game(const std::filesystem::path& file) {
        std::ifstream in = formats::open_input(file);
        formats::LoadedGame loaded =
            formats::read_xml(in, formats::display_name(file), options_.reading.encoding);
        log_warnings(loaded.warnings);
        take_game(std::move(loaded.tree), 1);
    }

    void write_chart() {
        if (charts_written_ == charted_.size()) return;
        write_atomically(*options_.chart, review::svg_chart(charted_));
        charts_written_ = charted_.size();
        chart_due_ = std::chrono::steady_clock::now() + std::chrono::seconds{1};
    }

    void write_player_report() {
        if (!player_) return;
        if (player_->empty())
            throw Error("no game has a player named '" + notation::terminal_safe(*options_.player) + "'");
        for (const std::string& line : player_->lines()) log_ << line << '\n';
    }

    AnnotateTally tally() const { return tally_; }

private:
    void log_warnings(const std::vector<std::string>& warnings) {
        for (const std::string& warning : warnings) log_ << warning << '\n';
    }

    std::optional<formats::GameTree> readable_game(formats::PgnReader& reader) {
        try {
            return reader.read();
        } catch (const Error& fault) {
            log_ << fmt::format("Game {} is passed through unchanged: {}\n\n", reader.game_number(),
                                fault.what());
            return std::nullopt;
        }
    }

    void pass_through(formats::PgnReader& reader) {
        write_paragraph(reader.text());
        ++tally_.passed_through;
    }

    void take_game(formats::GameTree record, std::int64_t number) {
        if (player_ && player_->sides_in(record).empty()) {
            write(formats::to_pgn(record));
            return;
        }
        const std::string title = title_of(record, number);
        log_ << title << '\n';
        review::TitledReview game{title, review_with_progress(record.game())};
        game.review.ratings = {record.rating(Colour::white), record.rating(Colour::black)};
        review::add_notes(record, game.review);
        if (player_) player_->add(number, record, game.review, opening_of(record, options_.openings));
        for (const std::string& line : review::text_chart(game.review)) log_ << line << '\n';
        for (const Colour colour : both_colours) log_ << review::summary_of(game.review, colour) << '\n';
        for (const std::string& line : review::describe_ratings(game.review)) log_ << line << '\n';
        log_ << '\n' << std::flush;
        write(formats::to_pgn(record));
        ++tally_.annotated;
        if (options_.chart) add_chart(std::move(game));
    }

    /// A row of dots needs no cursor control, so it reads as well in a log as in a terminal.
    review::Review review_with_progress(const Game& game) {
        constexpr std::size_t all_dots = 40;
        std::size_t dots = 0;
        log_ << "Searching " << std::flush;
        auto review = review::review_game(
            searcher_, game, options_.effort, signals_,
            [&](std::size_t done, std::size_t total) {
                for (; dots < all_dots * done / total; ++dots) log_ << '.' << std::flush;
            },
            options_.scale);
        log_ << (review ? " done\n" : "\n");
        return review ? std::move(*review) : throw Error("the review was stopped");
    }

    /// The file is rewritten on the way, so that an interrupted run leaves the charts so far. Doing so after
    /// each of many quick games would cost more than reviewing them.
    void add_chart(review::TitledReview game) {
        if (charted_.size() == most_charted_games) return;
        charted_.push_back(std::move(game));
        const bool is_full = charted_.size() == most_charted_games;
        if (is_full || std::chrono::steady_clock::now() >= chart_due_) write_chart();
        if (is_full) log_ << fmt::format("The chart is full, at {} games.\n\n", most_charted_games);
    }

    /// Text of the input that is not reviewed, as it stands.
    void write_paragraph(std::string_view text) {
        text = notation::trimmed(text);
        if (text.empty()) return;
        write((options_.output_is_terminal ? notation::terminal_safe_lines(text) : std::string{text}) +
              "\n\n");
    }

    void write(std::string_view text) {
        if (!(out_ << text << std::flush)) throw Error("cannot write the annotated games");
    }

    search::Searcher& searcher_;
    const AnnotateOptions& options_;
    std::ostream& out_;
    std::ostream& log_;
    const search::Signals& signals_;
    std::vector<review::TitledReview> charted_;
    std::optional<review::PlayerReport> player_;
    std::size_t charts_written_ = 0;
    search::TimePoint chart_due_;
    AnnotateTally tally_;
};

}  // namespace

AnnotateTally annotate(search::Searcher& searcher, const std::filesystem::path& file,
                       const AnnotateOptions& options, std::ostream& out, std::ostream& log,
                       const search::Signals& signals) {
    std::error_code absent;
    if (options.chart && std::filesystem::equivalent(file, *options.chart, absent)) {
        throw Error("the chart would replace the games; give it a name of its own");
    }
    if (options.chart && !options.force) check_overwrite(*options.chart, "an SVG picture", is_svg);
    Annotator annotator{searcher, options, out, log, signals};
    if (formats::has_xml_ending(file)) {
        annotator.take_saved_game(file);
    } else {
        annotator.take_collection(file);
    }
    annotator.write_chart();
    annotator.write_player_report();
    const AnnotateTally tally = annotator.tally();
    if (tally.passed_through > 0) {
        log << fmt::format("Games annotated: {}. Passed through unchanged: {}.\n", tally.annotated,
                           tally.passed_through);
    }
    return tally;
}

}  // namespace ivory::tools
