#include "tools/annotate.hpp"

#include <fmt/format.h>

#include <chrono>
#include <system_error>
#include <vector>

#include "formats/game_file.hpp"
#include "formats/pgn/reader.hpp"
#include "formats/pgn/writer.hpp"
#include "formats/player_name.hpp"
#include "formats/text_reader.hpp"
#include "formats/xml/saved_game.hpp"
#include "notation/encoding.hpp"
#include "notation/words.hpp"
#include "platform/atomic_file.hpp"
#include "platform/error.hpp"
#include "platform/overwrite.hpp"
#include "review/background.hpp"
#include "review/notes.hpp"
#include "review/player_report.hpp"
#include "review/saved_review.hpp"
#include "review/svg_chart.hpp"
#include "review/text_chart.hpp"

namespace ivory::tools {
namespace {

constexpr std::size_t most_drawn_games = 100;

std::string title_of(const formats::GameTree& record, std::int64_t number) {
    const auto player = [&record](Colour colour) {
        const std::string_view name = record.tag(name_of(colour));
        return name.empty() || name == "?" ? name_of(colour) : name;
    };
    return notation::terminal_safe(fmt::format("Game {}: {} - {}, {}", number, player(Colour::white),
                                               player(Colour::black), to_text(record.result())));
}

bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
    std::error_code absent;
    const auto full_name = [&absent](const std::filesystem::path& file) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(file, absent), absent);
    };
    return std::filesystem::equivalent(one, other, absent) || full_name(one) == full_name(other);
}

/// A review may take hours, so what would keep its chart or page from being written is found first.
void check_outputs(const std::filesystem::path& input, const AnnotateOptions& options) {
    const auto check = [&](const std::optional<std::filesystem::path>& file, std::string_view kind,
                           auto is_ivorys) {
        if (!file) return;
        if (is_same_file(input, *file))
            throw Error(fmt::format("the {} would replace the games; give it a name of its own", kind));
        if (!options.force) check_overwrite(*file, fmt::format("a {} of Ivory's", kind), is_ivorys);
        check_writable(*file);
    };
    if (options.chart && options.page && is_same_file(*options.chart, *options.page))
        throw Error("the page would replace the chart; give it a name of its own");
    check(options.chart, "chart", review::is_svg_chart);
    check(options.page, "page", review::is_html_page);
}

class Annotator {
public:
    Annotator(search::Searcher& searcher, const AnnotateOptions& options, std::ostream& out,
              std::ostream& log, const search::Signals& signals)
        : searcher_(searcher), options_(options), out_(out), log_(log), signals_(signals) {
        if (options.player) player_.emplace();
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

    void write_page() {
        if (!paged_.empty()) write_atomically(*options_.page, review::html_page(paged_, options_.page_kind));
    }

    void write_player_report() {
        if (!player_) return;
        if (player_->empty())
            throw Error("no game has a player named '" + notation::terminal_safe(*options_.player) + "'");
        for (const std::string& line : player_->lines("FILE", *options_.player)) log_ << line << '\n';
        if (player_->has_mistakes()) log_ << "Type these in the console, with the reviewed games as FILE.\n";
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
        const std::vector<Colour> sides =
            player_ ? formats::sides_played_by(*options_.player, record) : std::vector<Colour>{};
        if (player_ && sides.empty()) {
            write(formats::to_pgn(record));
            return;
        }
        const std::string title = title_of(record, number);
        log_ << title << '\n';
        review::TitledReview game{title, review_with_progress(record.game())};
        review::add_background(game.review, record, options_.openings);
        review::add_notes(record, game.review);
        for (const Colour side : sides) player_->add(number, record, game.review, side);
        for (const std::string& line : review::text_chart(game.review)) log_ << line << '\n';
        for (const std::string& line : review::summary_lines(game.review)) log_ << line << '\n';
        log_ << '\n' << std::flush;
        write(formats::to_pgn(record));
        ++tally_.annotated;
        if (options_.chart) add_chart(std::move(game));
        if (options_.page) add_to_page(std::move(record));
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
        if (charted_.size() == most_drawn_games) return;
        charted_.push_back(std::move(game));
        const bool is_full = charted_.size() == most_drawn_games;
        if (is_full || std::chrono::steady_clock::now() >= chart_due_) write_chart();
        if (is_full) log_ << fmt::format("The chart is full, at {} games.\n\n", most_drawn_games);
    }

    void add_to_page(formats::GameTree tree) {
        if (paged_.size() == most_drawn_games) return;
        paged_.push_back(std::move(tree));
        if (paged_.size() == most_drawn_games)
            log_ << fmt::format("The page is full, at {} games.\n\n", most_drawn_games);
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
    std::vector<formats::GameTree> paged_;
    std::optional<review::PlayerReport> player_;
    std::size_t charts_written_ = 0;
    search::TimePoint chart_due_;
    AnnotateTally tally_;
};

}  // namespace

AnnotateTally annotate(search::Searcher& searcher, const std::filesystem::path& file,
                       const AnnotateOptions& options, std::ostream& out, std::ostream& log,
                       const search::Signals& signals) {
    check_outputs(file, options);
    Annotator annotator{searcher, options, out, log, signals};
    if (formats::has_xml_ending(file)) {
        annotator.take_saved_game(file);
    } else {
        annotator.take_collection(file);
    }
    annotator.write_chart();
    annotator.write_player_report();
    annotator.write_page();
    const AnnotateTally tally = annotator.tally();
    if (tally.passed_through > 0) {
        log << fmt::format("Games annotated: {}. Passed through unchanged: {}.\n", tally.annotated,
                           tally.passed_through);
    }
    return tally;
}

}  // namespace ivory::tools
