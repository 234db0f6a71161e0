# A game for the tests to play. Its steps, "verb" or "verb=argument", are the lines of res://steps.txt.
extends SceneTree

const LevelLoader = preload("res://addons/levelweft/level_loader.gd")

var _loader: LevelLoader = LevelLoader.new()
var _steps: Array = []


func _init() -> void:
	_steps = Array(_loader._read_text("res://steps.txt").split("\n", false))
	var _status: int = _loader.connect("level_loaded", self, "_announce")


# One step a frame, so that deferred calls run in between.
func _idle(_delta: float) -> bool:
	var step: Array = Array((_steps.pop_front() + "=").split("="))
	call("_" + step[0], step[1])
	if _steps.empty():
		print("finished")
		_loader.free()
		quit()
	return false


func _announce(level_name: String) -> void:
	print("loaded ", level_name)


func _start(_argument: String) -> void:
	root.add_child(_loader)


func _load(level: String) -> void:
	print(_loader.load_level(level))


func _number(number: String) -> void:
	print(_loader.load_number(int(number)))


func _next(_argument: String) -> void:
	print(_loader.load_next())


func _frame(_argument: String) -> void:
	_loader._process(1.0)


func _missing(_argument: String) -> void:
	print("missing ", _loader.missing_prefabs)


func _enter(group: String) -> void:
	var body: Node = KinematicBody.new()
	body.add_to_group(group)
	for node in _loader.get_child(0).get_children():
		if node is Area:
			node.emit_signal("body_entered", body)
	body.free()


func _save(line: String) -> void:
	var file: File = File.new()
	var _status: int = file.open("res://levels/%s.txt" % _loader.level_name, File.READ_WRITE)
	file.seek_end()
	file.store_line(line)
	file.close()


# Prints in the level's own axes.
func _parse(path: String) -> void:
	var level: LevelLoader.LevelParser = LevelLoader.LevelParser.new(_loader._read_text(path))
	print("title ", level.title)
	for problem in level.problems:
		print(problem)
	for object in level.objects:
		var pose: Array = [object.position * Vector3(1, 1, -1), object.rotation_degrees * Vector3(-1, -1, 1), object.scale]
		_print_object(object.prefab, pose, object.properties)


# Prints each node's origin and axes as Godot has them.
func _scene(_argument: String) -> void:
	for node in _loader.get_child(0).get_children():
		var pose: Transform = node.global_transform
		var prefab: String = node.filename.trim_prefix("res://prefabs/").get_basename()
		_print_object(prefab, [pose.origin, pose.basis.x, pose.basis.y, pose.basis.z], node.get_meta("level_properties"))


# The form that tests/support/engines.h reads.
func _print_object(prefab: String, vectors: Array, properties: Dictionary) -> void:
	var line: String = "object\t%s\t" % prefab
	for vector in vectors:
		line += "%.14f %.14f %.14f " % [vector.x, vector.y, vector.z]
	for key in properties:
		line += "\t%s=%s" % [key.percent_encode(), properties[key].percent_encode()]
	print(line)
