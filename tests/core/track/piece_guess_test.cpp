#include "core/edit/track/piece_guess.h"
#include "core/model/track/piece_json.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QFileInfo>
#include <QTemporaryDir>

#include <numbers>

namespace levelweft {
namespace {

Prefab prefabOfModel(const QString& path) {
    Prefab prefab{.name = Name(QFileInfo(path).baseName())};
    prefab.model = ModelFile(path, QFileInfo(path).path(), {});
    return prefab;
}

/// Each button as "name: advance, sideways, turn, rise".
QStringList waysOf(const TrackPiece& piece) {
    QStringList ways;
    for (const TrackButton& button : piece.buttons) {
        const PieceWay way = wayBetween(piece.ends[button.enter], piece.ends[button.leave]);
        ways += QString("%1: %2 %3 %4 %5")
                    .arg(button.name)
                    .arg(way.advance)
                    .arg(way.sideways)
                    .arg(way.turn * 90)
                    .arg(way.rise);
    }
    return ways;
}

/// An OBJ file of a road whose section is swept along `course(share, across)`.
QByteArray sweptRoad(const std::vector<QPointF>& section, const std::function<Vec3(float, float)>& course) {
    constexpr int steps = 24;
    const int count = static_cast<int>(section.size());
    QString text;
    for (int step = 0; step <= steps; ++step) {
        for (int at = 0; at < count; ++at) {
            const Vec3 point = course(static_cast<float>(step) / steps, static_cast<float>(section[at].x()));
            text += QString("v %1 %2 %3\n").arg(point.x).arg(point.y + section[at].y()).arg(point.z);
            if (const int last = step * count + at + 1; step > 0 && at > 0) {
                text += QString("f %1 %2 %3 %4\n")
                            .arg(last)
                            .arg(last - 1)
                            .arg(last - 1 - count)
                            .arg(last - count);
            }
        }
    }
    return text.toUtf8();
}

} // namespace

class PieceGuessTest : public QObject {
    Q_OBJECT

private slots:
    void realKitsAreGuessedRight_data() {
        QTest::addColumn<double>("cellSize");
        QTest::addColumn<QStringList>("ways");
        const QStringList corner = {"Corner Left: 1 0 270 0", "Corner Right: 1 0 90 0"};
        QTest::newRow("racing/track-straight") << 10.0 << QStringList{"Straight: 1 0 0 0"};
        QTest::newRow("racing/track-finish") << 10.0 << QStringList{"Finish: 1 0 0 0"};
        QTest::newRow("racing/track-corner") << 10.0 << corner;
        QTest::newRow("city/road-straight") << 1.0 << QStringList{"Straight: 1 0 0 0"};
        QTest::newRow("city/road-straight-lightposts") << 1.0 << QStringList{"Lightposts: 1 0 0 0"};
        QTest::newRow("city/road-corner") << 1.0 << corner;
        QTest::newRow("city/road-split") << 1.0 << QStringList{"Split Left: 1 0 0 0", "Split Right: 1 0 0 0"};
        QTest::newRow("city/road-intersection") << 1.0 << QStringList{"Intersection: 1 0 0 0"};
        for (const char* other : {"racing/track-bump", "racing/track-tents", "racing/vehicle-truck-red",
                                  "city/pavement", "city/pavement-fountain", "city/grass", "city/grass-trees",
                                  "city/grass-trees-tall", "city/building-garage", "city/building-small-a"}) {
            QTest::newRow(other) << 0.0 << QStringList();
        }
    }

    void realKitsAreGuessedRight() {
        QFETCH(const double, cellSize);
        QFETCH(const QStringList, ways);
        const QString path = samplePath(QString("games/kits/%1.glb").arg(QTest::currentDataTag()));
        if (path.isEmpty()) {
            QSKIP("needs LEVELWEFT_SAMPLES");
        }
        const Prefab prefab = prefabOfModel(path);
        const PieceGuess guess = guessPiece(prefab, 0);
        QCOMPARE(problemWith(guess.piece), "");
        QCOMPARE(guess.isSure, !ways.isEmpty());
        if (guess.isSure) {
            QCOMPARE(waysOf(guess.piece), ways);
            QCOMPARE(guess.piece.cellSize, cellSize);
            QCOMPARE(guess.piece.weight, path.contains("finish") ? 0 : 1);
        }
        // The road of each of these lies at 0 in the middle of a side, and all else is higher.
        for (const TrackEnd& end : guess.isSure ? guess.piece.ends : std::vector<TrackEnd>()) {
            QCOMPARE(end.at.manhattanLength(), 0.5);
            QCOMPARE(end.height, 0);
        }
    }

    void largeCurvesAndRampsAreMeasuredInCells() {
        const QTemporaryDir folder;
        const std::vector<QPointF> curbed = {{-2, 0.5}, {-1.6, 0.5}, {-1.6, 0},
                                             {1.6, 0},  {1.6, 0.5},  {2, 0.5}};
        const std::vector<QPointF> bare = {{-2, 0}, {2, 0}};
        const auto curve = [](float share, float across) {
            const float angle = share * std::numbers::pi_v<float> / 2;
            return Vec3{(6 + across) * std::cos(angle), 0.2F, (6 + across) * std::sin(angle)};
        };
        const auto ramp = [](float share, float across) { return Vec3{across, share * 3, share * 12}; };
        for (const auto& section : {curbed, bare}) {
            const TrackPiece turning =
                guessPiece(prefabOfModel(written(folder.filePath("Curve.obj"), sweptRoad(section, curve))), 0)
                    .piece;
            QCOMPARE(waysOf(turning), (QStringList{"Curve Left: 2 -1 270 0", "Curve Right: 2 1 90 0"}));
            QCOMPARE(turning.cellSize, 4);
            QCOMPARE(turning.ends[0].height, 0.05);
            const Prefab slope =
                prefabOfModel(written(folder.filePath("Ramp.obj"), sweptRoad(section, ramp)));
            const TrackPiece sloping = guessPiece(slope, 0).piece;
            QCOMPARE(surfaceHeightOf(slope, sloping.ends[1].at, 4), sloping.ends[1].height);
            QCOMPARE(waysOf(sloping), (QStringList{"Ramp Up: 3 0 0 0.75", "Ramp Down: 3 0 0 -0.75"}));
        }
    }

    void endReachedByIsTheInverseOfWayBetween() {
        for (int heading = 0; heading < 4; ++heading) {
            for (const PieceWay& way :
                 {PieceWay{3, -1, 3, 0.5}, PieceWay{1, 2, 2, 0}, PieceWay{2, 0, 0, -1}}) {
                const TrackEnd enter{{0.25, -1}, 0.5, heading};
                QVERIFY(wayBetween(enter, endReachedBy(enter, way)) == way);
            }
        }
    }
};

const Suite<PieceGuessTest> pieceGuessSuite(__FILE__);

} // namespace levelweft

#include "piece_guess_test.moc"
