#include "core/base/random.h"
#include "core/edit/references.h"
#include "core/model/palette/palette_json.h"
#include "core/rules/checker.h"
#include "core/rules/play/simulation.h"
#include "tests/support/fixtures.h"
#include "tests/support/object_fixtures.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace levelweft {
namespace {

Palette typedPalette() {
    return parsePalette(typedPaletteJson, {}).value();
}

Problems problemsCoded(const Level& level, const QString& code) {
    Problems problems = check(level, typedPalette(), {}).problems;
    std::erase_if(problems, [&](const Problem& problem) { return problem.code != code; });
    return problems;
}

Level withFields(Level level, const char* prefab, const char* fields, int which = 0) {
    const ObjectId id =
        level.objects.idsWhere([&](const Object& object) { return object.prefab == Name(prefab); })[which];
    Object object = level.objects[id];
    object.fields = Fields(fields);
    level.objects.set(id, object);
    return level;
}

class PropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void declarationsComeBackFromThePalette() {
        const Palette palette = typedPalette();
        const DeclaredProperties& guard = palette.find(Name("Guard"))->properties;
        QCOMPARE(guard.size(), 10U);
        QCOMPARE(guard[0],
                 Property({"hp", Property::Integer, Property::Text, 1, 10, {}, "5", "Hits that it takes."}));
        QCOMPARE(listItems(guard[8].initial), QStringList({"rope", "a|b"}));
        const QByteArray json = paletteJson(palette, {});
        QVERIFY(parsePalette(json, {}).value() == palette);
        QVERIFY(json.contains("\"unit\":\"words\"") && json.contains("\"default\":5"));
    }

    void aFaultyDeclarationIsNamed_data() {
        QTest::addColumn<QByteArray>("declared");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* declared, const char* cause) {
            QTest::newRow(cause) << QByteArray(declared).replace('\'', '"') << QString(cause);
        };
        row("{'name':'hp','type':'int'}", "must be one of integer");
        row("{'name':'hp','type':'integer','min':3,'max':1}", "above its maximum");
        row("{'name':'hp','type':'integer','min':'3'}", "must be a number");
        row("{'name':'hp','type':'integer','default':'x'}", "default must be a whole number");
        row("{'name':'hp','type':'choice'}", "at least one choice");
        row("{'name':'hp'},{'name':'hp'}", "declared twice");
        row("{'name':'scale'}", "field of that name");
        row("{'name':'a,b'}", "needs a name");
    }

    void aFaultyDeclarationIsNamed() {
        QFETCH(QByteArray, declared);
        QFETCH(QString, cause);
        const auto palette =
            parsePalette("{\"prefabs\":[{\"name\":\"A\",\"properties\":[" + declared + "]}]}", {});
        VERIFY_REFUSED(palette, "prefab \"A\": property");
        VERIFY_REFUSED(palette, cause);
    }

    void anyItemsComeBackFromAList() {
        Random random(7);
        for (int round = 0; round < 300; ++round) {
            QStringList items(1 + random.below(4));
            for (QString& item : items) {
                for (int letters = 1 + static_cast<int>(random.below(4)); letters > 0; --letters) {
                    item += QLatin1Char("a|\\,: %="[random.below(8)]);
                }
            }
            QCOMPARE(listItems(*Fields().with("k", listValue(items)).value("k")), items);
        }
    }

    void aWrongValueIsAProblemWithAFix_data() {
        QTest::addColumn<QByteArray>("wrong");
        QTest::addColumn<QByteArray>("fixed");
        for (const auto& [wrong, fixed] : {std::pair("hp=three", "hp=3"),
                                           {"hp=lots", ""},
                                           {"hp=11", "hp=10"},
                                           {"hp=2.6", "hp=3"},
                                           {"hp=", ""},
                                           {"speed=1%2C5", "speed=1.5"},
                                           {"speed=1%2C500", ""},
                                           {"speed=-1", "speed=0"},
                                           {"speed=nan", ""},
                                           {"asleep=Yes", "asleep=true"},
                                           {"asleep", "asleep=true"},
                                           {"mood=Angry", "mood=angry"},
                                           {"mood=sad", ""},
                                           {"tint=red", "tint=#ff0000"},
                                           {"post=(1; 2)", "post=1 2"},
                                           {"post=1", ""}}) {
            QTest::newRow(wrong) << QByteArray(wrong) << QByteArray(fixed);
        }
    }

    void aWrongValueIsAProblemWithAFix() {
        QFETCH(QByteArray, wrong);
        QFETCH(QByteArray, fixed);
        Level level = levelFromText("T\nGuard:0,0,0,0,0,0," + wrong + "\nCoin:1,0,0,0,0,0," + wrong + '\n');
        const Problems problems = problemsCoded(level, "bad-property");
        QCOMPARE(problems.size(), 1U);
        problems[0].fix->apply(level);
        QCOMPARE(level.objects[1].fields.view(), fixed.toStdString());
        QVERIFY(problemsCoded(level, "bad-property").empty());
    }

    void eachFaultIsListedUntilThereAreTooMany() {
        const QByteArray guard = "Guard:0,0,0,0,0,0,hp=0,mood=x,asleep=2\n";
        QCOMPARE(problemsCoded(levelFromText("T\n" + guard), "bad-property").size(), 3U);
        QCOMPARE(problemsCoded(levelFromText("T\n" + guard.repeated(500)), "bad-property").size(), 101U);
    }

    void checkReportsValuesFilesAndReferences() {
        const QTemporaryDir folder;
        written(folder.filePath("palette.json"), typedPaletteJson);
        written(folder.filePath("hello.ogg"), "x");
        const QByteArray sound =
            "T\nGuard:0,0,0,0,0,0,hp=+3,speed=2e1,tint=#11223344,voice=hello.ogg,post=-1 .5,id=g\n"
            "Lever:1,0,1,0,0,0,opens=g\n";
        const ProgramRun fine = runCli({"check", written(folder.filePath("A.txt"), sound)});
        QCOMPARE(fine.status, 0);
        QVERIFY2(!fine.output.contains("warning"), qPrintable(fine.output));
        const ProgramRun run =
            runCli({"check", written(folder.filePath("A.txt"),
                                     sound + "Guard:2,0,0,0,0,0,hp=three,voice=bye.ogg,friends=g|h\n")});
        QCOMPARE(run.status, 1);
        QVERIFY(run.output.contains(
            "A.txt:4: error: Guard at (2, 0, 0) has hp=three, but hp must be a whole number from 1 to 10"));
        QVERIFY(run.output.contains("voice=bye.ogg, which is not there"));
        QVERIFY(run.output.contains("no object has id=h"));
    }

    void aFileThatAPropertyNamesIsNotWrittenOver() {
        const QTemporaryDir folder;
        written(folder.filePath("palette.json"), typedPaletteJson);
        const QString face = written(folder.filePath("face.png"), "mine");
        const QString level = written(folder.filePath("A.txt"), "T\nGuard:0,0,0,0,0,0,voice=face.png\n");
        QCOMPARE(runCli({"render", level, face}).status, 2);
        QCOMPARE(bytesOf(face), "mine");
    }

    void doubledIdsAndDanglingReferencesAreMended() {
        Level level =
            levelFromText("T\nCoin:0,0,0,0,0,0,id=a\nCoin:1,0,0,0,0,0,id=a\nGuard:2,0,0,0,0,0,friends=x|a\n");
        problemsCoded(level, "id-doubled").at(0).fix->apply(level);
        problemsCoded(level, "reference-dangling").at(0).fix->apply(level);
        QVERIFY(IdTable(level.objects).doubled.empty());
        QCOMPARE(idOf(level.objects[1]), "a");
        QCOMPARE(level.objects[3].fields.view(), "friends=a");
    }

    void anIdThatWasOnlyForAReferenceGoesWithIt() {
        const QByteArray id = newId().toUtf8();
        Level level = levelFromText("T\nCoin:0,0,0,0,0,0,id=" + id + "\nCoin:1,0,0,0,0,0,id=gold\n" +
                                    ("Lever:2,0,0,0,0,0,opens=" + id + '\n').repeated(2));
        setField(level, typedPalette(), {3}, "opens", "gold");
        QCOMPARE(idOf(level.objects[1]), id);
        setField(level, typedPalette(), {3, 4}, "opens", std::nullopt);
        QCOMPARE(idOf(level.objects[1]), "");
        QCOMPARE(idOf(level.objects[2]), "gold");
    }

    void copiesReferToEachOtherAndOtherwiseToTheOriginals() {
        const Palette palette = typedPalette();
        Random random(3);
        for (int round = 0; round < 60; ++round) {
            constexpr ObjectId count = 8;
            ObjectStore objects;
            ObjectIds targets;
            ObjectIds copied;
            for (ObjectId at = 0; at < count; ++at) {
                targets.push_back(random.below(count));
                objects.append(objectFrom(
                    QString("Guard:%1,0,0,0,0,0,id=%1,hp=%2,friends=%2").arg(at).arg(targets[at])));
                if (random.below(2) == 0) {
                    copied.push_back(at);
                }
            }
            objects.append(asCopies(objects.at(copied), objects, palette));
            QVERIFY(IdTable(objects).doubled.empty());
            const std::vector<Reference> references = referencesIn(objects, palette);
            for (std::size_t at = 0; at < copied.size(); ++at) {
                const ObjectId target = targets[copied[at]];
                const auto copy = std::ranges::find(copied, target);
                QCOMPARE(references[count + at].to,
                         copy == copied.end() ? target : count + (copy - copied.begin()));
                QCOMPARE(objects[count + at].fields.value("hp"), QString::number(target));
            }
        }
    }

    void pastedReferencesDoNotPointAtUnrelatedObjects() {
        const Level level = levelFromText("T\nCoin:0,0,0,0,0,0,id=17\nCoin:1,0,0,0,0,0,id=18\n");
        Objects pasted = {objectFrom("Guard:0,0,0,0,0,0,friends=17|18|19"),
                          objectFrom("Coin:0,0,0,0,0,0,id=18")};
        QCOMPARE(dropForeignReferences(pasted, level.objects, typedPalette()), 1U);
        pasted = asCopies(pasted, level.objects, typedPalette());
        QVERIFY(idOf(pasted[1]) != "18");
        QCOMPARE(pasted[0].fields.value("friends"), idOf(pasted[1]) + "|19");
    }

    void anObjectsLinkWinsOverItsPrefabs() {
        const Level plain = levelFromRows({"#######", "#  ####", "#@kD.E#", "#######"});
        const auto verdictOf = [](const Level& level) {
            return check(level, Palette::builtIn(), {}).verdict;
        };
        const auto walksToTheExit = [](const Level& level) {
            const auto game = Simulation::begin(level, Palette::builtIn(), {}).value();
            for (int tick = 0; tick < 600; ++tick) {
                game->step({.u = 1});
            }
            return game->position().x > 4;
        };
        Level locked = withFields(plain, "DoorRed", "link=vault");
        QVERIFY(verdictOf(locked) != verdictOf(plain) && !walksToTheExit(locked));
        const Level paired = withFields(locked, "KeyRed", "link=vault");
        QVERIFY(verdictOf(paired) == verdictOf(plain) && walksToTheExit(paired));
        check(locked, Palette::builtIn(), {}).problems.at(0).fix->apply(locked);
        QCOMPARE(verdictOf(locked), verdictOf(plain));
    }

    void twoPairsOfOnePortalAreToldApartByTheirLinks() {
        Level level = levelFromRows({"#########", "#@1#21#2E", "#########"});
        QCOMPARE(problemsCoded(level, "portal-unpaired").size(), 4U);
        level = withFields(withFields(level, "PortalsRed1", "link=b", 1), "PortalsRed2", "link=b", 1);
        QVERIFY(problemsCoded(level, "portal-unpaired").empty());
        QVERIFY(check(level, Palette::builtIn(), {}).route);
    }
};

const Suite<PropertiesTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "properties_test.moc"
