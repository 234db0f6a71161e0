# Builds one level at a time as its children, so that one scene serves the whole game.
# This file serves Godot 3 and Godot 4. What differs between them, and the settings, are in engine.gd.
extends "engine.gd"

signal level_loaded(level_name)

const LevelParser = preload("level_parser.gd")
const _SCENE_EXTENSIONS: Array = ["tscn", "scn", "glb", "gltf", "gltf.glb", "fbx"]
const _SECONDS_BETWEEN_LOOKS: float = 0.5

# Empty and null until a level is loaded.
var level_name: String = ""
var level: LevelParser = null
var missing_prefabs: Array = []

var _root: Node = null
var _scenes: Dictionary = {}
var _fingerprint_when_read: String = ""
var _seconds_since_look: float = 0.0


func _ready() -> void:
	if level == null and first_level != "":
		var _loaded: bool = load_level(first_level)


func _process(delta: float) -> void:
	_seconds_since_look += delta
	if reload_on_save and OS.is_debug_build() and level != null and _seconds_since_look >= _SECONDS_BETWEEN_LOOKS:
		_seconds_since_look = 0.0
		var path: String = _path_of(level_name)
		if _file_exists(path) and _fingerprint(path) != _fingerprint_when_read:
			var _loaded: bool = load_level(level_name)


# "2", "Level2" and "Level2.txt" are the same level. When it is missing, the current one stays.
func load_level(wanted: String) -> bool:
	var stem: String = wanted.trim_suffix(".txt")
	if stem.lstrip("0123456789") == "":
		stem = "Level" + stem
	var path: String = _path_of(stem)
	if not _file_exists(path):
		push_error("Levelweft: there is no %s" % path)
		return false
	_fingerprint_when_read = _fingerprint(path)
	level = LevelParser.new(_read_text(path))
	level_name = stem
	for problem in level.problems:
		push_error("Levelweft: %s, %s" % [path, problem])
	_build()
	emit_signal("level_loaded", level_name)
	return true


func load_number(number: int) -> bool:
	return load_level(str(number))


# Follows the level's first next=. False when it has none, as at the end of a game.
func load_next() -> bool:
	if level != null:
		for object in level.objects:
			if object.properties.get("next", "") != "":
				return load_level(object.properties["next"])
	return false


func _path_of(stem: String) -> String:
	return "%s/%s.txt" % [level_folder, stem]


func _build() -> void:
	if _root != null:
		remove_child(_root)
		_root.queue_free()
	_scenes = {}
	missing_prefabs = []
	# Outside the tree nothing gets ready until it has its pose and its properties.
	_root = _new_group()
	for object in level.objects:
		_place(object)
	add_child(_root)


func _place(object: LevelParser.LevelObject) -> void:
	var scene: PackedScene = _scene_named(object.prefab)
	if scene == null:
		return
	var node: Node = _instantiate(scene)
	if not _is_3d(node):
		node.free()
		_give_up_on(object.prefab, "the scene \"%s\" does not have a 3D node as its root")
		return
	node.transform.origin = object.position
	node.rotation_degrees = object.rotation_degrees
	node.scale *= object.scale
	node.set_meta("level_properties", object.properties)
	if object.properties.get("next", "") != "" and node.has_signal("body_entered"):
		_on_body_entered(node, "_enter_exit", object.properties["next"])
	_root.add_child(node)


# Each name is looked up once. Null when there is no such scene.
func _scene_named(prefab: String) -> PackedScene:
	if not _scenes.has(prefab):
		for extension in _SCENE_EXTENSIONS:
			var path: String = "%s/%s.%s" % [prefab_folder, prefab, extension]
			if _scenes.get(prefab) == null and ResourceLoader.exists(path):
				_scenes[prefab] = load(path) as PackedScene
		if _scenes.get(prefab) == null:
			_give_up_on(prefab, "there is no scene \"%s\" in the prefab folder")
	return _scenes[prefab]


func _give_up_on(prefab: String, warning: String) -> void:
	_scenes[prefab] = null
	missing_prefabs.append(prefab)
	push_warning("Levelweft: " + warning % prefab)


func _enter_exit(body: Node, next: String) -> void:
	if body.is_in_group("player"):
		# Physics does not allow areas to leave the tree while it reports on them.
		call_deferred("load_level", next)
