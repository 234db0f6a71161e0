#include "ui/features/terrain/scatter_page.h"

#include "core/generate/scatter/scatter.h"
#include "core/model/objects/outline.h"
#include "ui/features/recipes/seed_gallery.h"

#include <QBoxLayout>
#include <QPushButton>

namespace levelweft {
namespace {

/// The outline of the single selected object, or else the rectangle round the selection. Empty with nothing
/// selected.
QPolygonF selectedRegion(const Session& session) {
    const Level& level = session.level();
    const ObjectIds ids = session.selection().ids();
    if (const auto outline =
            ids.size() == 1 ? Outline::of(level.objects[ids.front()], level.grid) : std::nullopt) {
        return outline->line();
    }
    Area area;
    for (const ObjectId id : ids) {
        area = area.united(level.grid.areaOf(level.grid.cellOf(level.objects[id].position)));
    }
    return area.isEmpty() ? QPolygonF()
                          : QPolygonF(QRectF(area.left, area.bottom, area.width(), area.height()));
}

QString brushPrefabs(Shell& shell) {
    QStringList names;
    for (const Object& object : shell.workspace().brush().stamp) {
        names += object.prefab.text();
    }
    names.removeDuplicates();
    return names.join(',');
}

void addScatter(Shell& shell) {
    RecipeRequest request{scatterKind};
    if (const QString prefabs = brushPrefabs(shell); !prefabs.isEmpty()) {
        request.values.set("prefabs", prefabs);
    }
    const QPolygonF region = selectedRegion(shell.session());
    RecipesPanel::of(shell).add(
        region.isEmpty() ? request : scatterWithin(request, region, shell.session().level().grid),
        !region.isEmpty());
}

} // namespace

void addScatterPage(Shell& shell) {
    auto* page = new RecipePage(shell, scatterKind);
    auto* row = new QHBoxLayout;
    auto* takeBrush = new QPushButton("Use the Brush");
    takeBrush->setToolTip("Scatter the prefabs that are chosen in the palette.");
    QObject::connect(takeBrush, &QPushButton::clicked, page, [&shell, page] {
        RecipeRequest request = page->request();
        request.values.set("prefabs", brushPrefabs(shell));
        page->run("Scatter prefabs", request);
    });
    row->addWidget(takeBrush);
    row->addWidget(rerollButton(*page));
    row->addWidget(galleryButton(shell, *page));
    page->extras().addLayout(row);
    RecipesPanel::of(shell).addStarter(
        "Scatter", {.id = "scatter.add", .text = "Add a &Scatter", .icon = "scatter", .run = [&shell] {
                        addScatter(shell);
                    }});
}

} // namespace levelweft
