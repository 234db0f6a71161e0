#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/model/ground/ground.h"
#include "core/model/meshes/model.h"
#include "core/project/examples.h"
#include "tests/support/engine_levels.h"
#include "tests/support/godot_game.h"
#include "tests/support/suite.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace levelweft {
namespace {

/// Saves a prefab that is an Area2D of one cell, at 16 pixels a unit. `script` runs when a body enters it.
void saveAreaPrefab(const GodotGame& game, const QString& name, const QByteArray& script) {
    game.savePrefab(name, "Area2D", {},
                    "func _ready() -> void:\n"
                    "\tvar holder: CollisionShape2D = CollisionShape2D.new()\n"
                    "\tholder.shape = CircleShape2D.new()\n"
                    "\tholder.shape.radius = 8\n"
                    "\tadd_child(holder)\n"
                    "\tconnect(\"body_entered\", self, \"_touch\")\n"
                    "func _touch(_body: Node) -> void:\n\t" +
                        script + '\n');
}

/// How high the bottom of a dropped ball has come to rest, in world units; NaN if it has not.
double restingHeight(const QString& line) {
    const QStringList words = line.split(' ');
    if (words.first() != "rests") {
        return qQNaN();
    }
    return words.size() == 3 ? -(words[2].toDouble() + 4) / 16 : words[2].toDouble() - 0.25;
}

/// Plays levels in Godot 3, with its physics.
class GodotPlayTest : public QObject {
    Q_OBJECT

    const QStringList start2d_ = {"flat", "setting=first_level \"\"", "start"};
    const QStringList start3d_ = {"setting=first_level \"\"", "start"};

    /// Loads a level and drops a ball at each place. Each must come to rest at its height.
    static void verifyRests(const GodotGame& game, QStringList steps,
                            const QList<std::pair<QString, double>>& drops) {
        for (const auto& [place, height] : drops) {
            steps << "drop=" + place << "rest";
        }
        const QStringList lines = game.lines(steps);
        for (qsizetype at = lines.size() - drops.size(); const auto& [place, height] : drops) {
            QVERIFY2(std::abs(restingHeight(lines.value(at++)) - height) < 0.08,
                     qPrintable(QString("%1 at %2: %3").arg(place).arg(height).arg(lines.join("; "))));
        }
    }

private slots:
    void initTestCase() {
        if (!GodotGame::canPlay()) {
            QSKIP("Godot 3 is not installed");
        }
    }

    void aBodyComesToRestOnEachExample_data() {
        QTest::addColumn<QString>("example");
        for (const QString& example : exampleLevels()) {
            QTest::newRow(qPrintable(example)) << example;
        }
    }

    void aBodyComesToRestOnEachExample() {
        QFETCH(QString, example);
        const GodotGame game;
        VERIFY_OK(copyExamples(game.path("examples")));
        const QFileInfo file(game.path("examples/" + example));
        QVERIFY(QDir(game.path("levels")).removeRecursively() &&
                QDir().rename(file.path(), game.path("levels")));
        VERIFY_OK(game.install());
        const QString path = game.path("levels/" + file.fileName());
        const Level level = loadLevel(path).value().level;
        PrefabTable prefabs(paletteFor(path).value());
        const Vec3 spawn = std::ranges::max(level.objects.all(), {}, [&](const Object& object) {
                               return prefabs[object.prefab].role == Role::Spawn;
                           }).position;
        const bool isSideOn = level.grid.plane == Plane::XY;
        QList<QStringList> plays = {
            start3d_ +
            QStringList{
                "load=" + file.fileName(),
                QString("drop=%1 %2 %3").arg(spawn.x).arg(spawn.y + (isSideOn ? 0 : 0.6)).arg(-spawn.z)}};
        if (isSideOn) {
            plays += start2d_ + QStringList{"setting=pixels_per_unit 16", "load=" + file.fileName(),
                                            QString("drop=%1 %2").arg(spawn.x * 16).arg(-spawn.y * 16)};
        }
        for (const QStringList& steps : plays) {
            const QStringList lines = game.lines(steps + QStringList("rest"));
            const double fall = spawn.y - restingHeight(lines.last());
            QVERIFY2(fall > -0.1 && fall < 1.1, qPrintable(lines.join("; ")));
        }
    }

    void tilesCollideByTheirShapesFlipsAndRoles() {
        const GodotGame game;
        saveLevelOfCollidingTiles(game.path("levels"));
        VERIFY_OK(game.install());
        QList<std::pair<QString, double>> drops;
        for (const auto& [x, top] : topsOfCollidingTiles()) {
            drops.emplace_back(QString("%1 -64").arg(x * 16), top);
        }
        verifyRests(game, start2d_ + QStringList("load=A"), drops);
        const QString tiles = "say=game.nodes_of(\"TileMap\")[0].tile_set.";
        QCOMPARE(
            game.lines(start2d_ + QStringList{"load=A", "say=game.count_cells()", tiles + "tile_get_name(4)",
                                              tiles + "tile_get_texture(4).get_frame_delay(1)",
                                              tiles + "tile_get_shape_one_way(3, 0)"})
                .mid(2),
            QStringList({"21", "T_4", "0.1", "True"}));
    }

    void scenesLieAtTheSetPixelsPerUnit() {
        const GodotGame game;
        game.savePrefab("Sign", "Node2D");
        game.saved("levels/A.txt", "T\nSign:2,3,0,0,0,90,id=a,scale=2 1 1\nSign:0,0,0,0,0,0\n");
        const QString sign = "say=loader.find_object(\"a\").";
        QCOMPARE(game.lines(start2d_ + QStringList{"setting=pixels_per_unit 50", "load=A", sign + "position",
                                                   "say=round(" + sign.mid(4) + "rotation_degrees)",
                                                   sign + "scale"})
                     .mid(2),
                 QStringList({"(100, -150)", "-90", "(2, 1)"}));
    }

    void dressedPrefabsCollideUnseen() {
        const GodotGame game;
        game.saved("levels/palette.json", R"({"prefabs": []})");
        QImage sheet(64, 64, QImage::Format_ARGB32);
        sheet.fill(Qt::red);
        sheet.save(game.path("levels/Rock.png"));
        const QString path = game.saved("levels/A.txt", "T\nGround:0,0,0,0,0,0\nGround:1,0,0,0,0,0\n");
        const QStringList addRules = {"tileset", "Rock.png", "--tile-size", "16",
                                      "--auto",  "Ground",   "--layout",    "sides-4x4"};
        QCOMPARE(
            runProgram("env", QStringList{"-C", game.path("levels"), programPath("levelweft-cli")} + addRules)
                .status,
            0);
        QCOMPARE(runCli({"dress", path}).status, 0);
        VERIFY_OK(game.install());
        const QStringList steps = start2d_ + QStringList{"setting=stand_ins false", "load=A"};
        verifyRests(game, steps, {{"16 -40", 0.5}});
        QCOMPARE(
            game.lines(steps + QStringList{"say=game.count_cells()", "say=game.count_cells(true)", "missing"})
                .mid(2),
            QStringList({"4", "2", "missing []"}));
    }

    void modelsAreStoodOnAtTheirTrueSize() {
        const QString kit = samplePath("games/kits");
        if (kit.isEmpty()) {
            QSKIP("LEVELWEFT_SAMPLES is not set");
        }
        const GodotGame game;
        game.saved(
            "levels/palette.json",
            QString(
                R"({"prefabs": [{"name": "Slab", "role": "floor", "model": "%1/dungeon/floor_tile_large.gltf.glb"},)"
                R"({"name": "Pillar", "role": "solid", "model": "%1/dungeon/pillar.gltf.glb"},)"
                R"({"name": "Road", "role": "floor", "model": "%1/racing/track-straight.glb"}]})")
                .arg(kit)
                .toUtf8());
        const QString path = game.saved(
            "levels/A.txt", "T\nSlab:0,2,4,0,0,0\nPillar:8,0,0,0,90,0,scale=-1 0.5 1\nRoad:30,1,0,0,0,0\n");
        QCOMPARE(game.install().value(), QStringList());
        const Prefab pillar = paletteFor(path).value().describe(Name("Pillar"));
        verifyRests(
            game, start3d_ + QStringList("load=A"),
            {{"1 2.6 -5", 2.05}, {"8 2.6 0", modelOf(pillar)->bounds.max().y() / 2}, {"30 1.6 3", 1}});
    }

    void terrainCollidesWhereLevelweftHasIt() {
        const GodotGame game;
        const QString path = game.path("levels/A.txt");
        QCOMPARE(runCli({"terrain", path, "--size", "65", "--seed", "3", "--preset", "meadows"}).status, 0);
        VERIFY_OK(game.install());
        const auto ground = groundOf(loadLevel(path).value().level, path);
        QStringList steps = start3d_ + QStringList{"setting=stand_ins false", "load=A", "wait=2"};
        const QList<QPoint> places = {{5, 9}, {50, 12}, {20, 60}};
        for (const QPoint place : places) {
            steps += QString("say=game.height_under(%1, %2)").arg(place.x()).arg(-place.y());
        }
        const QStringList lines = game.lines(steps).mid(2);
        for (qsizetype at = 0; const QPoint place : places) {
            QVERIFY2(std::abs(lines.value(at++).toDouble() - ground->heightAt(place.x(), place.y())) < 0.05,
                     qPrintable(lines.join(' ')));
        }
    }

    void terrainAndPlantsKeepRoundThePlayer() {
        const GodotGame game;
        game.saved("levels/h.raw", QByteArray(qsizetype{33} * 33 * 2, 1));
        QImage density(32, 32, QImage::Format_Grayscale8);
        density.fill(0);
        density.setPixelColor(5, 31 - 2, Qt::white);
        density.save(game.path("levels/d.png"));
        QByteArray text = "T\n";
        for (int tile = 0; tile < 10; ++tile) {
            text += QString("Terrain:%1,0,0,0,0,0,size=500 9 "
                            "500,heightmap=h.raw,water=h.raw,detail.GrassTall=d.png\n")
                        .arg(tile * 500)
                        .toUtf8();
        }
        game.saved("levels/A.txt", text);
        VERIFY_OK(game.install());
        const QString tiles = "say=game.nodes_of(\"StaticBody\").size()";
        const QString plants = "game.nodes_of(\"MultiMeshInstance\")";
        QCOMPARE(game.lines(start3d_ + QStringList{"load=A", tiles, "say=" + plants + ".size()",
                                                   "walk=2200 5 -400", tiles, "say=" + plants + ".size()",
                                                   "walk=2100 5 0",
                                                   "say=" + plants + "[0].global_transform.origin"})
                     .mid(2),
                 QStringList({"2", "1", "3", "0", "(2000, 0, 0)"}));
    }

    void anExportedGameHasItsArtAndItsTerrain() {
        const GodotGame game;
        QCOMPARE(
            runCli({"terrain", game.path("levels/Level1.txt"), "--size", "33", "--preset", "meadows"}).status,
            0);
        VERIFY_OK(game.install());
        const ProgramRun run =
            game.playExported({"start", "say=game.nodes_of(\"MultiMeshInstance\").size() > 0"});
        QCOMPARE(gameLines(run.output), QStringList({"loaded Level1", "True"}));
        QVERIFY2(!run.errors.contains("cannot be read"), qPrintable(run.errors));
    }

    void layersFollowTheCameraByTheirParallax() {
        const GodotGame game;
        game.saved("levels/palette.json",
                   R"({"prefabs": [], "layers": [{"name": "Far", "parallax": [0.25, 1]}]})");
        game.saved("levels/A.txt", "T\nWall:0,0,0,0,0,0,layer=Far\n");
        VERIFY_OK(game.install());
        const QString far = "say=loader.get_child(0).get_node(\"Far\").position.x";
        const QStringList lines =
            game.lines(start2d_ + QStringList{"load=A", "wait=2", far, "setting=position Vector2(-100, 0)",
                                              "wait=2", far});
        QCOMPARE(lines.value(3).toDouble() - lines.value(2).toDouble(), 75);
    }

    void scriptsGetTypedValuesAndReferences() {
        const GodotGame game;
        saveLevelOfTypedValues(game.path("levels"));
        game.savePrefab("Guard", "Node2D", {},
                        "func _ready() -> void:\n"
                        "\tvar values: Dictionary = get_meta(\"level_values\")\n"
                        "\tprint([values.hp / 2, values.speed, not values.asleep, values.tint.to_html()])\n"
                        "\tprint([values.post, values.voice, values.loot, values.other])\n"
                        "\tprint(values.friends[0].position, values.friends[1])\n");
        VERIFY_OK(game.install());
        QCOMPARE(game.lines(start2d_ + QStringList("load=A")).mid(0, 3),
                 QStringList({"[2, 2.5, True, 40ff8000]", "[(16, -32), res://levels/a.ogg, [a|b, c], 7]",
                              "(48, -0)Null"}));
    }

    void keysAreCarriedThroughDoorways() {
        const GodotGame game;
        saveHallAndVault(game.path("levels"));
        VERIFY_OK(game.install());
        const auto count = [](const QString& role) {
            return "say=game.get_nodes_in_group(\"level_" + role + "\").size()";
        };
        const QString spawn = "say=game.get_nodes_in_group(\"level_spawn\")[0].position";
        QCOMPARE(game.lines(start2d_ +
                            QStringList{"load=Hall",    "walk=32 0",
                                        "walk=64 0",    "walk=96 0",
                                        "walk=128 0",   "wait=20",
                                        spawn,          "say=game._player.position",
                                        "walk=32 0",    "walk=64 0",
                                        "walk=96 0",    "walk=128 0",
                                        count("door"),  "say=loader.can_open(loader.find_object(\"blue\"))",
                                        "walk=320 -16", "wait=20",
                                        count("key"),   "load=Vault",
                                        count("door"),  "say=loader.start_over()",
                                        "load=Vault",   count("door")})
                     .filter(QRegularExpression("^(?!True|Null)")),
                 QStringList({"loaded Hall", "loaded Vault", "(320, -16)", "(320, -16)", "2", "False",
                              "loaded Hall", "0", "loaded Vault", "2", "loaded Vault", "4"}));
    }

    void aSwitchOpensAllOfItsGateAndNoOther() {
        const GodotGame game;
        saveTallGates(game.path("levels"));
        VERIFY_OK(game.install());
        const QString gates = "say=game.get_nodes_in_group(\"level_gate\").size()";
        QCOMPARE(game.lines(start2d_ + QStringList{"load=Gates", gates, "walk=32 0", "wait=5", gates})
                     .filter(QRegularExpression("^\\d")),
                 QStringList({"4", "1"}));
    }

    void loadNextIsSafeFromBodyEntered() {
        const GodotGame game;
        saveAreaPrefab(game, "Goal", "print(get_meta(\"level_loader\").load_next())");
        game.saved("levels/A.txt", "T\nGoal:2,0,0,0,0,0,next=B\nGoal:2,0,0,0,0,0\n");
        game.saved("levels/B.txt", "T\nGoal:9,0,0,0,0,0,next=A\nWall:0,5,0,0,0,0\n");
        VERIFY_OK(game.install());
        const ProgramRun run = game.play(start2d_ + QStringList{"load=A", "walk=32 0"});
        QCOMPARE(gameLines(run.output).mid(2), QStringList({"True", "True", "loaded B"}));
        QVERIFY2(!run.errors.contains("flushing") && !run.errors.contains("locked"), qPrintable(run.errors));
    }

    void aLoadThatBuildsNothingFails() {
        const GodotGame game;
        game.saved("levels/A.txt", "T\nWall:0,0,0,0,0,0\n");
        game.saved("levels/B.txt", "T\nGhost:0,0,0,0,0,0,id=a\n");
        VERIFY_OK(game.install());
        for (const QStringList& start : {start2d_, start3d_}) {
            const ProgramRun run =
                game.play(start + QStringList{"load=A", "load=B", "missing", "say=loader.level_name",
                                              "setting=stand_ins false", "load=A"});
            QCOMPARE(gameLines(run.output).mid(2), QStringList({"False", "missing [Ghost]", "A", "False"}));
            QVERIFY(run.errors.contains("nothing in res://levels/B.txt could be built"));
        }
    }

    void theGameMayUseAnyClassNameButLevelweftsOwn() {
        const GodotGame game;
        QJsonArray classes;
        for (const QByteArray name : {"LevelObject", "LevelParser", "Level", "Terrain", "Catalog"}) {
            game.saved(name + ".gd", "class_name " + name + '\n');
            const QString script = "res://" + name + ".gd";
            classes += QJsonObject{
                {"base", "Reference"}, {"class", QString(name)}, {"language", "GDScript"}, {"path", script}};
        }
        game.saved("project.godot",
                   "config_version=4\n_global_script_classes=" + QJsonDocument(classes).toJson());
        game.savePrefab("Wall", "Spatial");
        game.saved("levels/Level1.txt", "T\nWall:0,0,0,0,0,0\n");
        QCOMPARE(game.lines({"start"}), QStringList("loaded Level1"));
    }

    void importedBlendAndFbxFilesAreFound() {
        const GodotGame game;
        game.savePrefab("Imported", "Spatial");
        for (const QString name : {"Rock.blend", "Tree.fbx"}) {
            game.saved("prefabs/" + name, {});
            game.saved("prefabs/" + name + ".import", "[remap]\nimporter=\"scene\"\ntype=\"PackedScene\"\n"
                                                      "path=\"res://prefabs/Imported.tscn\"\n");
        }
        game.saved("levels/Level1.txt", "T\nRock:0,0,0,0,0,0\nTree:1,0,0,0,0,0\n");
        QCOMPARE(game.lines({"start", "missing"}), QStringList({"loaded Level1", "missing []"}));
    }
};

const Suite<GodotPlayTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "godot_play_test.moc"
