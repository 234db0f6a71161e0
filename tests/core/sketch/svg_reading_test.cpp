#include "core/sketch/svg/css/color.h"
#include "core/sketch/svg/syntax/path_data.h"
#include "tests/core/sketch/sketch_fixtures.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QImage>

namespace levelweft {
namespace {

/// One black cell at (0, 0), with further attributes.
QByteArray cell(const QByteArray& attributes = {}) {
    return "<rect y='90' width='10' height='10' " + attributes + "/>";
}

class SvgReadingTest : public QObject {
    Q_OBJECT

private slots:
    void sampleCasesGiveTheirListedResult() {
        const QFileInfoList files = QDir(sourcePath("tests/data")).entryInfoList({"*.svg"});
        QVERIFY(files.size() >= 6);
        for (const QFileInfo& file : files) {
            QCOMPARE(summaryOf(importLevel(file.filePath(), {.values = Values().set("units", 10)})),
                     "Player 2,1; Wall 1,0; Wall 2,0; Wall 3,0");
        }
    }

    void readsColors_data() {
        QTest::addColumn<QRgb>("color");
        const std::vector<std::pair<const char*, QRgb>> colors = {
            {"#F00", 0xffff0000},
            {"#f008", 0x88ff0000},
            {"#12345678", 0x78123456},
            {"GreEn", 0xff008000},
            {"rebeccapurple", 0xff663399},
            {"transparent", 0},
            {"rgb( 0 , 50% , 300 )", 0xff0080ff},
            {"rgb(255 0 0 / 20%)", 0x33ff0000},
            {"hsl(120, 100%, 25%)", 0xff008000},
            {"hsla(-0.5turn 100% 50% / 1)", 0xff00ffff},
            {"hwb(240 20% 20%)", 0xff3333cc},
            {"lab(54.29 80.8 69.89)", 0xffff0000},
            {"lch(54.29 106.84 40.85)", 0xffff0000},
            {"oklab(0.452 -0.03246 -0.31153)", 0xff0000ff},
            {"oklch(86.644% 0.29483 142.495)", 0xff00ff00},
            {"color(srgb 0 0.2 1)", 0xff0033ff},
            {"color(display-p3 0.9175 0.2003 0.1386)", 0xffff0000},
            {"#00f icc-color(print, 1, 1, 0, 0)", 0xff0000ff}};
        for (const auto& [text, color] : colors) {
            QTest::newRow(text) << color;
        }
    }
    void readsColors() {
        QFETCH(const QRgb, color);
        QCOMPARE(svg::parseColor(QTest::currentDataTag()), std::optional(color));
    }

    void rejectsWhatIsNoColor() {
        for (const char* text :
             {"", "#", "#12345", "#ggg", "rgb(1,2)", "rgb(1,2,3", "reddish", "red blue", "cmyk(0,0,0,1)"}) {
            QVERIFY2(!svg::parseColor(text), text);
        }
    }

    void readsThePathGrammar() {
        const auto same = [](const char* one, const char* other) {
            return svg::parsePathData(one) == svg::parsePathData(other);
        };
        QVERIFY(same("m1 1 2 0v2h-2z", "M1,1L3,1L3,3L1,3Z"));
        QVERIFY(same("M.5.5-1e1+2", "M0.5 0.5 L-10 2"));
        QVERIFY(same("M0 0c0 1 1 2 2 2s2-1 2-2", "M0 0C0 1 1 2 2 2C3 2 4 1 4 0"));
        QVERIFY(same("M0 0q1 2 2 0t2 0", "M0 0Q1 2 2 0Q3 -2 4 0"));
        QVERIFY(same("M0 0a5 5 0 0110 0", "M0 0A5,5,0,0,1,10,0"));
        QVERIFY(same("M0 0A0 5 0 0 1 9 0", "M0 0H9"));
        QVERIFY(same("M1 1h2zl0 3", "M1 1h2zM1 1L1 4"));
        QVERIFY(same("M0 0L1 1L2 oops 3 3", "M0 0L1 1"));
        QVERIFY(svg::parsePathData("L1 1 2 2").isEmpty());
        QCOMPARE(svg::parsePathData("M0 0A1 1 0 0 1 10 0").boundingRect().toRect(), QRect(0, -5, 10, 5));
        QCOMPARE(svg::parsePathData("M0 0A10 10 0 1 0 10 10").boundingRect().toRect(), QRect(-10, 0, 20, 20));
    }

    void followsSvgAndCssRules_data() {
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("objects");
        const auto row = [](const char* name, const QByteArray& body, const QString& objects) {
            QTest::newRow(name) << body << objects;
        };
        const QString red = "Player 0,0";
        row("rule over attribute", "<style>rect{fill:red}</style>" + cell("fill='lime'"), red);
        row("style over rule", "<style>#a{fill:lime}</style>" + cell("id='a' style='fill:red'"), red);
        row("important over style", "<style>*{fill:red !important}</style>" + cell("style='fill:lime'"), red);
        row("specificity over order",
            "<style>.b.a{fill:red}/* c */rect.a{fill:lime}</style>" + cell("class='a b'"), red);
        row("combinators",
            "<style>svg g>desc+rect:last-child:not(.x){fill:red} svg>rect{fill:lime}</style><g><desc/>" +
                cell() + "</g>",
            red);
        row("nth child", "<style>desc~[y^='9']:nth-child(2n+1){fill:red}</style><desc/>" + cell(), red);
        row("at-rules",
            "<style>@import 'a.css';@media screen{rect{fill:red}}@media print{rect{fill:lime}}</style>" +
                cell(),
            red);
        row("bad value", cell("fill='red' style='fill:#12'"), red);
        row("variables", "<style>:root{--a:red}</style>" + cell("fill='var(--b, var(--a))'"), red);
        row("currentColor", "<g color='lime' fill='currentColor'>" + cell("color='red'") + "</g>", red);
        row("gradient",
            "<linearGradient id='a'><stop style='stop-color:red'/><stop/></linearGradient><radialGradient "
            "id='b' href='#a'/>" +
                cell("fill='url(\"#b\")'"),
            red);
        row("fallback", cell("fill='url(#gone) red'"), red);
        row("clear", cell("opacity='0'") + cell("fill-opacity='0%'") + cell("fill='#f000'"), "");
        row("visible inside hidden",
            "<g visibility='hidden'>" + cell("x='10'") + cell("visibility='visible'") + "</g>", "Wall 0,0");
        row("units", "<rect x='10%' y='67.5pt' width='2.6458mm' height='1em' font-size='10'/>", "Wall 1,0");
        row("transform origin", cell("style='transform:rotate(0.5turn);transform-origin:center'"),
            "Wall 9,9");
        row("relative units", "<rect x='20vw' y='90vmin' width='0.625rem' height='10' font-size='99'/>",
            "Wall 2,0");
        row("own box", cell("style='transform:translate(200%,-100%);transform-box:fill-box'"), "Wall 2,1");
        row("bad transform", cell("transform='translate(50) wobble(2)'"), "Wall 0,0");
        row("switch",
            "<switch>" + cell("systemLanguage='de'") + cell("systemLanguage='fr, en-GB' fill='red'") +
                cell("x='10'") + "</switch>",
            red);
        row("inner drawing cuts", "<svg y='90' width='10' height='10'><rect width='99' height='99'/></svg>",
            "Wall 0,0");
        row("clip in a clip",
            "<clipPath id='a'><rect width='10' height='100'/></clipPath><clipPath id='b' "
            "clip-path='url(#a)'><rect y='90' width='100' height='10'/></clipPath><g "
            "clip-path='url(#b)'><rect width='100' height='100'/><circle cx='50' cy='50' r='4'/></g>",
            "Wall 0,0");
        row("empty clip", "<clipPath id='a'/>" + cell("clip-path='url(#a)'"), "");
        row("inset clip", "<rect width='100' height='100' clip-path='inset(90% 90% 0 0)'/>", "Wall 0,0");
        row("clip cycle",
            "<clipPath id='a' clip-path='url(#a)'>" + cell("clip-path='url(#a)'") + "</clipPath>" +
                cell("clip-path='url(#a)'"),
            "Wall 0,0");
        row("use cycles",
            "<use id='a' href='#b'/><use id='b' href='#a'/><g id='c'><use href='#c' x='10'/>" + cell() +
                "</g>",
            "Wall 0,0");
        row("off the page", cell("x='-30'"), "Wall -3,0");
    }
    void followsSvgAndCssRules() {
        QFETCH(const QByteArray, body);
        QFETCH(const QString, objects);
        QCOMPARE(summaryOf(importShapes(body)), objects);
    }

    void measuresThePage() {
        const auto at = [](const QByteArray& size) {
            return summaryOf(importBytes(svgPage(cell(), size), "svg", {{"units", 10}}));
        };
        QCOMPARE(at("viewBox='-20 50 100 60' width='1m'"), "Wall 2,1");
        QCOMPARE(at("viewBox='0 0 100 100' width='2cm' height='1cm'"), "Wall 5,0");
        QCOMPARE(at("width='75pt' height='90pt'"), "Wall 0,2");
        QCOMPARE(at("width='100%' height='100%'"), "Wall 0,0");
    }

    void listsWhatItSkips() {
        const auto loaded = importShapes(
            "<text>a</text><image href='/etc/hostname'/><use href='other.svg#a'/><pattern id='p'/>" +
            cell("mask='url(#m)' filter='url(#f)'") + cell("fill='url(#p)'"));
        QCOMPARE(summaryOf(loaded), "Wall 0,0");
        QCOMPARE(loaded->notes.join(' '),
                 "Skipped 1 filter. Skipped 1 image. Skipped 1 mask. Skipped 1 missing or "
                 "external <use> target. Skipped 1 pattern. Skipped 1 text element.");
    }

    void listsTheCssThatItDoesNotRead() {
        const auto notesOf = [](const QByteArray& body) { return importShapes(body)->notes.join(' '); };
        QCOMPARE(notesOf("<style>circle{r:4px}</style><circle/><circle style='cx:5px'/>"),
                 R"(Skipped 1 CSS "cx" value. Skipped 2 CSS "r" values.)");
        QCOMPARE(notesOf("<path style='d:path(\"M0 0h9v9z\")'/>"), R"(Skipped 1 CSS "d" value.)");
        QCOMPARE(notesOf(cell("id='a' x='calc(5px + 5px)'") + "<use href='#a'/>"), "Skipped 1 calc() value.");
        QCOMPARE(notesOf(cell("x='var(--a)'")), R"(Skipped 1 computed "x" value.)");
        QCOMPARE(notesOf(cell("fill='color-mix(in srgb, red, blue)'") + cell("fill='rgb(from red r g b)'")),
                 "Skipped 1 color-mix() value. Skipped 1 relative color.");
        QCOMPARE(notesOf("<style>@import 'a.css';@font-face{}@media print{rect{fill:red}}</style>"),
                 "Skipped 1 CSS @import rule. Skipped 1 CSS @media rule.");
        QCOMPARE(notesOf("<style>svg{width:100%}</style>" + cell("id='calc(1)' style='fill:rgb(0,0,0)'")),
                 "");
    }

    void suiteCasesMatchTheirPictures() {
        if (samplePath("svg-suite").isEmpty()) {
            QSKIP("LEVELWEFT_SAMPLES is not set");
        }
        const QJsonObject values{{"units", 1}, {"shapes", "fill"}, {"map", QJsonArray{"#008000=Green"}}};
        const QFileInfoList files = QDir(samplePath("svg-suite")).entryInfoList({"*.svg"});
        QVERIFY(!files.isEmpty());
        QStringList wrong;
        for (const QFileInfo& file : files) {
            const auto loaded = importLevel(file.filePath(), {.values = Values(values)});
            VERIFY_OK(loaded);
            if (!matchesGreen(cellsOf(loaded->level, "Green"), QImage(file.filePath().chopped(3) + "png"))) {
                wrong += file.fileName();
            }
        }
        QCOMPARE(wrong.join(' '), "");
    }

private:
    /// Each cell agrees with the picture at its own center, or at that of a cell within two.
    static bool matchesGreen(const Cells& cells, const QImage& picture) {
        constexpr int side = 200;
        const double zoom = static_cast<double>(picture.width()) / side;
        const int rows = qRound(picture.height() / zoom);
        const auto isGreen = [&](int u, int v) {
            const QRgb color =
                picture.pixel(static_cast<int>((std::clamp(u, 0, side - 1) + 0.5) * zoom),
                              static_cast<int>((rows - std::clamp(v, 0, rows - 1) - 0.5) * zoom));
            return qAlpha(color) > 127 && qRed(color) < 20 && qBlue(color) < 20 &&
                   std::abs(qGreen(color) - 128) < 20;
        };
        for (int at = 0; at < side * rows; ++at) {
            const Cell here{at % side, at / side};
            const bool filled = holds(cells, here);
            bool agrees = isGreen(here.u, here.v) == filled;
            for (int near = 0; near < 25 && !agrees; ++near) {
                agrees = isGreen(here.u + near % 5 - 2, here.v + near / 5 - 2) == filled;
            }
            if (!agrees) {
                return false;
            }
        }
        return true;
    }
};

const Suite<SvgReadingTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "svg_reading_test.moc"
