# Grows the plants of a terrain's density maps in square patches round the player, each at its prefab's size.

const LevelweftEngine = preload("engine.gd")
const LevelweftParser = preload("level_parser.gd")
const LevelweftArt = preload("art.gd")
const LevelweftTile = preload("terrain_tile.gd")
const _DETAIL_PREFIX: String = "detail."
# In squares of the heightmap.
const _PATCH_SIDE: int = 16
# How many plants a square of the thickest density gets.
const _PLANTS_PER_SQUARE: float = 4.0

# By prefab: a mesh node outside the tree that every plant copies, or null.
var _patterns: Dictionary = {}


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for pattern in _patterns.values():
			if pattern != null:
				pattern.free()


func drop_beyond(tile: LevelweftTile, point: Vector3, reach: float) -> void:
	var patches: Dictionary = tile.plants.get("patches", {})
	for patch in patches.keys():
		if _distance(tile, patch, point) > reach:
			patches[patch].queue_free()
			var _had: bool = patches.erase(patch)


# Grows one patch, unless `grows_all`.
func grow_within(tile: LevelweftTile, point: Vector3, reach: float, grows_all: bool, builder: Object) -> void:
	if tile.distance_to(point) >= reach:
		return
	if tile.plants.size() == 0:
		tile.plants = {"patches": {}, "densities": _densities_of(tile, builder)}
	var count: int = int((tile.side - 1.0) / _PATCH_SIDE)
	var first: Vector2 = ((tile.offset_of(point) - Vector2.ONE * reach) / _patch_size(tile)).floor()
	var last: Vector2 = ((tile.offset_of(point) + Vector2.ONE * reach) / _patch_size(tile)).ceil()
	for z in range(int(max(first.y, 0)), int(min(last.y, count))):
		for x in range(int(max(first.x, 0)), int(min(last.x, count))):
			var patch: Vector2 = Vector2(x, z)
			if not tile.plants.patches.has(patch) and _distance(tile, patch, point) < reach:
				_grow(tile, patch)
				if not grows_all:
					return


func _patch_size(tile: LevelweftTile) -> Vector2:
	return Vector2(tile.size.x, tile.size.z) / (tile.side - 1) * _PATCH_SIDE


func _distance(tile: LevelweftTile, patch: Vector2, point: Vector3) -> float:
	var size: Vector2 = _patch_size(tile)
	var gap: Vector2 = (tile.offset_of(point) - (patch + Vector2.ONE / 2) * size).abs() - size / 2
	return Vector2(max(gap.x, 0), max(gap.y, 0)).length()


# By prefab: a byte for each square, with the first row at the least Z.
func _densities_of(tile: LevelweftTile, builder: Object) -> Dictionary:
	var densities: Dictionary = {}
	for field in tile.properties:
		if not field.begins_with(_DETAIL_PREFIX):
			continue
		var prefab: String = field.trim_prefix(_DETAIL_PREFIX)
		if not _patterns.has(prefab):
			_patterns[prefab] = _pattern_of(prefab, builder)
		var image: Image = LevelweftArt.read_image(tile.path_of(field)) if _patterns[prefab] != null else null
		if image != null:
			image.convert(Image.FORMAT_L8)
			image.resize(tile.side - 1, tile.side - 1, Image.INTERPOLATE_NEAREST)
			image.flip_y()
			densities[prefab] = image.get_data()
	return densities


func _pattern_of(prefab: String, builder: Object) -> Node:
	var pattern: Node = LevelweftEngine.make("MeshInstance3D")
	var scene: PackedScene = builder.scene_named(prefab)
	if scene != null:
		var instance: Node = LevelweftEngine.instantiate(scene)
		_copy_first_mesh(instance, pattern)
		instance.free()
	if pattern.mesh == null:
		var line: LevelweftParser.LevelweftObject = LevelweftParser.LevelweftObject.new()
		line.prefab = prefab
		pattern.mesh = builder.model_for(line).get("mesh")
		pattern.scale = Vector3.ONE * (1.0 if builder.catalog.describe(prefab).has("model") else builder.stage.cellSize)
	if pattern.mesh == null:
		pattern.free()
		return null
	return pattern


func _copy_first_mesh(node: Node, pattern: Node) -> void:
	if node.is_class(pattern.get_class()) and node.mesh != null:
		pattern.mesh = node.mesh
		pattern.material_override = node.material_override
	for child in node.get_children():
		if pattern.mesh == null:
			_copy_first_mesh(child, pattern)
	if pattern.mesh != null and LevelweftEngine.is_3d(node):
		pattern.transform = node.transform * pattern.transform


func _grow(tile: LevelweftTile, patch: Vector2) -> void:
	var holder: Node = LevelweftEngine.make("Node3D")
	for prefab in tile.plants.densities:
		var random: RandomNumberGenerator = RandomNumberGenerator.new()
		random.seed = hash([prefab, patch, tile.corner])
		var places: Array = _places_in(tile, patch, prefab, random)
		if places.size() == 0:
			continue
		var multimesh: MultiMesh = MultiMesh.new()
		multimesh.transform_format = MultiMesh.TRANSFORM_3D
		multimesh.mesh = _patterns[prefab].mesh
		multimesh.instance_count = places.size()
		for at in places.size():
			var along: Vector2 = places[at] * _patch_size(tile) / _PATCH_SIDE
			var origin: Vector3 = Vector3(along.x, tile.height_at(places[at]), -along.y)
			LevelweftEngine.set_instance(multimesh, at, Basis(Vector3.UP, random.randf() * TAU), origin, _patterns[prefab])
		var plants: Node = LevelweftEngine.make("MultiMeshInstance3D")
		plants.name = prefab.get_file()
		plants.multimesh = multimesh
		plants.material_override = _patterns[prefab].material_override
		holder.add_child(plants)
	tile.plants.patches[patch] = holder
	tile.node.add_child(holder)


# In samples.
func _places_in(tile: LevelweftTile, patch: Vector2, prefab: String, random: RandomNumberGenerator) -> Array:
	var places: Array = []
	for z in range(int(patch.y) * _PATCH_SIDE, int(patch.y + 1) * _PATCH_SIDE):
		for x in range(int(patch.x) * _PATCH_SIDE, int(patch.x + 1) * _PATCH_SIDE):
			var density: float = tile.plants.densities[prefab][z * (tile.side - 1) + x] / 255.0
			for _plant in int(density * _PLANTS_PER_SQUARE + random.randf() * 0.999):
				places.append(Vector2(x + random.randf(), z + random.randf()))
	return places
