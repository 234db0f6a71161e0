#include "core/format/recipe_file.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/format/recipe_state_json.h"
#include "core/format/text/level_text.h"
#include "core/generate/digest.h"
#include "core/generate/edits/matching.h"
#include "core/generate/edits/recipe_file_mismatch.h"
#include "core/generate/output.h"
#include "core/model/layers.h"
#include "core/model/level_settings.h"
#include "core/model/source_text.h"
#include "core/model/space/grid_inference.h"

#include <QDir>

namespace levelweft {
namespace {

constexpr int newestVersion = 2;
constexpr qsizetype mostEarlierTexts = 8;

QJsonObject sectionsWithPaths(QJsonObject sections, const PathChange& change) {
    for (QJsonValueRef section : sections) {
        if (section.isObject()) {
            section = withPath(section.toObject(), "file", change);
        }
    }
    return sections;
}

/// Writes version 1 whenever that can hold the recipes, so that saving an old level leaves its file
/// unchanged.
void putRecipes(QJsonObject& json, const Recipes& recipes, const PathChange& relative) {
    QJsonObject named;
    for (const auto& state : recipes) {
        QJsonObject members = stateJson(*state, relative);
        if (recipes.size() == 1 && fitsVersionOne(*state, members)) {
            json["recipe"] = members;
            return;
        }
        members["position"] = named.size() + 1;
        if (state->pins.inLevelCells) {
            members["pinsInLevelCells"] = true;
        }
        named[state->name] = members;
    }
    json["version"] = newestVersion;
    json["recipes"] = named;
}

Result<Recipes> recipesFrom(const QJsonObject& root, const Grid& grid, const PathChange& absolute) {
    std::vector<std::pair<QString, QJsonObject>> listed;
    const QJsonObject named = root["recipes"].toObject();
    for (auto member = named.begin(); member != named.end(); ++member) {
        listed.emplace_back(member.key(), member.value().toObject());
    }
    std::ranges::stable_sort(listed, {}, [](const auto& entry) { return entry.second["position"].toInt(); });
    if (root.contains("recipe")) {
        listed.emplace_back(root["recipe"]["kind"].toString(), root["recipe"].toObject());
    }
    Recipes recipes;
    for (const auto& [name, json] : listed) {
        Result<RecipeState> state = stateFrom(json, grid, root["version"].toInt(1), absolute);
        if (!state) {
            return fail(state.error());
        }
        state->name = freeRecipeName(recipes, name);
        recipes.push_back(std::make_shared<const RecipeState>(std::move(*state)));
    }
    return recipes;
}

/// The hand-painted objects that equal an object of a recipe's output. Only these need storing, since other
/// edits can be told from the text. So Git branches that paint in different places leave the recipe file
/// alone, and merge cleanly.
Objects paintedEqualToOutput(const Level& level) {
    ObjectIds ids = level.objects.painted();
    if (!ids.empty()) {
        const Matching matching(level.objects, *lastOutputs(level.recipes, level.assets, {}).objects);
        std::erase_if(ids, [&](ObjectId id) { return matching.indexOf[id] == Matching::none; });
    }
    return level.objects.at(ids);
}

void markPainted(ObjectStore& objects, const Objects& painted) {
    if (painted.empty()) {
        return;
    }
    const Matching matching(objects, painted);
    ObjectIds ids = objects.ids();
    std::erase_if(ids, [&](ObjectId id) { return matching.indexOf[id] == Matching::none; });
    objects.markPainted(ids);
}

/// The `sweepingEdits` count to store, so that a later load does not mistake widespread hand edits for a text
/// from another run of the recipes.
std::size_t knownEditsOf(const Level& level) {
    const FilePair* pair = level.recipeMemory.unverified.get();
    if (pair && (pair->objects == level.objects || outOfStep(level))) {
        return pair->knownEdits;
    }
    return sweepingEdits(level.objects, level.recipes, level.assets);
}

/// The objects in the level file at `path`. If the file still equals `known`, the text that the level was
/// read from, its objects are reused, which is several times quicker than parsing again.
std::optional<ObjectStore> objectsInFile(const QString& path, const SourceText* known) {
    std::optional<ObjectStore> objects;
    const Result<> read = readFile(path, limits::levelBytes, [&](QIODevice& device) {
        const auto follows = [&](const QByteArray& page) { return device.read(page.size()) == page; };
        if (known && known->hasOriginalText && std::ranges::all_of(known->pages, follows) && device.atEnd()) {
            objects = known->objects;
        } else if (const Result<Level> level =
                       device.seek(0) ? readLevelText(device, BadLines::Keep, {}, OriginalText::Drop)
                                      : fail("unread")) {
            objects = level->objects;
        }
    });
    return read ? objects : std::nullopt;
}

QStringList outputDigestsOf(const Level& level) {
    QStringList digests;
    for (const auto& state : level.recipes) {
        digests += state->digest;
    }
    return digests;
}

} // namespace

QString recipePathOf(const QString& levelPath) {
    return withExtension(levelPath, "weft");
}

bool needsRecipeFile(const Level& level) {
    return !level.recipes.empty() || !level.sections.isEmpty() || level.rules != MovementRules() ||
           level.grid != inferGrid(level.objects);
}

QByteArray recipeJson(const Level& level, const QString& folder, const QStringList& earlierTexts) {
    const PathChange relative = [&](const QString& path) { return QDir(folder).relativeFilePath(path); };
    QJsonObject json = storedSettingsOf(level);
    json["version"] = 1;
    if (!level.sections.isEmpty()) {
        json["sections"] = sectionsWithPaths(level.sections, relative);
    }
    if (level.recipes.empty()) {
        return lineOrientedJson(json);
    }
    putRecipes(json, level.recipes, relative);
    if (const Objects painted = paintedEqualToOutput(level); !painted.empty()) {
        json["painted"] = recordsJson(painted);
    }
    if (const std::size_t known = knownEditsOf(level); known > 0) {
        json["knownEdits"] = static_cast<qint64>(known);
    }
    if (!earlierTexts.isEmpty()) {
        json["earlierTexts"] = QJsonArray::fromStringList(earlierTexts);
    }
    return lineOrientedJson(json);
}

Result<Level> withRecipeJson(Level level, const QByteArray& json, const QString& folder) {
    const PathChange absolute = [&](const QString& path) {
        return QDir::cleanPath(QDir(folder).absoluteFilePath(path));
    };
    const Result<QJsonObject> root = parseVersionedJson(json, newestVersion);
    Result<Level> result = root.and_then(
        [&](const QJsonObject& members) { return withSettings(std::move(level), Values(members)); });
    if (!result) {
        return result;
    }
    result->sections = sectionsWithPaths(root->value("sections").toObject(), absolute);
    if (const auto layers = ownLayersOf(*result); !layers) {
        return fail(layers.error());
    }
    const Result<Recipes> recipes = recipesFrom(*root, result->grid, absolute);
    const Result<Objects> painted = recordsFrom(root->value("painted"));
    if (!recipes || !painted) {
        return fail(recipes ? painted.error() : recipes.error());
    }
    result->recipes = *recipes;
    if (!recipes->empty()) {
        markPainted(result->objects, *painted);
        result->recipeMemory.unverified = std::make_shared<const FilePair>(
            FilePair{result->objects, *recipes, root->value("earlierTexts").toVariant().toStringList(),
                     static_cast<std::size_t>(std::max<qint64>(root->value("knownEdits").toInteger(), 0))});
    }
    return result;
}

QStringList earlierTextsFor(const Level& level, const Level& stored, const QString& levelPath) {
    QStringList texts =
        stored.recipeMemory.unverified ? stored.recipeMemory.unverified->earlierTexts : QStringList();
    if (!level.recipes.empty() && !stored.recipes.empty() &&
        outputDigestsOf(level) != outputDigestsOf(stored)) {
        if (const std::optional<ObjectStore> replaced = objectsInFile(levelPath, level.source.get())) {
            texts.prepend(unorderedDigestOf(*replaced));
            texts.removeDuplicates();
        }
    }
    if (texts.isEmpty()) {
        return texts;
    }
    const QString saved = unorderedDigestOf(level.objects);
    const FilePair* pair = level.recipeMemory.unverified.get();
    // Saving does not repair a mismatch: an edited copy of a text from another run still belongs to that run.
    if (pair && pair->earlierTexts.contains(unorderedDigestOf(pair->objects)) && outOfStep(level)) {
        texts.prepend(saved);
        texts.removeDuplicates();
    } else {
        texts.removeAll(saved);
    }
    return texts.mid(0, mostEarlierTexts);
}

} // namespace levelweft
