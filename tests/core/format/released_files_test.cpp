#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/generate/edits/ownership.h"
#include "core/model/ground/ground.h"
#include "core/model/palette/palette_json.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QTemporaryDir>

namespace levelweft {

/// tests/data/released has a folder for each release, with files as that release saved them. They must never
/// be regenerated.
class ReleasedFilesTest : public QObject {
    Q_OBJECT

    /// A copy of the level's whole folder.
    QString copyOf(const QString& level) {
        folder_ = std::make_unique<QTemporaryDir>();
        const QDir source = QFileInfo(level).dir();
        for (QDirIterator files(source.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            const QString copy = folder_->filePath(source.relativeFilePath(files.next()));
            QDir().mkpath(QFileInfo(copy).path());
            written(copy, bytesOf(files.filePath()));
        }
        return folder_->filePath(QFileInfo(level).fileName());
    }

    std::unique_ptr<QTemporaryDir> folder_;

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("original");
        int count = 0;
        for (QDirIterator levels(sourcePath("tests/data/released"), {"*.txt"}, QDir::Files,
                                 QDirIterator::Subdirectories);
             levels.hasNext(); ++count) {
            const QString path = levels.next();
            QTest::newRow(qPrintable(path.section('/', -2))) << path;
        }
        QVERIFY(count >= 8);
    }

    void opensWholeAndSavesToTheSameBytes() {
        QFETCH_GLOBAL(const QString, original);
        const QString path = copyOf(original);
        const Level level = loadLevel(path)->level;
        QCOMPARE(static_cast<qsizetype>(level.objects.count()), classicLoad(bytesOf(path))->size());
        QCOMPARE(level.recipes.size(), 1U);
        QVERIFY(!groundProblem(level, path));
        VERIFY_OK(saveLevel(level, folder_->filePath("Copy.txt")));
        QCOMPARE(bytesOf(folder_->filePath("Copy.txt")), bytesOf(original));
        QCOMPARE(bytesOf(folder_->filePath("Copy.weft")), bytesOf(original.chopped(3) + "weft"));
    }

    void regeneratesWithItsHandEditsToldApart() {
        QFETCH_GLOBAL(const QString, original);
        const QString path = copyOf(original);
        const Level level = loadLevel(path)->level;
        const Palette palette = paletteFor(path).value();
        const Ownership ownership = ownershipOf(level, palette);
        QVERIFY(ownership.reproduced);
        QVERIFY(ownership.handmade.size() <= 6);
        const Level again = regenerate(level, requestOf(level), palette)->level;
        // Where there is a .regenerated file, it holds the release's own result. Levels with thin walls have
        // none, since the release pinned more cells there.
        if (const QString released = original.chopped(3) + "regenerated"; QFileInfo::exists(released)) {
            QCOMPARE(levelText(again), bytesOf(released));
        }
        QCOMPARE(ownershipOf(again, palette).pinned, ownership.pinned);

        RecipeRequest request = requestOf(level);
        request.values.set("seed", 4321);
        const Level reseeded = regenerate(level, request, palette)->level;
        for (const ObjectId id : ownership.handmade) {
            const Object& was = level.objects[id];
            const Object& is = reseeded.objects[id];
            QVERIFY(is.prefab == was.prefab && is.fields == was.fields && is.position.x == was.position.x);
        }
    }

    void itsPaletteIsWrittenBackWithTheSameMeaning() {
        QFETCH_GLOBAL(const QString, original);
        const QString folder = QFileInfo(original).path();
        const Palette palette = paletteFor(original).value();
        QCOMPARE(palette.describe(Name("Crate")).layer, "Props");
        QVERIFY(parsePalette(paletteJson(palette, folder), folder).value() == palette);
    }
};

const Suite<ReleasedFilesTest> suite(__FILE__);

} // namespace levelweft

#include "released_files_test.moc"
