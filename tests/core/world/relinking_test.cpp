#include "core/base/random.h"
#include "core/format/level_file.h"
#include "core/generate/output.h"
#include "core/model/layers.h"
#include "core/project/world/map_layout.h"
#include "core/project/world/relinking.h"
#include "tests/core/world/world_fixtures.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace levelweft {
namespace {

ExitRef firstExitOf(const WorldLevel& level) {
    return {&level, &level.links.exits.front()};
}

World relinked(const World& world, const Relinking& relinking) {
    WorldLevels levels = world.levels();
    for (const LinkChange& change : relinking.changes) {
        auto& level = levels[world.find(change.path).value()];
        Level changed = level->level;
        applyLinkChange(changed, change).map_error([](const Error& error) {
            qFatal("%s", qPrintable(error.text()));
        });
        level = std::make_shared<const WorldLevel>(change.path, changed, level->palette);
    }
    return {levels, world.find(relinking.start).value_or(world.start())};
}

} // namespace

class RelinkingTest : public QObject {
    Q_OBJECT

private slots:
    void draggingAnExitMovesALevelAndDropsNone() {
        constexpr int count = 6;
        WorldLevels levels;
        for (int number = 0; number < count; ++number) {
            const QString next = number + 1 < count ? ",next=R" + QString::number(number + 1) : "";
            levels.push_back(room('R' + QString::number(number), {"@ "}, {"Exit:1,0,0,0,0,0" + next}));
        }
        World world(levels, 0);
        std::vector<int> order = world.playOrder();
        Random random(1);
        for (int step = 0; step < 300; ++step) {
            const int from = random.between(0, count - 1);
            const int moved = (from + random.between(1, count - 1)) % count;
            world = relinked(world, putAfter(firstExitOf(world[from]), world[moved], &world));
            std::erase(order, moved);
            order.insert(std::ranges::find(order, from) + 1, moved);
            QCOMPARE(world.playOrder(), order);
            QCOMPARE(world.distancesToEnd()[world.start()], count - 1);
        }
    }

    void aGeneratedLevelKeepsItsNewLinkAndGainsNoHandEdit() {
        const QTemporaryDir folder;
        QCOMPARE(runCli({"campaign", folder.path(), "--levels", "3"}).status, 0);
        const QString path = folder.filePath("Level1.txt");
        const WorldLevel first(path, loadLevel(path).value().level, Palette::builtIn());
        for (const QString& next : {folder.filePath("Level3.txt"), QString()}) {
            Level level = first.level;
            const LinkChange change = leadTo(firstExitOf(first), next).changes.front();
            VERIFY_OK(applyLinkChange(level, change));
            QVERIFY(isUntouchedOutput(level));
            const Level again = regenerate(level, requestOf(level), Palette::builtIn()).value().level;
            QCOMPARE(LevelLinks(again, Palette::builtIn(), path).exits.front().next, next);
            VERIFY_OK(applyLinkChange(level, change.reversed()));
            QVERIFY(level.objects == first.level.objects && isUntouchedOutput(level));
        }
    }

    void aLevelThatIsAddedCanBeFinished() {
        for (const Level& like :
             {levelFromRows({"#####", "#@ E#", "#####"}), levelFromRows({"@  E", "===="}, Plane::XY),
              loadLevel(sourcePath("resources/examples/Track.txt")).value().level}) {
            const WorldLevel last("/world/A.txt", like, Palette::builtIn());
            QCOMPARE(check(levelToFollow(firstExitOf(last)), Palette::builtIn()).verdict,
                     Verdict::Finishable);
        }
    }

    void levelsThatAreLaidOutCoverNoOther() {
        Random random(2);
        std::vector<MapPiece> pieces = {{{0, 0, 40, 30}, QPointF(7, -9)}};
        for (int number = 0; number < 80; ++number) {
            const QPointF corner(random.between(-20, 20), random.between(-20, 20));
            pieces.push_back(
                {Area::spanning(corner, corner + QPointF(random.between(1, 90), random.between(1, 50)))});
        }
        const std::vector<QPointF> places = layOutMap(pieces);
        QCOMPARE(places.front(), QPointF(7, -9));
        for (std::size_t one = 0; one < pieces.size(); ++one) {
            for (std::size_t other = 0; other < one; ++other) {
                QVERIFY(!shifted(pieces[one].area, places[one])
                             .touches(shifted(pieces[other].area, places[other])));
            }
        }
    }

    void roomsLieOnTheSidesOfTheirDoorways() {
        std::vector<MapPiece> pieces(5, {Area::spanning({0, 0}, {10, 10})});
        placeByDoorways(pieces, {{0, 1, {10, 2}, {0, 5}}, {2, 1, {5, 0}, {5, 10}}, {0, 3, {10, 8}, {0, 5}}});
        QCOMPARE(pieces[0].place, QPointF(0, 0));
        QCOMPARE(pieces[1].place, QPointF(14, -3));
        QCOMPARE(pieces[2].place, QPointF(14, 11));
        // The second room to the east goes beyond the first.
        QCOMPARE(pieces[3].place, QPointF(28, 3));
        QVERIFY(!pieces[4].place);
    }
};

const Suite<RelinkingTest> relinkingSuite(__FILE__);

} // namespace levelweft

#include "relinking_test.moc"
