# Builds one level at a time as its children, so that one scene serves the whole game.
# On a Node2D it builds 2D levels, and on any other node 3D ones. The settings are in settings.gd.
extends "settings.gd"

signal level_loaded(level_name)
# A key, switch or pickup was taken, or a door or gate was opened.
signal object_used(node)

const LevelweftEngine = preload("engine.gd")
const LevelweftParser = preload("level_parser.gd")
const LevelweftCatalog = preload("catalog.gd")
const LevelweftArt = preload("art.gd")
const LevelweftProgress = preload("progress.gd")
const LevelweftBuilder = preload("builder.gd")
const LevelweftBuilder2D = preload("builder_2d.gd")
const LevelweftBuilder3D = preload("builder_3d.gd")
const _SECONDS_BETWEEN_LOOKS: float = 0.5
# Physics reports a body that starts inside an area within this many steps.
const _ARRIVAL_STEPS: int = 4

# Empty and null until a level is loaded.
var level_name: String = ""
var level: LevelweftParser = null
var missing_prefabs: Array = []
var progress: LevelweftProgress = LevelweftProgress.new()

var _shown: LevelweftBuilder = null
# Built, and waiting for the physics step to end.
var _waiting: LevelweftBuilder = null
var _fingerprint_when_read: String = ""
var _seconds_since_look: float = 0.0
var _steps_since_arrival: int = 0


func _ready() -> void:
	if level == null and _waiting == null and first_level != "":
		var _loaded: bool = load_level(first_level)
	elif _shown != null:
		_shown.follow(true)


func _process(delta: float) -> void:
	if _shown == null:
		return
	_shown.follow(false)
	_seconds_since_look += delta
	if reload_on_save and OS.is_debug_build() and _seconds_since_look >= _SECONDS_BETWEEN_LOOKS:
		_seconds_since_look = 0.0
		var fingerprint: String = _fingerprint(_shown.level_path)
		if LevelweftEngine.file_exists(_shown.level_path) and fingerprint != _fingerprint_when_read:
			_fingerprint_when_read = fingerprint
			var _loaded: bool = load_level(level_name, _shown.entry)


func _physics_process(_delta: float) -> void:
	_steps_since_arrival += 1


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _waiting != null:
		_waiting.root.free()


# "2", "Level2" and "Level2.txt" are the same level. The player arrives at the object whose id is `entry`.
# When the level is missing, or none of it can be built, the current one stays. During a physics step, as in
# body_entered, the new level takes the place of the old when that step has ended.
func load_level(wanted: String, entry: String = "") -> bool:
	var stem: String = wanted.trim_suffix(".txt")
	if stem.lstrip("0123456789") == "":
		stem = "Level" + stem
	if _waiting != null and _waiting.level_name == stem and _waiting.entry == entry:
		return true
	var builder: LevelweftBuilder = _build(stem, entry)
	if builder == null:
		return false
	if _waiting != null:
		_waiting.root.free()
	_waiting = builder
	if _shown != null and Engine.is_in_physics_frame():
		call_deferred("_show_waiting")
	else:
		_show_waiting()
	return true


func load_number(number: int) -> bool:
	return load_level(str(number))


# Follows the next= and entry= of `exit`, or else of the level's first exit that has one. False when there is
# none, as at the end of a game.
func load_next(exit: Node = null) -> bool:
	if exit != null:
		return _follow(exit.get_meta("level_properties"))
	if level != null:
		for object in level.objects:
			if object.properties.get("next", "") != "":
				return _follow(object.properties)
	return false


# The node of the object with this id, or null.
func find_object(id: String) -> Node:
	var has_node: bool = _shown != null and is_instance_valid(_shown.nodes_by_id.get(id))
	return _shown.nodes_by_id[id] if has_node else null


# The player takes a key, switch or pickup. All but a switch are freed, and are not built again.
func take(node: Node) -> void:
	var object: Dictionary = node.get_meta("level_object")
	if progress.take(object):
		emit_signal("object_used", node)
	if object.role != "switch":
		node.queue_free()


func can_open(lock: Node) -> bool:
	return progress.can_open(lock.get_meta("level_object"))


# Opens a door or gate for good and frees it, if the player has its key or has pressed its switch.
func open(lock: Node) -> bool:
	if not progress.open(lock.get_meta("level_object")):
		return false
	if not lock.is_queued_for_deletion():
		emit_signal("object_used", lock)
		lock.queue_free()
	return true


# Forgets all that was taken and opened, for the levels that are loaded from now on.
func start_over() -> void:
	progress = LevelweftProgress.new()


func _follow(properties: Dictionary) -> bool:
	return properties.get("next", "") != "" and load_level(properties["next"], properties.get("entry", ""))


func _art_folder() -> String:
	var engine: Resource = LevelweftEngine
	return engine.resource_path.get_base_dir() + "/art"


func _fingerprint(path: String) -> String:
	return LevelweftEngine.fingerprint(path) + LevelweftEngine.fingerprint(_art_folder() + "/catalog.json")


# Null when it fails.
func _build(stem: String, entry: String) -> LevelweftBuilder:
	var path: String = "%s/%s.txt" % [level_folder, stem]
	if not LevelweftEngine.file_exists(path):
		push_error("Levelweft: there is no %s" % path)
		if not LevelweftEngine.file_exists("res://project.godot"):
			push_error("Levelweft: an exported game gets its levels from the Levelweft plugin; enable that in the project's settings")
		return null
	var fingerprint: String = _fingerprint(path)
	var builder: LevelweftBuilder = null
	if is_class("Node2D"):
		builder = LevelweftBuilder2D.new()
	else:
		builder = LevelweftBuilder3D.new()
	builder.loader = self
	builder.level_name = stem
	builder.level_path = path
	builder.entry = entry
	builder.level = LevelweftParser.new(LevelweftEngine.read_text(path))
	builder.catalog = LevelweftCatalog.new(_art_folder() + "/catalog.json")
	builder.art = LevelweftArt.new(_art_folder())
	for problem in builder.level.problems:
		push_error("Levelweft: %s, %s" % [path, problem])
	builder.build(_shown.spawn if _shown != null else null)
	missing_prefabs = builder.missing_prefabs
	if builder.built_count == 0 and builder.level.objects.size() + builder.level.problems.size() > 0:
		push_error("Levelweft: nothing in %s could be built" % path)
		builder.root.free()
		return null
	_fingerprint_when_read = fingerprint
	return builder


func _show_waiting() -> void:
	if _waiting == null:
		return
	if _shown != null:
		remove_child(_shown.root)
		_shown.root.queue_free()
	_shown = _waiting
	_waiting = null
	level = _shown.level
	level_name = _shown.level_name
	_steps_since_arrival = 0
	add_child(_shown.root)
	if is_inside_tree():
		if _shown.arrival != null:
			_bring_players()
		_shown.follow(true)
	emit_signal("level_loaded", level_name)


# A player who is part of the level has been built at the arrival.
func _bring_players() -> void:
	for player in get_tree().get_nodes_in_group("player"):
		if not str(player.get_path()).begins_with(str(_shown.root.get_path()) + "/"):
			_shown.bring(player)


# The game's own scenes take and open for themselves, but a carried key must not be lost with its level.
func _touch_scene(body: Node, node: Node) -> void:
	if not body.is_in_group("player"):
		return
	var object: Dictionary = node.get_meta("level_object")
	if object.is_carried and object.role in ["key", "switch"] and progress.take(object):
		emit_signal("object_used", node)
	if _steps_since_arrival > _ARRIVAL_STEPS or node != find_object(_shown.entry):
		var _loaded: bool = load_next(node)


func _touch_own(body: Node, node: Node) -> void:
	var role: String = node.get_meta("level_object").role
	if body.is_in_group("player") and role in ["key", "switch", "pickup"]:
		take(node)
	elif body.is_in_group("player") and role in ["door", "gate"]:
		var _opened: bool = open(node)
	if body.is_in_group("player") and role in ["switch", "door", "gate"]:
		_open_linked_locks(node.get_meta("level_object"))
	_touch_scene(body, node)


# A tall gate is several objects, which open as one. Each small door takes a key of its own.
func _open_linked_locks(touched: Dictionary) -> void:
	for lock in _shown.own_locks if _shown != null else []:
		if is_instance_valid(lock) and progress.opens_with(lock.get_meta("level_object"), touched):
			var _opened: bool = open(lock)
