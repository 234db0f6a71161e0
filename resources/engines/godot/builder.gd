# Builds one level outside the tree, so that nothing gets ready until it has its pose and its properties.
# This is what 2D and 3D have in common.

const LevelweftEngine = preload("engine.gd")
const LevelweftParser = preload("level_parser.gd")
const LevelweftCatalog = preload("catalog.gd")
const LevelweftArt = preload("art.gd")
const LevelweftValues = preload("values.gd")

# The roles that stop the player, and those that notice the player.
const BLOCKING_ROLES: Array = ["solid", "barrier", "one-way", "mover", "door", "gate"]
const SENSING_ROLES: Array = ["hazard", "exit", "pickup", "key", "switch", "portal", "ladder", "spring"]
const _SCENE_EXTENSIONS: Array = ["tscn", "scn", "glb", "gltf", "gltf.glb", "blend", "fbx"]

var loader: Node = null
var level_name: String = ""
var level_path: String = ""
var level: LevelweftParser = null
# The id that the player arrives at, or empty.
var entry: String = ""
var catalog: LevelweftCatalog = null
var art: LevelweftArt = null
var stage: Dictionary = {}

var root: Node = null
var built_count: int = 0
var missing_prefabs: Array = []
var nodes_by_id: Dictionary = {}
# The doors and gates that are no scenes of the game's. Those that were opened are freed.
var own_locks: Array = []
# The lines of the spawn and of `entry`; null where the level has none.
var spawn: LevelweftParser.LevelweftObject = null
var arrival: LevelweftParser.LevelweftObject = null

var _scenes: Dictionary = {}
# Pairs of a node and its line.
var _placed: Array = []


# A level that is entered at an id and has no spawn gets `last_spawn`, which may be null.
func build(last_spawn: LevelweftParser.LevelweftObject) -> void:
	stage = catalog.stage_of(level_path, level.objects)
	_arrive(last_spawn)
	_place_all()
	for placed in _placed:
		var declared: Dictionary = catalog.describe(placed[1].prefab).get("properties", {})
		placed[0].set_meta("level_values", LevelweftValues.of(placed[1], declared, self))


# Runs once the level is in the tree, and then every frame.
func follow(_is_first: bool) -> void:
	pass


# Moves a node that is not part of the level to the arrival.
func bring(_node: Node) -> void:
	pass


# The loader's own coordinates for `numbers`, which are u v u v ... on the working plane.
func points_at(_numbers: Array, _object: LevelweftParser.LevelweftObject) -> Array:
	return []


# Each name is looked up once. Null when there is no such scene.
func scene_named(prefab: String) -> PackedScene:
	if not _scenes.has(prefab):
		_scenes[prefab] = null
		for extension in _SCENE_EXTENSIONS:
			var path: String = "%s/%s.%s" % [loader.prefab_folder, prefab, extension]
			if _scenes[prefab] == null and ResourceLoader.exists(path):
				_scenes[prefab] = load(path) as PackedScene
	return _scenes[prefab]


func report_missing(prefab: String) -> void:
	_report(prefab, "there is no scene \"%s\" in the prefab folder, and no art of that name")


func _place_all() -> void:
	pass


func _arrive(last_spawn: LevelweftParser.LevelweftObject) -> void:
	for object in level.objects:
		if spawn == null and catalog.describe(object.prefab).role == "spawn":
			spawn = object
		if arrival == null and entry != "" and object.properties.get("id", "") == entry:
			arrival = object
	if arrival == null:
		if entry != "":
			push_warning("Levelweft: nothing in %s has the id \"%s\"" % [level_path, entry])
		return
	if spawn == null and last_spawn != null:
		spawn = LevelweftParser.LevelweftObject.new()
		spawn.prefab = last_spawn.prefab
		spawn.scale = last_spawn.scale
		level.objects.append(spawn)
	if spawn != null:
		spawn.position = arrival.position


func _report(prefab: String, warning: String) -> void:
	if not missing_prefabs.has(prefab):
		missing_prefabs.append(prefab)
		push_warning("Levelweft: " + warning % prefab)


# Null when the game has no scene for the prefab, or one for the other kind of level.
func _instance_of(prefab: String, is_3d: bool) -> Node:
	var scene: PackedScene = scene_named(prefab)
	if scene == null:
		return null
	var node: Node = LevelweftEngine.instantiate(scene)
	if (LevelweftEngine.is_3d(node) if is_3d else node is Node2D):
		return node
	node.free()
	_scenes[prefab] = null
	_report(prefab, "the scene \"%s\" does not have a " + ("3D" if is_3d else "2D") + " node as its root, as the loader has")
	return null


# Whether the player has taken or opened it already. A switch stays where it is.
func _is_gone(object: LevelweftParser.LevelweftObject, prefab: Dictionary) -> bool:
	var is_gone: bool = not prefab.role in ["decor", "floor", "solid", "switch"] and loader.progress.is_used(_facts_of(object))
	built_count += int(is_gone)
	return is_gone


func _facts_of(object: LevelweftParser.LevelweftObject) -> Dictionary:
	var prefab: Dictionary = catalog.describe(object.prefab)
	var link: String = object.properties.get("link", "")
	return {
		"prefab": object.prefab,
		"level": level_name,
		"identity": "%s:%s:%s" % [level_name, object.prefab, object.position],
		"role": prefab.role,
		"layer": _layer_of(object, prefab),
		"link": link if link != "" else prefab.link,
		"is_carried": object.properties.get("carry", "") == "true",
	}


func _layer_of(object: LevelweftParser.LevelweftObject, prefab: Dictionary) -> String:
	var own: String = object.properties.get("layer", "")
	return own if own != "" else prefab.layer


# Hands a node its line. `sensor` is the area of a node that the loader has made, and else null.
func _adopt(node: Node, object: LevelweftParser.LevelweftObject, sensor: Node) -> void:
	var facts: Dictionary = _facts_of(object)
	node.set_meta("level_properties", object.properties)
	node.set_meta("level_object", facts)
	node.set_meta("level_loader", loader)
	node.add_to_group("level_" + facts.role.replace("-", "_"))
	var outline: Array = _outline_of(object)
	if outline.size() > 0:
		node.set_meta("level_outline", points_at(outline, object))
	var id: String = object.properties.get("id", "")
	if id != "" and not nodes_by_id.has(id):
		nodes_by_id[id] = node
	if sensor != null:
		LevelweftEngine.on_body_entered(sensor, loader, "_touch_own", node)
		if facts.role in ["door", "gate"]:
			own_locks.append(node)
	elif node.has_signal("body_entered") and (facts.is_carried or object.properties.has("next")):
		LevelweftEngine.on_body_entered(node, loader, "_touch_scene", node)
	_placed.append([node, object])


func _is_outlined(object: LevelweftParser.LevelweftObject) -> bool:
	return object.properties.has("shape") or object.properties.has("polygon") or object.properties.has("polyline")


# Where it lies on the working plane.
func _point_of(object: LevelweftParser.LevelweftObject) -> Vector2:
	return Vector2(object.position.x, object.position.y if stage.plane == "XY" else -object.position.z)


func _scale_of(object: LevelweftParser.LevelweftObject) -> Vector2:
	return Vector2(object.scale.x, object.scale.y if stage.plane == "XY" else object.scale.z)


# In radians, clockwise on the screen. Once X has laid an object flat, Z turns it about the vertical too.
func _turn_of(object: LevelweftParser.LevelweftObject) -> float:
	var degrees: Vector3 = object.rotation_degrees
	if stage.plane == "XY":
		return -degrees.z * PI / 180
	var tilt: float = fposmod(degrees.x, 360.0)
	return (-degrees.y + (degrees.z if tilt == 90 else (-degrees.z if tilt == 270 else 0.0))) * PI / 180


# Mirrors a picture about its middle as flip= says.
func _flips_of(object: LevelweftParser.LevelweftObject) -> Transform2D:
	var letters: String = object.properties.get("flip", "")
	if letters.lstrip("dhv") != "":
		letters = ""
	var signs: Vector2 = Vector2(-1 if "h" in letters else 1, -1 if "v" in letters else 1)
	if "d" in letters:
		return Transform2D(Vector2(0, signs.y), Vector2(signs.x, 0), Vector2.ZERO)
	return _stretch(signs)


static func _stretch(by: Vector2) -> Transform2D:
	return Transform2D(Vector2(by.x, 0), Vector2(0, by.y), Vector2.ZERO)


# The corners of a zone or the points of a path, as u v u v ... on the working plane.
func _outline_of(object: LevelweftParser.LevelweftObject) -> Array:
	if not _is_outlined(object):
		return []
	var points: Array = []
	var numbers: Array = LevelweftValues.numbers_in(object.properties.get("polygon", object.properties.get("polyline", "")))
	for at in range(1, numbers.size(), 2):
		points.append(Vector2(numbers[at - 1], numbers[at]))
	if points.size() < 2:
		var is_round: bool = object.properties.get("shape", "") == "ellipse"
		var corners: int = 24 if is_round else 4
		points = []
		for at in corners:
			var heading: Vector2 = Vector2.RIGHT.rotated(TAU * (at + 0.5) / corners)
			points.append((heading if is_round else Vector2(sign(heading.x), sign(heading.y))) * stage.cellSize / 2)
	var outline: Array = []
	for point in points:
		var placed: Vector2 = _point_of(object) + (point * _scale_of(object)).rotated(-_turn_of(object))
		outline += [placed.x, placed.y]
	return outline
