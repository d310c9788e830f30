#include "review/html_page.hpp"

#include <doctest/doctest.h>

#include <pugixml.hpp>
#include <string>

#include "platform/error.hpp"
#include "review/reviews.hpp"
#include "review/saved_review.hpp"

namespace ivory::review {
namespace {

/// The page is well-formed XML too, so XPath can look at it.
class Page {
public:
    explicit Page(const formats::GameTree& tree, PageKind kind = PageKind::lesson)
        : html_(html_page({&tree, 1}, kind)) {
        REQUIRE(document_.load_string(html_.c_str(), pugi::parse_default | pugi::parse_ws_pcdata));
    }

    const std::string& html() const { return html_; }
    std::size_t count(const char* path) const { return document_.select_nodes(path).size(); }
    /// With plain spaces.
    std::string text(const std::string& path) const {
        const std::string query = "normalize-space(" + path + ")";
        std::string text = pugi::xpath_query{query.c_str()}.evaluate_string(document_);
        for (std::size_t at = text.find("\u00A0"); at != std::string::npos; at = text.find("\u00A0"))
            text.replace(at, 2, " ");
        return text;
    }

private:
    std::string html_;
    pugi::xml_document document_;
};

TEST_CASE("a page has a diagram at each blunder, arrow and diagram sign") {
    const Page page{tree_of(
        "1. e4 {[%cal Gd2d4,Rg1f3] [%csl Ye5]} e5 $201 2. Nf3 {See [#] here} (2. f4 exf4 (2... d5 {sharp}) "
        "3. Nf3) Qg5?? $18 (2... Nc6) 3. Nxg5 1-0")};
    CHECK(page.count("//svg[@class='diagram']") == 4);
    CHECK(page.count("(//svg[@class='diagram'])[1]/use") == 33);
    CHECK(page.count("(//svg[@class='diagram'])[1]/path") == 2);
    CHECK(page.text("(//figcaption)[4]").starts_with("Before 2... Qg5??"));
    CHECK(page.text("//span[@class='comment']") == "See here");
    CHECK(page.text("//p[@class='variation']") == "2. f4 exf4 (2... d5 sharp) 3. Nf3");
    CHECK(page.text("(//p[@class='game'])[last()]") == "3. Nxg5 1-0");
    CHECK(is_html_page(page.html()));
}

TEST_CASE("users' text stays text on a page") {
    const std::string text = "</title><script>alert(1)</script> &amp; <img src=x>";
    const Page page{tree_of("[ChapterName \"" + text + "\"][Event \"\xEF\xBF\xBF\"] 1. e4 {" + text + "} *")};
    CHECK(page.count("//script | //img") == 0);
    CHECK(page.text("//title") == text);
    CHECK(page.text("//span[@class='comment']") == text);
    CHECK(page.text("//p[@class='facts']") == "?");
}

TEST_CASE("a quiz gives nothing away before its answers") {
    formats::GameTree tree = tree_of("1. f3 e5 2. g4 Qh4# 0-1");
    CHECK_THROWS_AS(Page(tree, PageKind::quiz), Error);
    add_notes(tree, fools_mate());
    const Page page{tree, PageKind::quiz};
    CHECK(page.text("//div[@class='questions']") == "(1) White to move. Find a better move than g4.");
    CHECK(page.count("//div[@class='questions']//path") == 0);
    CHECK(page.text("//li").starts_with("2. Nc3Not g4?? Blunder: allows mate in 1"));
    CHECK(page.count("//ol/following-sibling::article//svg[@class='chart']") == 1);

    const Page puzzle{
        tree_of("[FEN \"r3k3/8/8/8/8/8/8/4K2R b - - 0 1\"] {A skewer [%cal Ga8a1]} 1... Ra1+ 2. Kf2 Rxh1 *"),
        PageKind::quiz};
    CHECK(puzzle.text("//div[@class='questions']") == "(1) Black to move.");
    CHECK(puzzle.text("//li") == "1... Ra1+ 2. Kf2 Rxh1A skewer");
}

}  // namespace
}  // namespace ivory::review
