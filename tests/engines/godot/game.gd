# A game for the tests to play. Its steps, "verb" or "verb=argument", are the lines of res://steps.txt.
extends SceneTree

const Loader = preload("res://addons/levelweft/level_loader.gd")

var _loader: Node = null
var _steps: Array = []
var _physics_steps_left: int = 0
var _dropped: Node = null
var _player: Node = null
var _viewport: Viewport = null


func _init() -> void:
	_steps = Array(Loader.LevelweftEngine.read_text("res://steps.txt").split("\n", false))
	_attach_to(Spatial.new())
	print("started")


func _attach_to(node: Node) -> void:
	_loader = node
	_loader.set_script(Loader)
	var _status: int = _loader.connect("level_loaded", self, "_announce")


# One step a frame, so that deferred calls run in between.
func _idle(_delta: float) -> bool:
	if _physics_steps_left > 0:
		return false
	if _steps.empty():
		print("finished")
		_loader.free()
		quit()
		return false
	var step: Array = Array(_steps.pop_front().split("=", true, 1)) + [""]
	call("_" + step[0], step[1])
	return false


func _iteration(_delta: float) -> bool:
	_physics_steps_left -= 1
	return false


func _wait(physics_steps: String) -> void:
	_physics_steps_left = int(physics_steps)


func _flat(_argument: String) -> void:
	_loader.free()
	_attach_to(Node2D.new())


# "name value", with the value as a scene file spells it.
func _setting(argument: String) -> void:
	_loader.set(argument.split(" ")[0], str2var(argument.split(" ", true, 1)[1]))


# Prints an expression in which `loader` is the loader and `game` is this script.
func _say(text: String) -> void:
	var expression: Expression = Expression.new()
	var _status: int = expression.parse(text, ["loader", "game"])
	print(expression.execute([_loader, self], self))


func nodes_of(type: String, below: Node = _loader) -> Array:
	var nodes: Array = []
	for child in below.get_children():
		nodes += ([child] if child.is_class(type) else []) + nodes_of(type, child)
	return nodes


func height_under(x: float, z: float) -> float:
	return root.world.direct_space_state.intersect_ray(Vector3(x, 500, z), Vector3(x, -500, z)).position.y


func count_cells(only_seen: bool = false) -> int:
	var count: int = 0
	for map in nodes_of("TileMap"):
		count += 0 if only_seen and map.modulate.a == 0 else map.get_used_cells().size()
	return count


# A ball of a quarter of a cell at "x y" pixels or "x y z" units.
func _ball_at(place: String, type: String) -> Node:
	var numbers: PoolRealArray = place.split_floats(" ")
	var suffix: String = "2D" if numbers.size() == 2 else ""
	var body: Node = ClassDB.instance(type + suffix)
	var holder: Node = ClassDB.instance("CollisionShape" + suffix)
	holder.shape = CircleShape2D.new() if suffix != "" else SphereShape.new()
	holder.shape.radius = 4.0 if suffix != "" else 0.25
	body.add_child(holder)
	body.transform.origin = Vector2(numbers[0], numbers[1]) if suffix != "" else Vector3(numbers[0], numbers[1], numbers[2])
	root.add_child(body)
	return body


# It cannot roll, so it stays on a slope.
func _drop(place: String) -> void:
	_dropped = _ball_at(place, "RigidBody")
	_dropped.mode = _dropped.MODE_CHARACTER
	_wait("240")


func _rest(_argument: String) -> void:
	var at: String = str(_dropped.transform.origin).lstrip("(").rstrip(")").replace(",", "")
	print("rests " if _dropped.linear_velocity.length() < 0.2 else "moves ", at)
	_dropped.free()


# Puts a player who is no part of the level there, and lets physics notice.
func _walk(place: String) -> void:
	if _player != null:
		_player.free()
	_player = _ball_at(place, "KinematicBody")
	_player.add_to_group("player")
	_wait("8")


# "left top width height" in pixels. The level must be loaded afterwards.
func _view(rect: String) -> void:
	var numbers: PoolRealArray = rect.split_floats(" ")
	if _viewport == null:
		_viewport = Viewport.new()
		_viewport.usage = Viewport.USAGE_2D
		_viewport.render_target_v_flip = true
		_viewport.render_target_update_mode = Viewport.UPDATE_ALWAYS
		root.add_child(_viewport)
		_viewport.add_child(_loader)
		VisualServer.set_default_clear_color(Color.black)
	_viewport.size = Vector2(numbers[2], numbers[3])
	_loader.position = -Vector2(numbers[0], numbers[1])


# "x y z" of a camera and "x y z" of what it looks at, in the window.
func _camera(argument: String) -> void:
	var numbers: PoolRealArray = argument.split_floats(" ")
	var camera: Camera = Camera.new()
	camera.far = 2000
	root.add_child(camera)
	camera.look_at_from_position(Vector3(numbers[0], numbers[1], numbers[2]), Vector3(numbers[3], numbers[4], numbers[5]), Vector3.UP)
	camera.make_current()
	camera.environment = Environment.new()
	camera.environment.ambient_light_color = Color(0.5, 0.5, 0.5)
	var sun: DirectionalLight = DirectionalLight.new()
	sun.rotation_degrees = Vector3(-50, 30, 0)
	sun.light_energy = 0.7
	root.add_child(sun)


func _picture(path: String) -> void:
	for node in nodes_of("TileMap") + nodes_of("Sprite"):
		_hold_animations(node)
	VisualServer.force_draw()
	var image: Image = (_viewport if _viewport != null else root).get_texture().get_data()
	if _viewport == null:
		image.flip_y()
	var _status: int = image.save_png(path)


func _hold_animations(node: Node) -> void:
	var textures: Array = [node.get("texture")]
	for id in (node.tile_set.get_tiles_ids() if node is TileMap else []):
		textures.append(node.tile_set.tile_get_texture(id))
	for texture in textures:
		if texture is AnimatedTexture:
			texture.pause = true
			texture.current_frame = 0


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
	var level: Loader.LevelweftParser = Loader.LevelweftParser.new(Loader.LevelweftEngine.read_text(path))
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
