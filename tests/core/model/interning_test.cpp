#include "core/base/parallel.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace levelweft {
namespace {

Level levelOfNotes(const char* word, int count) {
    QByteArray text = "T\n";
    for (int at = 0; at < count; ++at) {
        text += QString("Sign:%1,0,0,0,0,0,note=%2%1\n").arg(QString::number(at), word).toUtf8();
    }
    return levelFromText(text);
}

} // namespace

class InterningTest : public QObject {
    Q_OBJECT

private slots:
    /// Fills the first part of the table, whose texts are never freed, so that later ones are counted.
    void initTestCase() { QCOMPARE(levelOfNotes("first", 20'000).objects.count(), 20'000U); }

    void fieldsAreFreedWithTheLastLevelThatHasThem() {
        const std::size_t before = Fields::freeUnused();
        std::optional<Level> level = levelOfNotes("a", 3000);
        const Object copied = level->objects[78];
        std::optional<Level> snapshot = level;
        level.reset();
        QCOMPARE(Fields::freeUnused(), before + 3000);
        snapshot.reset();
        QCOMPARE(Fields::freeUnused(), before + 1);

        const Level next = levelOfNotes("b", 3000);
        QCOMPARE(copied.fields.value("note"), "a77");
        QCOMPARE(copied.fields, Fields("note=a77"));
        QCOMPARE(next.objects[78].fields.value("note"), "b77");
    }

    void aReusedFieldsNumberForgetsItsCachedLayer() {
        for (int round = 0; round < 3; ++round) {
            for (int at = 0; at < 200; ++at) {
                const QString layer = QString("L%1-%2").arg(round).arg(at);
                QCOMPARE(Fields().with("layer", layer).layer(), Name(layer));
            }
            Fields::freeUnused();
        }
    }

    void sweepingDisturbsNoOtherThread() {
        std::atomic<int> wrong = 0;
        parallelFor(400, [&](std::size_t task) {
            const std::string text = "shared=" + std::to_string(task % 7);
            const Fields fields(text);
            Fields::freeUnused();
            wrong += fields.view() == text && fields == Fields(text) ? 0 : 1;
        });
        QCOMPARE(wrong, 0);
    }
};

const Suite<InterningTest> suite(__FILE__);

} // namespace levelweft

#include "interning_test.moc"
