#include "review/svg_chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "notation/score_text.hpp"
#include "review/markup.hpp"
#include "review/notes.hpp"

namespace ivory::review {
namespace {

constexpr int page_width = 900;
constexpr int panel_height = 340;
constexpr double plot_left = 60;
constexpr double plot_width = 810;
constexpr double plot_top = 50;
constexpr double plot_height = 220;
constexpr double plot_bottom = plot_top + plot_height;

/// By Verdict, from Okabe and Ito's palette for the colour-blind.
constexpr std::array verdict_colours{"", "#56b4e9", "#e69f00", "#d55e00"};

pugi::xml_node add_label(pugi::xml_node parent, double x, double y, const std::string& text,
                         const char* anchor = "start") {
    return add_text(
        add_element(parent, "text", {{"x", svg_number(x)}, {"y", svg_number(y)}, {"text-anchor", anchor}}),
        text);
}

pugi::xml_node add_dot(pugi::xml_node parent, double x, double y, Verdict verdict) {
    return add_element(parent, "circle",
                       {{"cx", svg_number(x)},
                        {"cy", svg_number(y)},
                        {"r", "5"},
                        {"stroke", "#fff"},
                        {"fill", verdict_colours[static_cast<std::size_t>(verdict)]}});
}

void add_grid_line(pugi::xml_node parent, const std::string& path) {
    add_element(parent, "path", {{"d", path}, {"stroke", "#888"}, {"stroke-opacity", "0.5"}});
}

double x_of(const Review& review, std::size_t at) {
    const std::size_t steps = std::max<std::size_t>(review.game.moves().size(), 1);
    return plot_left + plot_width * static_cast<double>(at) / static_cast<double>(steps);
}

double y_of(double expected) { return plot_bottom - plot_height * expected; }

/// White's expected score, as a light area on a dark background.
void draw_area(pugi::xml_node panel, const Review& review) {
    const std::string frame =
        fmt::format("M{} {}h{}v{}H{}z", plot_left, plot_top, plot_width, plot_height, plot_left);
    add_element(panel, "path", {{"d", frame}, {"fill", "#3b3a39"}});
    std::string area = fmt::format("M{} {}", plot_left, plot_bottom);
    for (std::size_t at = 0; at < review.positions.size(); ++at) {
        area += fmt::format("L{:.1f} {:.1f}", x_of(review, at), y_of(review.expected(at)));
    }
    add_element(
        panel, "path",
        {{"d", fmt::format("{}H{}V{}z", area, plot_left + plot_width, plot_bottom)}, {"fill", "#f1ebdc"}});
}

void draw_axes(pugi::xml_node panel, const Review& review) {
    for (const double expected : {0.0, 0.5, 1.0}) {
        add_grid_line(panel, fmt::format("M{} {}h{}", plot_left, y_of(expected), plot_width));
        add_label(panel, plot_left - 8, y_of(expected) + 4, fmt::format("{}%", 100 * expected), "end");
    }
    const std::size_t plies = review.game.moves().size();
    const int step = plies <= 20 ? 1 : 5 * static_cast<int>(plies / 200 + 1);
    for (std::size_t ply = 0; ply < plies; ++ply) {
        const int number = review.game.positions()[ply].move_number();
        if (review.mover(ply) != Colour::white || number % step != 0) continue;
        add_grid_line(panel, fmt::format("M{:.1f} {}v{}", x_of(review, ply + 1), plot_top, plot_height + 4));
        add_label(panel, x_of(review, ply + 1), plot_bottom + 18, std::to_string(number), "middle");
    }
}

void draw_errors(pugi::xml_node panel, const Review& review) {
    for (std::size_t ply = 0; ply < review.game.moves().size(); ++ply) {
        const Verdict verdict = review.verdict(ply);
        if (verdict == Verdict::sound) continue;
        const pugi::xml_node dot =
            add_dot(panel, x_of(review, ply + 1), y_of(review.expected(ply + 1)), verdict);
        add_text(add_element(dot, "title"),
                 marked_move(review, ply) + ' ' + notation::score_text(review.positions[ply + 1].score));
    }
}

void draw_plot(pugi::xml_node panel, const Review& review) {
    draw_area(panel, review);
    draw_axes(panel, review);
    draw_errors(panel, review);
}

void draw_captions(pugi::xml_node panel, const TitledReview& game) {
    pugi::xml_node title = add_label(panel, plot_left, plot_top - 16, game.title);
    title.append_attribute("font-size") = 17;
    title.append_attribute("font-weight") = "bold";
    for (const Colour colour : both_colours) {
        add_label(panel, plot_left, plot_bottom + 42 + 18 * index(colour), summary_of(game.review, colour));
    }
    double x = plot_left + plot_width - 280;
    for (const Verdict verdict : {Verdict::inaccuracy, Verdict::mistake, Verdict::blunder}) {
        add_dot(panel, x, plot_bottom + 56, verdict);
        add_label(panel, x + 10, plot_bottom + 60, std::string{name_of(verdict)});
        x += 105;
    }
    add_label(panel, plot_left + plot_width, plot_bottom + 42, "White's expected score, move by move", "end");
}

}  // namespace

void add_chart(pugi::xml_node parent, const Review& review) {
    const std::string plot_alone =
        fmt::format("10 {} {} {}", plot_top - 12, page_width - 30, plot_height + 38);
    const pugi::xml_node chart =
        add_element(parent, "svg", {{"class", "chart"}, {"viewBox", plot_alone}, {"role", "img"}});
    add_text(add_element(chart, "title"), "White's expected score, move by move");
    draw_plot(chart, review);
}

bool is_svg_chart(std::string_view first_bytes) {
    const std::string_view start = first_bytes.substr(0, first_bytes.find("<rect "));
    return start.starts_with(
               fmt::format("<?xml version=\"1.0\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" ",
                           page_width)) &&
           start.ends_with("font-family=\"sans-serif\" font-size=\"13\" fill=\"#222\">\n  ");
}

std::string svg_chart(std::span<const TitledReview> games) {
    const std::string width = std::to_string(page_width);
    const std::string height = std::to_string(panel_height * games.size() + 10);
    pugi::xml_document document;
    const pugi::xml_node page = add_element(document, "svg",
                                            {{"xmlns", "http://www.w3.org/2000/svg"},
                                             {"width", width},
                                             {"height", height},
                                             {"viewBox", fmt::format("0 0 {} {}", width, height)},
                                             {"font-family", "sans-serif"},
                                             {"font-size", "13"},
                                             {"fill", "#222"}});
    add_element(page, "rect", {{"width", width}, {"height", height}, {"fill", "#fff"}});
    int top = 0;
    for (const TitledReview& game : games) {
        const pugi::xml_node panel =
            add_element(page, "g", {{"transform", fmt::format("translate(0 {})", top)}});
        draw_plot(panel, game.review);
        draw_captions(panel, game);
        top += panel_height;
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace ivory::review
