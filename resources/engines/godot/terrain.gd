# A level's Terrain lines. Those near the player are built, and dropped again behind them.

const LevelweftTile = preload("terrain_tile.gd")
const LevelweftPlants = preload("terrain_plants.gd")
# Things are dropped farther out than they are built, so that pacing rebuilds none.
const _DROP_MARGIN: float = 1.25

var _tiles: Array = []
var _plants: LevelweftPlants = LevelweftPlants.new()
# The shaders and pictures that the tiles share.
var _shared: Dictionary = {}


func has_tiles() -> bool:
	return _tiles.size() > 0


# False, with an error, when the line has no size or its heightmap is missing.
func add(line: Object, folder: String) -> bool:
	var tile: LevelweftTile = LevelweftTile.new()
	if not tile.describe(line, folder, _shared):
		return false
	_tiles.append(tile)
	return true


# Builds all that is near `point` if `builds_all`, and else the nearest tile or some plants.
func follow(point: Vector3, builds_all: bool, builder: Object) -> void:
	var reach: float = builder.loader.terrain_distance
	var nearest: LevelweftTile = null
	for tile in _tiles:
		var distance: float = tile.distance_to(point)
		if tile.node != null and distance > reach * _DROP_MARGIN:
			tile.drop()
		elif tile.node == null and not tile.has_failed and distance < reach:
			if builds_all:
				tile.build(builder)
			elif nearest == null or distance < nearest.distance_to(point):
				nearest = tile
	if nearest != null:
		nearest.build(builder)
	for tile in _tiles:
		if tile.node != null:
			_plants.drop_beyond(tile, point, builder.loader.plant_distance * _DROP_MARGIN)
			_plants.grow_within(tile, point, builder.loader.plant_distance, builds_all, builder)
