#include "core/format/ldtk/project_file.h"

#include "core/base/file_names.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/words.h"
#include "core/format/tmx/syntax/json_form.h"

#include <QRegularExpression>

#include <map>
#include <span>

namespace levelweft::ldtk {
namespace {

constexpr qint64 mostFileBytes = 512 << 20;
constexpr int largestGrid = 4096;
constexpr int longestLevelPixels = 1 << 20;
/// The gap left between levels, and between worlds, that LDtk gives no position.
constexpr int gapPixels = 48;

Result<QJsonObject> jsonObjectAt(const QString& path) {
    return readFile(path, mostFileBytes)
        .and_then(tmx::parseJson)
        .map([](const QJsonDocument& document) { return document.object(); })
        .map_error([&](const Error& error) { return error.in(path); });
}

bool isGridSize(const QJsonValue& pixels) {
    return pixels.toInt() >= 1 && pixels.toInt() <= largestGrid;
}

Result<> checkLevel(const ProjectFile& project, const QJsonValue& level) {
    const auto refuse = [&](const QString& cause) {
        return fail(QString("level \"%1\": %2").arg(level["identifier"].toString().left(80), cause));
    };
    const qint64 width = level["pxWid"].toInt();
    const qint64 height = level["pxHei"].toInt();
    if (std::min(width, height) < 1 || std::max(width, height) > longestLevelPixels) {
        return refuse(QString("its width and height must be from 1 to %1 pixels").arg(longestLevelPixels));
    }
    if (!level["layerInstances"].isArray()) {
        return refuse("it has no list of layers");
    }
    for (const QJsonValue layer : level["layerInstances"].toArray()) {
        const QJsonValue definition = project.definition("layers", layer["layerDefUid"]);
        const QString name = layer["__identifier"].toString().left(80);
        if (!isGridSize(definition["gridSize"])) {
            return refuse(QString("the project does not define its layer \"%1\"").arg(name));
        }
        const qint64 grid = definition["gridSize"].toInt();
        const qint64 cells = (width + grid - 1) / grid * ((height + grid - 1) / grid);
        if (cells > limits::objects) {
            return refuse(QString("its layer \"%1\" passes the limit of 20 million cells").arg(name));
        }
        if (definition["type"] == "IntGrid" && !layer["intGridCsv"].isArray()) {
            return refuse("it was saved by an LDtk before 0.8; open and save it in a newer one");
        }
        if (definition["type"] == "IntGrid" && layer["intGridCsv"].toArray().size() != cells) {
            return refuse(QString("its layer \"%1\" has %2 values for %3 cells")
                              .arg(name, QString::number(layer["intGridCsv"].toArray().size()),
                                   QString::number(cells)));
        }
    }
    return {};
}

QString freeLevelName(const QJsonValue& level, QSet<QString>& taken) {
    static const QRegularExpression forbidden(R"([^\w -])", QRegularExpression::UseUnicodePropertiesOption);
    const QString wanted = level["identifier"].toString().left(100).replace(forbidden, "_").trimmed();
    const QString stem = wanted.isEmpty() || isReservedName(wanted) ? "Level" + wanted : wanted;
    QString name = freeName(stem, "-", [&](const QString& text) { return taken.contains(text.toLower()); });
    taken.insert(name.toLower());
    return name;
}

/// Adds the levels of one world, and places them below those of the earlier worlds.
Result<> addWorld(ProjectFile& project, const QJsonValue& world, QSet<QString>& names) {
    double top = -std::numeric_limits<double>::infinity();
    for (const ProjectFile::LevelEntry& level : project.levels) {
        top = std::max(top, level.corner.y() + level.json["pxHei"].toInt() + 4 * gapPixels);
    }
    const std::size_t first = project.levels.size();
    const QString layout = world["worldLayout"].toString();
    QPointF next;
    for (const QJsonValue listed : world["levels"].toArray()) {
        const QString file =
            listed["layerInstances"].isArray() ? QString() : project.resolved(listed["externalRelPath"]);
        const Result<QJsonObject> level = file.isEmpty() ? listed.toObject() : jsonObjectAt(file);
        if (Result<> checked =
                level.and_then([&](const QJsonObject& json) { return checkLevel(project, json); });
            !checked) {
            return checked;
        }
        const QPointF placed(listed["worldX"].toInt(), listed["worldY"].toInt());
        project.levels.push_back(
            {*level, freeLevelName(listed, names), layout.startsWith("Linear") ? next : placed});
        next += layout == "LinearVertical" ? QPointF(0, level->value("pxHei").toInt() + gapPixels)
                                           : QPointF(level->value("pxWid").toInt() + gapPixels, 0);
    }
    const auto added = std::span(project.levels).subspan(first);
    if (first > 0 && !added.empty()) {
        const double highest =
            std::ranges::min(added, {}, [](const auto& level) { return level.corner.y(); }).corner.y();
        for (ProjectFile::LevelEntry& level : added) {
            level.corner.ry() += top - highest;
        }
    }
    return {};
}

int mostUsedGrid(const ProjectFile& project) {
    std::map<int, qint64> pixelsByGrid;
    for (const ProjectFile::LevelEntry& level : project.levels) {
        for (const QJsonValue layer : level.json["layerInstances"].toArray()) {
            const QJsonArray values = layer["intGridCsv"].toArray();
            const qint64 grid = project.definition("layers", layer["layerDefUid"])["gridSize"].toInt();
            pixelsByGrid[static_cast<int>(grid)] +=
                grid * grid * std::count_if(values.begin(), values.end(), [](const QJsonValue& value) {
                    return value.toInt() != 0;
                });
        }
    }
    const auto most =
        std::ranges::max_element(pixelsByGrid, {}, [](const auto& entry) { return entry.second; });
    if (most != pixelsByGrid.end() && most->second > 0) {
        return most->first;
    }
    return isGridSize(project.root["defaultGridSize"]) ? project.root["defaultGridSize"].toInt()
                                                       : project.cellPixels;
}

} // namespace

Result<ProjectFile> ProjectFile::read(const QString& path) {
    const Result<QJsonObject> root = jsonObjectAt(path);
    if (!root) {
        return fail(root.error());
    }
    if (!root->value("defs").isObject()) {
        return fail("this is not an LDtk project: it has no \"defs\"", path);
    }
    // Copies of a project keep its iid, and old projects have none.
    ProjectFile project{QFileInfo(path).absoluteDir(),
                        QFileInfo(path).completeBaseName() + ' ' + root->value("iid").toString(), *root};
    QSet<QString> names;
    QJsonArray worlds = root->value("worlds").toArray();
    worlds.prepend(*root);
    for (const QJsonValue world : std::as_const(worlds)) {
        if (const Result<> added = addWorld(project, world, names); !added) {
            return fail(added.error().in(path));
        }
    }
    if (project.levels.empty()) {
        return fail("this project has no levels", path);
    }
    project.cellPixels = mostUsedGrid(project);
    return project;
}

QJsonObject ProjectFile::definition(const char* list, const QJsonValue& uid) const {
    for (const QJsonValue entry : definitions(list)) {
        if (uid.isDouble() && entry["uid"] == uid) {
            return entry.toObject();
        }
    }
    return {};
}

QString ProjectFile::resolved(const QJsonValue& relativePath) const {
    return relativePath.toString().isEmpty() ? QString()
                                             : QDir::cleanPath(folder.filePath(relativePath.toString()));
}

} // namespace levelweft::ldtk
