#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/model/meshes/model.h"
#include "core/model/track/gaps.h"
#include "tests/support/rules_fixtures.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QtEndian>

namespace levelweft {
namespace {

/// A side view of a level on XZ: each string is a row along X, one cell above the next string. Every letter
/// but a space or `#` gets a floor, so `_` is a bare floor. See `levelFromRows` for the letters.
Level crossSection(const QStringList& storeys, double cellSize = 1) {
    Level level{.grid = {Plane::XZ, cellSize}};
    for (int storey = 0; storey < storeys.size(); ++storey) {
        const QString& row = storeys[storeys.size() - 1 - storey];
        for (int at = 0; at < row.size(); ++at) {
            const Vec3 position = level.grid.positionOf({at, 0}, storey * cellSize);
            if (row[at] != ' ' && row[at] != '#') {
                level.objects.append({Name("Floor"), position});
            }
            levelFromRows({row.mid(at, 1)}).objects.forEach([&](ObjectId, const Object& piece) {
                level.objects.append({piece.prefab, position});
            });
        }
    }
    return level;
}

Level tiledTrack(const QStringList& rows, int trackGap) {
    Level level = levelFromRows(rows);
    for (const Object& piece : level.objects.all()) {
        level.objects.append({Name("Path"), piece.position});
    }
    level.rules.trackGap = trackGap;
    return level;
}

/// A level on a heightmap of 33 x 33 samples, a unit apart, with the sea at 10.
class Landscape {
public:
    explicit Landscape(const std::function<double(int x, int z)>& heightAt) {
        QByteArray samples;
        for (int at = 0; at < 33 * 33; ++at) {
            const auto sample =
                qToLittleEndian(static_cast<quint16>(qRound(heightAt(at % 33, at / 33) * 655.35)));
            samples.append(reinterpret_cast<const char*>(&sample), 2);
        }
        written(folder_.filePath("land.raw"), samples);
        level = with({}, {"Terrain:0,0,0,0,0,0,size=32 100 32,samples=33,sea=10,heightmap=land.raw",
                          QString("Player:2,%1,2,0,0,0").arg(heightAt(2, 2)),
                          QString("Exit:30,%1,30,0,0,0").arg(heightAt(30, 30))});
    }

    QString path() const { return folder_.filePath("Land.txt"); }
    Report report() const { return check(level, Palette::builtIn(), {.path = path()}); }

    Level level;

private:
    QTemporaryDir folder_;
};

/// Some of a kit's models as prefabs, on its grid.
class Kit {
public:
    Kit(const QString& folder, double cellSize)
        : level{.grid = {Plane::XZ, cellSize}}, folder_(samplePath("games/kits/" + folder)) {}

    void add(const char* name, const QString& file, Role role) {
        Prefab prefab{.name = Name(name), .role = role};
        prefab.model = ModelFile(folder_ + '/' + file, folder_, {});
        palette.put(prefab);
    }
    /// The object as the brush would place it in `cell`.
    Object placed(const char* name, QPointF cell, double height = 0, float turn = 0) const {
        Object object{Name(name), level.grid.positionAt(cell * level.grid.cellSize, height), {0, turn, 0}};
        object.position = level.grid.positionAt(
            cell * level.grid.cellSize + gridFitOffsetOf(palette.describe(object.prefab), object, level.grid),
            height);
        return object;
    }
    QString fateWith(const Objects& more) const {
        Level fuller = level;
        fuller.objects.append(more);
        return fateOf(fuller, palette);
    }

    Level level;
    Palette palette = Palette::builtIn();

private:
    QString folder_;
};

} // namespace

class WalkingHeightsTest : public QObject {
    Q_OBJECT

private slots:
    void anUpperFloorIsReachedByItsStairsAndOnlySo() {
        const QString folder = sourcePath("tests/data/checker/storeys/");
        const Palette palette = loadPalette(folder + "palette.json").value();
        for (const Movement movement : {Movement::TopDown, Movement::Track}) {
            const auto sample = [&](const char* name) {
                Level level = loadLevel(folder + name).value().level;
                level.rules.movement = movement;
                return level;
            };
            QCOMPARE(checked(sample("no-stairs.txt"), palette).problems.at(0).message,
                     "there is no route from the spawn to the exit: nothing leads up to its storey");
            for (const char* name : {"stairs.txt", "wall-below.txt"}) {
                QCOMPARE(fateOf(sample(name), palette), "finishable");
                const Route route = *checked(sample(name), palette).route;
                QCOMPARE(std::ranges::count(route.trail.points, Vec3{4, 2, 2}), 1);
                QCOMPARE(route.storeyChanges.size(), 1U);
                QCOMPARE(route.storeyChanges[0].to, (Vec3{5, 3, 2}));
            }
        }
    }

    void stepsBridgesAndHolesAreJudgedOnAnyGrid_data() {
        QTest::addColumn<double>("cellSize");
        for (const double size : {0.5, 1.0, 2.1, 4.0, 10.0}) {
            QTest::addRow("%g", size) << size;
        }
    }

    void stepsBridgesAndHolesAreJudgedOnAnyGrid() {
        QFETCH(double, cellSize);
        const auto fate = [&](const QStringList& storeys) { return fateOf(crossSection(storeys, cellSize)); };
        QCOMPARE(fate({"    _E", "   _  ", "  _   ", "@_____"}), "finishable");
        QCOMPARE(fate({"    _E", "      ", "  _   ", "@_____"}), "no-route");
        QCOMPARE(fate({"@_    ", "  _   ", "   _  ", "_____E"}), "finishable");
        QCOMPARE(fate({"@_    ", "      ", "      ", "_____E"}), "no-route");
        // Over a wall, and under one.
        QCOMPARE(fate({"  ___  ", " _   _ ", "@__#__E"}), "finishable");
        QCOMPARE(fate({"  _#_  ", "       ", "       ", "@_____E"}), "finishable");
        QCOMPARE(fate({"  # ", "@__E"}), cellSize > 1.6 ? "finishable" : "no-route");
        QCOMPARE(fate({"@_ _E"}), "gap-too-wide");
        // A piece acts on its own storey only.
        QCOMPARE(fate({"  ^D ", "     ", "     ", "@___E"}), "finishable");
        QCOMPARE(fate({" k   ", "     ", "     ", "@__DE"}), "key-unreachable");
    }

    void aFloorNeedsHeadroomAndATallWallSpansStoreys() {
        const Level hall = crossSection({"@___E"});
        QCOMPARE(fateOf(with(hall, {"Floor:2,1.2,0,0,0,0"})), "no-route");
        QCOMPARE(fateOf(with(hall, {"Floor:2,2,0,0,0,0"})), "finishable");
        QCOMPARE(fateOf(with(hall, {"Wall:2,-3,0,0,0,0,scale=1 3 1"})), "finishable");
        QCOMPARE(fateOf(with(hall, {"Wall:2,-3,0,0,0,0,scale=1 5 1"})), "no-route");
        QCOMPARE(fateOf(with(hall, {"Wall:2,1.5,0,0,0,0,scale=1 3 1"})), "no-route");
    }

    void aTiltedFloorIsARamp() {
        const Level cliff = crossSection({"        _E", "", "", "@_________"});
        QCOMPARE(fateOf(with(cliff, {"Floor:5,1.5,0,0,0,27,scale=6 1 1"})), "finishable");
        QCOMPARE(fateOf(with(cliff, {"Floor:5,1.5,0,0,0,-27,scale=6 1 1"})), "no-route");
    }

    void aPieceWithNoFloorIsNoHoleUnlessItHovers() {
        QCOMPARE(fateOf(with(levelFromRows({"@.$kD.E"}), {"Floor:0,0,0,0,0,0"})), "finishable");
        QCOMPARE(fateOf(with(levelFromRows({".. .."}),
                             {"Player:0,1,0,0,0,0", "Coin:2,1,0,0,0,0", "Exit:4,1,0,0,0,0"})),
                 "gap-too-wide");
        QCOMPARE(fateOf(levelFromRows({"@ . E"})), "finishable");
        QCOMPARE(codesOf(checked(levelFromRows({"@ . E"}))), {"spawn-off-floor"});
        Level beside = levelFromRows({"@.  .E"});
        const Problem offFloor = checked(beside).problems.at(0);
        QCOMPARE(offFloor.severity, Severity::Warning);
        offFloor.fix.value().apply(beside);
        QCOMPARE(fateOf(beside), "gap-too-wide");
        QCOMPARE(fateOf(with(levelFromRows({" # ", "   ", "  E"}), {"Player:0,1,2,0,0,0"})), "finishable");
    }

    void sceneryNeverChangesTheRules() {
        Level level = loadLevel(sourcePath("tests/data/checker/track-with-house.txt")).value().level;
        QCOMPARE(fateOf(level), "gap-too-wide");
        const QString house = "BuildingHouse:2,0,4,0,0,0";
        QCOMPARE(fateOf(with(tiledTrack({"@. .E"}, 1), {house})), "finishable");
        QCOMPARE(fateOf(with(tiledTrack({"@. .E"}, 0), {house})), "gap-too-wide");
    }

    void aGapIsJumpedOnlyWhereItWasMade() {
        Level level = tiledTrack({"E.. ..", "     .", "@....."}, 0);
        QCOMPARE(fateOf(level), "gap-too-wide");
        setTileGaps(level, {{{4, 2}, 0, 3}});
        QCOMPARE(checked(level).route->length, 12);
        QCOMPARE(fateOf(level), "finishable");
        // The level's setting allows it between loose ends that face each other, and not from lane to lane.
        QCOMPARE(checked(tiledTrack({"E.. ..", "     .", "@....."}, 1)).route->length, 12);
        QCOMPARE(fateOf(tiledTrack({"E...D.", "     .", "@....."}, 1)), "door-without-key");
        QCOMPARE(fateOf(tiledTrack({"... ...", "@.. ..E", "... ..."}, 1)), "finishable");
    }

    void aTrackPieceConnectsOnlyAtItsEnds() {
        const Level bend = with({}, {"PathStraight:0,0,0,0,0,0", "PathStraight:1,0,1,0,90,0",
                                     "Player:0,1,0,0,0,0", "Exit:1,1,1,0,0,0"});
        QCOMPARE(fateOf(with(bend, {"PathCorner:0,0,1,0,0,0"})), "finishable");
        QCOMPARE(fateOf(with(bend, {"PathCorner:0,0,1,0,90,0"})), "no-route");
    }

    void steepSlopesBlock() {
        Landscape gorge([](int x, int) { return x == 16 ? 20 : 23.3; });
        QVERIFY(gorge.report().problems.at(0).message.endsWith("slopes of more than 45 degrees"));
        const auto walker =
            Simulation::begin(gorge.level, Palette::builtIn(), {.path = gorge.path()}).value();
        for (int tick = 0; tick < 300; ++tick) {
            walker->step({fullSpeed});
        }
        QVERIFY(walker->position().x > 15 && walker->position().x < 15.5 && walker->deaths() == 0);
        gorge.level.rules.maxSlope = 75;
        QCOMPARE(gorge.report().verdict, Verdict::Finishable);
        gorge.level.rules.maxSlope = 45;
        gorge.level = with(gorge.level, {"Floor:16,23.3,9,0,0,0"});
        QCOMPARE(gorge.report().verdict, Verdict::Finishable);

        QCOMPARE(Landscape([](int x, int) { return 20 + x; }).report().verdict, Verdict::Finishable);
        // Each axis alone is gentle enough here.
        QCOMPARE(
            Landscape([](int x, int z) { return 20 + 0.85 * std::clamp(x + z, 20, 40); }).report().verdict,
            Verdict::Unfinishable);
    }

    void deepWaterBlocks() {
        const auto river = [](double depth) {
            return Landscape([=](int x, int) { return std::min(10 - depth + std::abs(x - 16) / 2.0, 12.0); })
                .report();
        };
        QCOMPARE(river(0.8).verdict, Verdict::Finishable);
        QCOMPARE(river(3).verdict, Verdict::Unfinishable);
        const Report lake = Landscape([](int x, int) { return 14 - x / 3.0; }).report();
        QCOMPARE(lake.problems.at(0).message,
                 "there is no route from the spawn to the exit: the exit is in deep water");
    }

    void aTerrainThatCannotBeReadProvesNothing() {
        const Landscape flat([](int, int) { return 20; });
        QVERIFY(QFile::remove(QFileInfo(flat.path()).dir().filePath("land.raw")));
        QCOMPARE(flat.report().verdict, Verdict::Undecided);
    }

    void aKitsStairsLeadWhereTheirStepsDo() {
        if (samplePath({}).isEmpty()) {
            QSKIP("LEVELWEFT_SAMPLES is not set");
        }
        Kit kit("dungeon", 4);
        kit.add("Tile", "floor_tile_large.gltf.glb", Role::Floor);
        kit.add("Stairs", "stairs.gltf.glb", Role::Floor);
        kit.add("Panel", "wall.gltf.glb", Role::Solid);
        for (int at = 0; at < 5; ++at) {
            kit.level.objects.append(kit.placed("Tile", QPointF(0, at)));
        }
        kit.level.objects.append({kit.placed("Tile", {0, 3}, 4), kit.placed("Tile", {0, 4}, 4),
                                  kit.placed("Player", {}), kit.placed("Exit", {0, 4}, 4)});
        QCOMPARE(kit.fateWith({}), "no-route");
        QStringList fates;
        for (const float turn : {0.0F, 90.0F, 180.0F, 270.0F}) {
            fates += kit.fateWith({kit.placed("Stairs", {0, 2}, 0, turn)});
        }
        QCOMPARE(fates, (QStringList{"finishable", "no-route", "no-route", "no-route"}));
        const Object stairs = kit.placed("Stairs", {0, 2});
        const auto panelAt = [](float height, float z) { return Object{Name("Panel"), {0, height, z}}; };
        QCOMPARE(kit.fateWith({stairs, panelAt(0, 10), panelAt(0, 14), panelAt(4, 6)}), "finishable");
        QCOMPARE(kit.fateWith({stairs, panelAt(4, 14)}), "no-route");
        QCOMPARE(kit.fateWith({stairs, panelAt(0, 2)}), "no-route");
    }

    void aKitsWallsAndCornersCloseARoom() {
        if (samplePath({}).isEmpty()) {
            QSKIP("LEVELWEFT_SAMPLES is not set");
        }
        Kit kit("dungeon", 4);
        kit.add("Tile", "floor_tile_large.gltf.glb", Role::Floor);
        kit.add("Panel", "wall.gltf.glb", Role::Solid);
        kit.add("Corner", "wall_corner.gltf.glb", Role::Solid);
        for (int at = 0; at < 16; ++at) {
            kit.level.objects.append(kit.placed("Tile", QPoint(at % 4 - 1, at / 4 - 1)));
        }
        // The kit's walls are centered on the corners of its tiles.
        kit.level = with(kit.level, {"Player:0,0,0,0,0,0", "Exit:8,0,8,0,0,0", "Corner:-2,0,-2,0,180,0",
                                     "Corner:-2,0,6,0,270,0", "Corner:6,0,6,0,0,0", "Corner:6,0,-2,0,90,0",
                                     "Panel:2,0,-2,0,0,0", "Panel:2,0,6,0,0,0", "Panel:-2,0,2,0,90,0"});
        QCOMPARE(kit.fateWith({}), "finishable");
        QCOMPARE(kit.fateWith({objectFrom("Panel:6,0,2,0,90,0")}), "no-route");
    }

    void aRacingKitIsDrivenOnItsRoadAndNotItsArch() {
        if (samplePath({}).isEmpty()) {
            QSKIP("LEVELWEFT_SAMPLES is not set");
        }
        Kit kit("racing", 10);
        kit.add("Straight", "track-straight.glb", Role::Floor);
        kit.add("Finish", "track-finish.glb", Role::Floor);
        kit.level = with(kit.level, {"Straight:0,0,0,0,0,0", "Straight:0,0,20,0,0,0", "Player:0,1,0,0,0,0",
                                     "Exit:0,1,20,0,0,0"});
        QCOMPARE(kit.fateWith({}), "gap-too-wide");
        kit.level = with(kit.level, {"Finish:0,0,10,0,0,0"});
        QCOMPARE(kit.fateWith({}), "finishable");
        QVERIFY(checked(kit.level, kit.palette).route->trail.points.at(1).y < 1);
    }
};

const Suite<WalkingHeightsTest> walkingHeightsSuite(__FILE__);

} // namespace levelweft

#include "walking_heights_test.moc"
