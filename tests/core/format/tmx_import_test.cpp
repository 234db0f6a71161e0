#include "core/format/format.h"
#include "tests/support/suite.h"
#include "tests/support/tiled.h"

#include <QImage>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace levelweft {
namespace {

const QByteArray tileset = R"(<tileset firstgid="1" name="Cave" tilewidth="16" tileheight="16" tilecount="4">
  <tile id="0" type="Wall"/>
  <tile id="1" class="Coin"><properties><property name="value" type="int" value="5"/></properties></tile>
</tileset>
)";

/// A map of 3 x 2 tiles of 16 pixels.
QByteArray mapOf(const QByteArray& content, const QByteArray& tilesets = tileset) {
    return R"(<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">)"
           "\n" +
           tilesets + content + "</map>";
}

QByteArray layerOf(const QByteArray& attributes, const QByteArray& data) {
    return R"(<layer name="L" width="3" height="2"><data )" + attributes + '>' + data + "</data></layer>";
}

QByteArray objectsOf(const QByteArray& objects) {
    return "<objectgroup name=\"Zones\">" + objects + "</objectgroup>";
}

class TmxImportTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    Result<LoadedLevel> imported(const QByteArray& map, const FormatOptions& options = {}) const {
        return importLevel(written(folder_.filePath("Map.tmx"), map), options);
    }

    QStringList recordsOf(const QByteArray& map) const {
        const Result<LoadedLevel> loaded = imported(map);
        return loaded ? sortedRecords(loaded->level) : QStringList(loaded.error().text());
    }

private slots:
    void everyEncodingGivesTheSameTiles_data() {
        QTest::addColumn<QByteArray>("layer");
        QTest::newRow("csv") << layerOf("encoding=\"csv\"", "\r\n1, 0,0,\r\n0,0,2\r\n");
        QTest::newRow("xml") << layerOf(
            "", R"(<tile gid="1"/><tile/><tile/><tile gid="0"/><tile/><tile gid="2"/>)");
        QTest::newRow("base64") << layerOf("encoding=\"base64\"", "\n AQAAAAAAAAAAAAAAAAAAAAAAAAACAAAA\n");
        QTest::newRow("zlib") << layerOf(R"(encoding="base64" compression="zlib")", "eJxjZMAETEAMAAA4AAQ=");
        QTest::newRow("gzip") << layerOf(R"(encoding="base64" compression="gzip")",
                                         "H4sIAAAAAAACA2NkwARMQAwAjGftiBgAAAA=");
        QTest::newRow("zstd") << layerOf(R"(encoding="base64" compression="zstd")",
                                         "KLUv/SAYZQAAMAEAAgAAAAEAHsAC");
    }

    void everyEncodingGivesTheSameTiles() {
        QFETCH(QByteArray, layer);
        QCOMPARE(recordsOf(mapOf(layer)),
                 QStringList({"Coin:2,0,0,0,0,0,value=5,layer=L", "Wall:0,1,0,0,0,0,layer=L"}));
    }

    void anInfiniteMapIsReadByChunk() {
        const QByteArray chunks = R"(<chunk x="-16" y="-2" width="2" height="1">0,1</chunk>
                                     <chunk x="100000" y="5" width="1" height="2">0,1</chunk>)";
        QCOMPARE(recordsOf(mapOf(layerOf("encoding=\"csv\"", chunks) + layerOf("encoding=\"csv\"", ""))),
                 QStringList({"Wall:-15,3,0,0,0,0,layer=L", "Wall:100000,-5,0,0,0,0,layer=L"}));
    }

    /// Tiled must draw each flipped tile and object the same after an import and an export.
    void flipsBecomeTurnsAndMirrors() {
        if (QStandardPaths::findExecutable("tmxrasterizer").isEmpty()) {
            QSKIP("Tiled is not installed");
        }
        QImage sprite(32, 32, QImage::Format_RGB32);
        for (int pixel = 0; pixel < 32 * 32; ++pixel) {
            sprite.setPixel(pixel % 32, pixel / 32, qRgb(pixel % 32 / 16 * 255, pixel / 512 * 255, 0));
        }
        QVERIFY(sprite.save(folder_.filePath("flag.png")));
        QByteArrayList gids;
        QByteArray objects;
        for (std::uint32_t flags = 0; flags < 16; ++flags) {
            gids += QByteArray::number(flags << 28 | 1);
            objects += QString(R"(<object gid="%1" x="%2" y="%3" width="32" height="32" rotation="%4"/>)")
                           .arg(flags % 4 << 30 | 1)
                           .arg(flags * 32)
                           .arg(flags < 8 ? 64 : 32)
                           .arg(flags / 8 * 90)
                           .toUtf8();
        }
        const Result<LoadedLevel> loaded = imported(
            R"(<map orientation="orthogonal" width="16" height="2" tilewidth="32" tileheight="32">
               <tileset firstgid="1" name="T" tilewidth="32" tileheight="32"><image source="flag.png"/>
               <tile id="0" type="Flag"/></tileset><layer width="16" height="2"><data encoding="csv">)" +
            gids.join(',') + QByteArray(",0").repeated(16) + "</data></layer>" + objectsOf(objects) +
            "</map>");
        VERIFY_OK(loaded);
        FormatOptions options;
        loaded->addToPalette(options.palette);
        VERIFY_OK(exportLevel(loaded->level, folder_.filePath("Again.tmx"), options));
        Level madeHere = loaded->level;
        madeHere.sections.remove("tiled");
        VERIFY_OK(exportLevel(madeHere, folder_.filePath("Anew.tmx"), options));
        const auto drawn = [&](const QString& name) {
            runTiled("tmxrasterizer", {folder_.filePath(name + ".tmx"), folder_.filePath(name + ".png")});
            return QImage(folder_.filePath(name + ".png")).scaled(32, 4);
        };
        const QImage original = drawn("Map");
        QCOMPARE(original.pixel(0, 2) ^ original.pixel(1, 3), 0xffff00U);
        QCOMPARE(drawn("Again"), original);
        QCOMPARE(drawn("Anew"), original);
    }

    void groupsAddUpTheirOffsets() {
        const QByteArray map =
            mapOf(R"(<group offsetx="16"><group offsetx="8" offsety="-32">)" +
                  layerOf("encoding=\"csv\"", "0,0,0,1,0,0") +
                  objectsOf(R"(<object type="Player" x="8" y="24"><point/></object>)") + "</group></group>");
        QCOMPARE(recordsOf(map),
                 QStringList({"Player:1.5,2,0,0,0,0,layer=Zones", "Wall:1.5,2,0,0,0,0,layer=L"}));
    }

    void objectsKeepTheirShapeAndProperties_data() {
        QTest::addColumn<QByteArray>("object");
        QTest::addColumn<QString>("record");
        const auto row = [](const char* name, const QByteArray& object, const QString& record) {
            QTest::newRow(name) << object << record;
        };
        row("tile", R"(<object gid="2" x="16" y="32"/>)", "Coin:1,0,0,0,0,0,value=5");
        row("rectangle", R"(<object class="Wall" x="0" y="16" width="48" height="16"/>)",
            "Wall:1,0,0,0,0,0,scale=3 1 1");
        row("turned", R"(<object name="Gate" x="16" y="0" width="32" height="16" rotation="90"/>)",
            "Gate:0,0.5,0,0,0,270,shape=rectangle,scale=2 1 1");
        row("ellipse", R"(<object x="0" y="16" width="16" height="16"><ellipse/></object>)",
            "Zones:0,0,0,0,0,0,shape=ellipse");
        row("polygon",
            R"(<object type="Pit" name="a,b" x="8" y="24"><polygon points="0,0 32,0 8,-16"/></object>)",
            "Pit:0,0,0,0,0,0,name=a%2Cb,polygon=0 0 2 0 0.5 1");
        row("text", R"(<object type="Sign" x="8" y="24"><text>&lt;é&gt;</text></object>)",
            "Sign:0,0,0,0,0,0,text=<é>");
        row("properties", R"(<object gid="2" x="0" y="32"><properties><property name="value" value="9"/>
            <property name="scale" value="3"/><property name="say">a&#10;b</property>
            <property name="loot" type="class"><properties><property name="gold" value="2"/></properties></property>
            </properties></object>)",
            "Coin:0,0,0,0,0,0,loot.gold=2,say=a%0Ab,scale=3,value=9");
    }

    void objectsKeepTheirShapeAndProperties() {
        QFETCH(QByteArray, object);
        QFETCH(QString, record);
        QCOMPARE(recordsOf(mapOf(objectsOf(object))), QStringList(record + ",layer=Zones"));
    }

    void externalTilesetsAndTemplatesAreFollowed() {
        QDir(folder_.path()).mkdir("art");
        written(folder_.filePath("art/cave.tsx"), tileset);
        written(folder_.filePath("art/coin.tx"), R"(<template><tileset firstgid="1" source="cave.tsx"/>
            <object gid="2" width="32" height="16"><properties><property name="big" value="true"/></properties>
            </object></template>)");
        const QByteArray map = mapOf(layerOf("encoding=\"csv\"", "10,0,0,0,0,0") +
                                         objectsOf(R"(<object template="art/coin.tx" x="0" y="32"/>)"),
                                     R"(<tileset firstgid="10" source="art/cave.tsx"/>)");
        QCOMPARE(recordsOf(map), QStringList({"Coin:0.5,0,0,0,0,0,big=true,value=5,scale=2 1 1,layer=Zones",
                                              "Wall:0,1,0,0,0,0,layer=L"}));
    }

    void aMapCanBeLaidOnTheGround() {
        const Result<LoadedLevel> loaded =
            imported(mapOf(layerOf("encoding=\"csv\"", "2684354561,0,0,0,0,0")),
                     {.values = Values().set("tmx-plane", "XZ")});
        VERIFY_OK(loaded);
        QCOMPARE(sortedRecords(loaded->level), QStringList("Wall:0,0,1,0,90,0,layer=L"));
    }

    void whatIsLeftOutOrRenamedIsListed() {
        const Result<LoadedLevel> loaded = imported(mapOf(
            R"(<properties><property name="music" value="x"/></properties><imagelayer name="Sky"><image source="sky.png"/></imagelayer>
                              <objectgroup name="Secret" visible="0"><object type="#a:b"/></objectgroup>)" +
            layerOf("encoding=\"csv\"", "4,0,0,0,0,0")));
        VERIFY_OK(loaded);
        for (const char* words : {"music", "sky.png", "\"#a:b\" to _a_b", "Cave_3"}) {
            QVERIFY2(loaded->notes.join('\n').contains(words), words);
        }
    }

    void badMapsAreRefusedWithTheCause_data() {
        QTest::addColumn<QByteArray>("map");
        const auto row = [](const char* cause, const QByteArray& map) { QTest::newRow(cause) << map; };
        const QByteArray zlib = R"(encoding="base64" compression="zlib")";
        row("Map.tmx:1: this map is isometric", mapOf("").replace("orthogonal", "isometric"));
        row("not valid XML", mapOf("").chopped(3));
        row("no Tiled map", "<svg/>");
        row("JSON", "{}");
        row("tilewidth must be", mapOf("").replace("tilewidth=\"16\"", "tilewidth=\"0\""));
        row("should have 6 cells but has 2", mapOf(layerOf("encoding=\"csv\"", "1,1")));
        row("should have 6 cells but has more",
            mapOf(layerOf(zlib, qCompress(QByteArray(1 << 20, 0)).mid(4).toBase64())));
        row("cell 2 of this layer", mapOf(layerOf("encoding=\"csv\"", "1,4294967296,1,1,1,1")));
        row("damaged", mapOf(layerOf(zlib, "AAAA")));
        row("data is damaged", mapOf(layerOf(R"(encoding="base64" compression="zstd")", "KLUv/QBY")));
        row("not \"lzma\"", mapOf(layerOf(R"(encoding="base64" compression="lzma")", "AAAA")));
        row("tile 5 is in none", mapOf(layerOf("encoding=\"csv\"", "5,0,0,0,0,0")));
        row("gone.tsx: cannot be read", mapOf("", R"(<tileset firstgid="1" source="gone.tsx"/>)"));
        row("Map.tmx:6: x=\"nan\"", mapOf(objectsOf(R"(<object x="nan"/>)")));
        row("256 million cells",
            mapOf(R"(<layer width="99999" height="99999"><data encoding="csv">1</data></layer>)"));
        row("256 levels", mapOf(QByteArray("<group>").repeated(5000)));
        row("levelweft.line: too few numbers",
            mapOf(objectsOf(
                R"(<object><properties><property name="levelweft.line" value="A:1"/></properties></object>)")));
    }

    void badMapsAreRefusedWithTheCause() {
        QFETCH(QByteArray, map);
        VERIFY_REFUSED(imported(map), QTest::currentDataTag());
    }
};

const Suite<TmxImportTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "tmx_import_test.moc"
