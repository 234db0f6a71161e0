#include "core/rules/bodies/bodies.h"

#include "core/model/meshes/model.h"
#include "core/model/objects/outline.h"
#include "core/model/space/cell_coverage.h"
#include "core/model/space/rotation.h"
#include "core/rules/bodies/model_body.h"

namespace levelweft {
namespace {

constexpr int squareBits = 4;
constexpr double mostSquares = 1024;
constexpr double mostMeasuredCells = 256 * 256;

CellRange squaresOf(const CellRange& cells) {
    return {{cells.low.u >> squareBits, cells.low.v >> squareBits},
            {cells.high.u >> squareBits, cells.high.v >> squareBits}};
}

/// Whether an object's outline is its collision shape. A mover's or an enemy's outline is its route instead.
bool isShapedByOutline(const Outline& outline, Role role) {
    return outline.form != Outline::Rectangle && outline.form != Outline::Text && role != Role::Mover &&
           (outline.form != Outline::Path || role == Role::Solid || role == Role::OneWay ||
            role == Role::Hazard);
}

} // namespace

Bodies::Bodies(const Level& level, const SpatialIndex& index, const Palette& palette, const ObjectIds& shaped)
    : level_(level), index_(index), grid_(level.grid), prefabs_(palette), tiles_(level, palette),
      headroom_(static_cast<float>(std::clamp(1.5, 0.95 * grid_.cellSize, 1.5 * grid_.cellSize))) {
    for (const ObjectId id : shaped) {
        const CellRange cells = cellsAround(level.objects[id]);
        shapedArea_ = shapedArea_.united(cells.area(grid_).grown(-grid_.cellSize * 1.5));
        if (const CellRange squares = squaresOf(cells); squares.count() > mostSquares) {
            oversizedShaped_.push_back(id);
        } else {
            squares.forEach([&](Cell square) { shapedBySquare_[square].push_back(id); });
        }
    }
}

ObjectIds Bodies::near(const CellRange& range) const {
    ObjectIds ids = index_.candidates(range.area(grid_).grown(grid_.cellSize * 0.25 + tiles_.reach()));
    const std::size_t indexed = ids.size();
    std::ranges::copy(oversizedShaped_, std::back_inserter(ids));
    squaresOf(range).forEach([&](Cell square) {
        if (const auto found = shapedBySquare_.find(square); found != shapedBySquare_.end()) {
            std::ranges::copy(found->second, std::back_inserter(ids));
        }
    });
    if (ids.size() > indexed) {
        std::ranges::sort(ids);
        ids.erase(std::ranges::unique(ids).begin(), ids.end());
    }
    return ids;
}

CellRange Bodies::cellsAround(const Object& object) {
    const Prefab& prefab = prefabOf(object);
    const Cell home = grid_.cellOf(object.position);
    if (isOneCell(object, prefab) && !prefab.track.exists()) {
        return CellRange{home, home}.grown(1);
    }
    Area area = Area::around(grid_.centerOf(home), 0);
    if (const auto road = roadOf(object, prefab)) {
        for (const RoadCell& cell : *road) {
            area = area.united(Area::around(grid_.centerOf(cell.cell), 0));
        }
    } else if (const Model* model = modelOf(prefab)) {
        area = area.united(footprintOf(*model, object, grid_).grown(-grid_.cellSize * 0.01));
    } else {
        for (const Figure& figure : figuresOf(object)) {
            area = area.united(figure.cellsAround(grid_).area(grid_).grown(-grid_.cellSize / 2));
        }
    }
    // A wall on the edge of a cell matters to the next one too.
    return CellRange::of(grid_, area).grown(1);
}

bool Bodies::isTilted(const Object& object, const Prefab& prefab) const {
    return grid_.plane == Plane::XZ &&
           (object.rotation.x != prefab.rotation.x || object.rotation.z != prefab.rotation.z);
}

bool Bodies::isUniform(const Object& object) {
    const Prefab& prefab = prefabOf(object);
    return !object.fields.hasOutlineKey() && !prefab.tile && prefab.model.isEmpty() &&
           !prefab.track.exists() && !isTilted(object, prefab) && std::fmod(grid_.turnOf(object), 90.0F) == 0;
}

std::vector<Figure> Bodies::figuresOf(const Object& object) {
    const Prefab& prefab = prefabOf(object);
    if (const Model* model = modelOf(prefab)) {
        const Area area = footprintOf(*model, object, grid_);
        Vec3 scale{static_cast<float>(area.width() / grid_.cellSize), 1, 1};
        scale[grid_.vAxis()] = static_cast<float>(area.height() / grid_.cellSize);
        return {{{object.prefab, grid_.positionAt(area.center()), {}, Fields().withScale(scale)}}};
    }
    if (const auto outline = Outline::of(object, grid_);
        outline && isShapedByOutline(*outline, prefab.role)) {
        return {{object, outline->line()}};
    }
    std::vector<Figure> figures = prefab.tile ? tiles_.figuresOf(object, prefab) : std::vector<Figure>();
    if (figures.empty()) {
        figures.push_back(
            {{object.prefab, object.position, object.rotation,
              object.fields.hasOutlineKey() ? Fields().withScale(object.fields.scale()) : object.fields}});
    }
    return figures;
}

void Bodies::addCellsFilled(const Object& object, const CellRange& range, Cells& cells) {
    const Prefab& prefab = prefabOf(object);
    // Enemies, portals and spawns take up one cell, whatever their size.
    if (isOneCell(object, prefab) || prefab.role == Role::Enemy || prefab.role == Role::Portal ||
        prefab.role == Role::Spawn) {
        if (const Cell home = grid_.cellOf(object.position); range.contains(home)) {
            cells.push_back(home);
        }
        return;
    }
    for (const Figure& figure : figuresOf(object)) {
        figure.cellsAround(grid_).within(range).forEach([&](Cell cell) {
            if (figure.fills(grid_, cell)) {
                cells.push_back(cell);
            }
        });
    }
}

void Bodies::addParts(const Object& object, const CellRange& range,
                      std::vector<std::pair<Cell, PartMask>>& parts) {
    const Prefab& prefab = prefabOf(object);
    std::vector<Figure> figures = isOneCell(object, prefab) ? std::vector<Figure>() : figuresOf(object);
    const bool isAsPlaced =
        figures.empty() || (figures.size() == 1 && figures[0].points.isEmpty() && figures[0].box == object);
    if (isAsPlaced && prefab.role != Role::Barrier && !grid_.isScaled(object) &&
        grid_.isOnGrid(object.position) && std::fmod(grid_.turnOf(object), 90.0F) == 0) {
        if (const Cell home = grid_.cellOf(object.position); range.contains(home)) {
            parts.emplace_back(home, wholeCell);
        }
        return;
    }
    if (isAsPlaced) {
        Vec3 scale = object.fields.scale();
        scale[grid_.vAxis()] *= prefab.role == Role::Barrier ? 0.25F : 1;
        figures = {{{object.prefab, object.position, object.rotation, Fields().withScale(scale)}}};
    }
    for (const Figure& figure : figures) {
        figure.cellsAround(grid_).within(range).forEach([&](Cell cell) {
            if (const PartMask mask = figure.partsIn(grid_, cell); mask != 0) {
                parts.emplace_back(cell, mask);
            }
        });
    }
}

const Model* Bodies::measurableModel(const Object& object, const Prefab& prefab) const {
    const Model* model = prefab.model.isEmpty() || grid_.plane != Plane::XZ ? nullptr : modelOf(prefab);
    return model &&
                   CellRange::of(
                       grid_,
                       footprintOf(*model, object, grid_).united(grid_.areaOf(grid_.cellOf(object.position))))
                           .count() <= mostMeasuredCells
               ? model
               : nullptr;
}

Bodies::Pose Bodies::poseOf(const Object& object) const {
    const Vec3 turn = object.rotation;
    const Vec3 scale = object.fields.scale();
    const QPoint shift = ((grid_.pointOf(object.position) - grid_.centerOf(grid_.cellOf(object.position))) *
                          1000 / grid_.cellSize)
                             .toPoint();
    return {object.prefab.number(),
            {turn.x, turn.y, turn.z, scale.x, scale.y, scale.z, static_cast<float>(shift.x()),
             static_cast<float>(shift.y())}};
}

std::optional<std::vector<RoadCell>> Bodies::roadOf(const Object& object, const Prefab& prefab) {
    if (!prefab.track.exists() || grid_.plane != Plane::XZ) {
        return std::nullopt;
    }
    const PieceShape& shape =
        *pieceShapes_.get(prefab.name, [&] { return std::optional(PieceShape(prefab, grid_)); });
    const std::optional<PiecePlace> place = shape.placeOf(object);
    if (!place) {
        return std::nullopt;
    }
    std::vector<RoadCell> road = shape.road();
    std::ranges::transform(road, road.begin(), *place);
    return road;
}

void Bodies::addTreads(const Object& object, const CellRange& range, std::vector<Tread>& treads) {
    const Prefab& prefab = prefabOf(object);
    if (isOneCell(object, prefab) && !prefab.track.exists()) {
        if (const Cell home = grid_.cellOf(object.position); range.contains(home)) {
            treads.push_back({home, heightOf(object.position)});
        }
        return;
    }
    if (const auto road = roadOf(object, prefab)) {
        for (const RoadCell& cell : *road) {
            if (range.contains(cell.cell)) {
                treads.push_back({cell.cell, static_cast<float>(cell.height), Tread::Plain,
                                  static_cast<std::uint8_t>(~cell.openSides & 0xfU)});
            }
        }
        return;
    }
    if (const Model* model = measurableModel(object, prefab)) {
        const auto [known, isNew] = modelTreads_.try_emplace(poseOf(object));
        if (isNew) {
            known->second = treadsOfModel(*model, object, grid_);
        }
        for (Tread tread : known->second) {
            tread.cell = tread.cell + grid_.cellOf(object.position);
            tread.height += object.position.y;
            if (range.contains(tread.cell)) {
                treads.push_back(tread);
            }
        }
        if (!known->second.empty()) {
            return;
        }
    }
    if (grid_.isScaled(object) && isTilted(object, prefab) && addRampTreads(object, range, treads)) {
        return;
    }
    scratch_.clear();
    addCellsFilled(object, range, scratch_);
    for (const Cell cell : scratch_) {
        treads.push_back({cell, heightOf(object.position)});
    }
}

/// Returns false, and adds nothing, for a floor so steep that its rotation cannot have been meant as a slope.
bool Bodies::addRampTreads(const Object& object, const CellRange& range, std::vector<Tread>& treads) {
    const Eigen::Matrix3d turn =
        rotationMatrix(object.rotation) * rotationMatrix(prefabOf(object).rotation).transpose();
    const Eigen::Vector3d up = turn.col(1);
    if (std::abs(up.y()) < 0.1) {
        return false;
    }
    const Vec3 scale = absoluteAtLeast(object.fields.scale(), 1);
    cellsAround(object).within(range).forEach([&](Cell cell) {
        const QPointF offset = grid_.centerOf(cell) - grid_.pointOf(object.position);
        const double rise = -(up.x() * offset.x() + up.z() * offset.y()) / up.y();
        const Eigen::Vector3d own =
            turn.transpose() * Eigen::Vector3d(offset.x(), rise, offset.y()) * 2 / grid_.cellSize;
        if (std::abs(own.x()) <= scale.x + 0.01 && std::abs(own.z()) <= scale.z + 0.01) {
            treads.push_back({cell, static_cast<float>(object.position.y + rise)});
        }
    });
    return true;
}

void Bodies::addObstacles(const Object& object, const CellRange& range, std::vector<Obstacle>& obstacles) {
    const Prefab& prefab = prefabOf(object);
    const float base = heightOf(object.position);
    if (const Model* model = measurableModel(object, prefab)) {
        const auto [known, isNew] = modelObstacles_.try_emplace(poseOf(object));
        if (isNew) {
            known->second = obstaclesOfModel(*model, object, grid_);
        }
        for (const Obstacle& own : known->second) {
            if (const Cell cell = own.cell + grid_.cellOf(object.position); range.contains(cell)) {
                obstacles.push_back({cell, own.from + base, own.to + base, base, 0, own.lanes});
            }
        }
        return;
    }
    const auto size = static_cast<float>(grid_.cellSize);
    const float cellsTall = grid_.plane == Plane::XZ ? std::abs(object.fields.scale().y) : 1;
    // A floor may be sunk halfway into the topmost cell of a box.
    Obstacle wall{.from = base - headroom_ + size / 1000,
                  .to = base + (std::max(cellsTall - 0.5F, cellsTall / 2) - 0.001F) * size,
                  .base = base,
                  .extraDepth = std::max(cellsTall - 1, 0.0F) * size / 2};
    if (prefab.role == Role::Barrier) {
        return addThinWall(object, wall, range, obstacles);
    }
    if (isOneCell(object, prefab)) {
        wall.cell = grid_.cellOf(object.position);
        if (range.contains(wall.cell)) {
            obstacles.push_back(wall);
        }
        return;
    }
    scratch_.clear();
    addCellsFilled(object, range, scratch_);
    for (const Cell cell : scratch_) {
        wall.cell = cell;
        obstacles.push_back(wall);
    }
}

/// A thin wall closes the cell edges along it. One in the middle of a cell closes the edge that it faces.
void Bodies::addThinWall(const Object& object, Obstacle wall, const CellRange& range,
                         std::vector<Obstacle>& obstacles) const {
    const Grid halves{grid_.plane, grid_.cellSize / 2};
    const int heading = grid_.headingOf(object);
    Cell edge = halves.cellOf(object.position);
    if (((edge.u + edge.v) & 1) == 0 && !((heading % 2 == 1 ? edge.u : edge.v) & 1)) {
        edge = edge + headings[heading];
    }
    const bool isUpright = (edge.u & edge.v & 1) != 0 ? heading % 2 == 1 : (edge.u & 1) != 0;
    const double reach = std::max(std::abs(double{object.fields.scale().x}), 1.0);
    const int middle = isUpright ? edge.v : edge.u;
    const auto first = static_cast<int>(
        std::max<double>(std::ceil((middle - reach) / 2), isUpright ? range.low.v : range.low.u));
    const auto last = static_cast<int>(
        std::min<double>(std::floor((middle + reach) / 2), isUpright ? range.high.v : range.high.u));
    const int crossing = isUpright ? 1 : 0;
    for (int along = first; along <= last; ++along) {
        const Cell beyond = isUpright ? Cell{(edge.u + 1) >> 1, along} : Cell{along, (edge.v + 1) >> 1};
        for (const auto& [cell, side] :
             {std::pair(beyond, crossing + 2), {beyond - headings[crossing], crossing}}) {
            if (range.contains(cell)) {
                wall.cell = cell;
                wall.lanes = static_cast<std::uint16_t>(Obstacle::lanesOf(side));
                obstacles.push_back(wall);
            }
        }
    }
}

} // namespace levelweft
