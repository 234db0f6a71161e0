#include "core/format/level_file.h"
#include "core/generate/edits/ownership.h"
#include "core/project/campaign.h"
#include "core/project/examples.h"
#include "core/project/level_folder.h"
#include "core/project/recovery.h"
#include "core/project/world/linked_levels.h"
#include "core/rules/play/simulation.h"
#include "core/rules/world/world_proof.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace levelweft {
namespace {

QStringList namesIn(const QString& folder) {
    return levelsIn(folder).replaceInStrings(folder + '/', "");
}

} // namespace

class LevelFolderTest : public QObject {
    Q_OBJECT

private slots:
    void aCampaignRisesAndLinksAndIsNeverOverwrittenUnasked() {
        const QTemporaryDir folder;
        const auto plan = planCampaign(Values().set("levels", 11));
        VERIFY_OK(plan);
        QVERIFY(plan->at(0).difficulty * 2 < plan->at(5).difficulty &&
                plan->at(5).difficulty * 1.5 < plan->at(10).difficulty);
        VERIFY_OK(writeCampaign(*plan, folder.path(), false));
        QCOMPARE(namesIn(folder.path()).mid(8), (QStringList{"Level9.txt", "Level10.txt", "Level11.txt"}));
        QVERIFY(bytesOf(folder.filePath("Level10.txt")).contains(",next=Level11\n"));
        QVERIFY(!bytesOf(folder.filePath("Level11.txt")).contains("next="));
        written(folder.filePath("Level3.txt"), "Mine\n");
        VERIFY_REFUSED(writeCampaign(*plan, folder.path(), false), "nothing was written");
        QCOMPARE(bytesOf(folder.filePath("Level3.txt")), "Mine\n");
    }

    void theRecipeFileAndTheLinksFollowARename() {
        const QTemporaryDir folder;
        VERIFY_OK(writeCampaign(*planCampaign(Values().set("levels", 3)), folder.path(), false));
        QCOMPARE(renameLevel(folder.filePath("Level2.txt"), folder.filePath("The Cave.txt")).value(),
                 QStringList());
        QCOMPARE(loadLevel(folder.filePath("The Cave.txt"))->level.recipes.size(), 1U);
        QVERIFY(bytesOf(folder.filePath("The Cave.txt")).startsWith("The Cave\n"));
        const Level first = loadLevel(folder.filePath("Level1.txt"))->level;
        QVERIFY(sortedRecords(first).filter("Exit").first().endsWith("next=The Cave"));
        QVERIFY(ownershipOf(first, Palette::builtIn()).pinned.empty());
        VERIFY_REFUSED(renameLevel(folder.filePath("Level1.txt"), folder.filePath("Level3.txt")),
                       "exists already");
        QCOMPARE(duplicateLevel(folder.filePath("Level3.txt")).value(), folder.filePath("Level4.txt"));
        QCOMPARE(bytesOf(folder.filePath("Level4.weft")), bytesOf(folder.filePath("Level3.weft")));
        QVERIFY(!problemWithLevelName(folder.path(), "../up").isEmpty());
    }

    void aRunningEditorsRecoveryDataIsNotClaimed() {
        const QTemporaryDir root;
        auto running = RecoveryFolder::create(root.path());
        Level level = levelFromRows({"#@"}, Plane::XY);
        level.rules.jumpHeight = 7;
        VERIFY_OK(writeRecoveryEntry(running->entryPath(1), {"Untitled", {}, {}, level}));
        QVERIFY(RecoveryFolder::claimAbandoned(root.path()).empty());
        running.reset();
        const auto claimed = RecoveryFolder::claimAbandoned(root.path());
        QCOMPARE(claimed.size(), 1);
        QVERIFY(RecoveryFolder::claimAbandoned(root.path()).empty());
        const Level recovered = *readRecoveryEntry(claimed[0]->entries().first())->level;
        QCOMPARE(recovered.objects.all(), level.objects.all());
        QVERIFY(recovered.rules == level.rules && recovered.grid == level.grid && recovered.title.isEmpty());
    }

    void aNameMayChangeItsCaseButNotClashOrBeReserved() {
        const QTemporaryDir folder;
        const QString hall = written(folder.filePath("hall.txt"), "T\n");
        written(folder.filePath("Cave.txt"), "T\n");
        QVERIFY(problemWithLevelName(folder.path(), "Hall", hall).isEmpty());
        for (const char* name : {"hall", "cave", "Aux"}) {
            QVERIFY2(!problemWithLevelName(folder.path(), name, hall).isEmpty(), name);
        }
        QVERIFY(!problemWithLevelName(folder.path(), "Hall").isEmpty());
        VERIFY_REFUSED(renameLevel(hall, folder.filePath("CAVE.txt")), "exists already");
        VERIFY_OK(renameLevel(hall, folder.filePath("Hall.txt")));
        QCOMPARE(levelsIn(folder.path()),
                 (QStringList{folder.filePath("Cave.txt"), folder.filePath("Hall.txt")}));
    }

    void everyExampleIsSoundAndCanBePlayed() {
        const QTemporaryDir folder;
        VERIFY_OK(copyExamples(folder.path()));
        QCOMPARE(exampleLevels(),
                 (QStringList{"Campaign/Level1.txt", "Castle/Courtyard.txt", "Dungeon.txt", "Landscape.txt",
                              "Meadow/Meadow.txt", "Platformer.txt", "Town.txt", "Track.txt"}));
        const auto read = [](const QString& path) {
            return std::make_shared<const WorldLevel>(path, loadLevel(path)->level, Palette::builtIn());
        };
        const std::vector<ProvedWorld> worlds =
            proveWorldsAmong(linkedLevels(levelsIn(folder.path(), true), mayHaveLinks, read),
                             [](const WorldLevel&) { return false; });
        for (const QString& path : levelsIn(folder.path(), true)) {
            const std::optional<WorldMember> member = memberAt(worlds, path);
            const std::optional<WorldContext> worldContext =
                member ? std::optional(member->worldContext()) : std::nullopt;
            const Level level = loadLevel(path)->level;
            VERIFY_OK(classicLoad(bytesOf(path)));
            VERIFY_OK(Simulation::begin(level, Palette::builtIn(),
                                        {.arrival = worldContext.value_or(WorldContext()).firstArrival}));
            QVERIFY2(ownershipOf(level, Palette::builtIn()).reproduced, qPrintable(path));
            const Report report = checkInWorld(level, Palette::builtIn(), {.path = path}, worldContext);
            QVERIFY2(report.problems.empty() || report.problems[0].severity == Severity::Notice,
                     qPrintable(path));
        }
    }
};

const Suite<LevelFolderTest> levelFolderSuite(__FILE__);

} // namespace levelweft

#include "level_folder_test.moc"
