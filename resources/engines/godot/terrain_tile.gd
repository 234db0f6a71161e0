# One Terrain line: a body with its collision, its ground and its water.

const LevelweftEngine = preload("engine.gd")
const LevelweftArt = preload("art.gd")
const LevelweftValues = preload("values.gd")
const LevelweftShaders = preload("terrain_shaders.gd")
const _TOP_SAMPLE: float = 65535.0
# A larger heightmap is drawn with fewer vertices, and collides with all its samples.
const _MOST_SQUARES: int = 1024

var properties: Dictionary = {}
var corner: Vector3 = Vector3.ZERO
var size: Vector3 = Vector3.ZERO
var has_failed: bool = false
# These are set while it is built. `plants` is for terrain_plants.gd.
var node: Node = null
var side: int = 0
var plants: Dictionary = {}

var _folder: String = ""
var _shared: Dictionary = {}
var _samples: StreamPeerBuffer = null


func describe(line: Object, folder: String, shared: Dictionary) -> bool:
	properties = line.properties
	corner = line.position
	_folder = folder
	_shared = shared
	var numbers: Array = LevelweftValues.numbers_in(properties.get("size", ""))
	if numbers.size() != 3 or numbers[0] <= 0 or numbers[2] <= 0:
		return _fail("its line needs size=X Y Z")
	size = Vector3(numbers[0], numbers[1], numbers[2])
	return LevelweftEngine.file_exists(path_of("heightmap")) or _fail("there is no such file")


func path_of(field: String) -> String:
	return "%s/%s" % [_folder, properties.get(field, "")]


# How far `point` is from the corner along the level's X and Z.
func offset_of(point: Vector3) -> Vector2:
	return Vector2(point.x - corner.x, corner.z - point.z)


func distance_to(point: Vector3) -> float:
	var offset: Vector2 = offset_of(point)
	return offset.distance_to(Vector2(clamp(offset.x, 0, size.x), clamp(offset.y, 0, size.z)))


# The ground above the corner, at a place that is given in samples.
func height_at(place: Vector2) -> float:
	var x: int = int(min(place.x, side - 2))
	var z: int = int(min(place.y, side - 2))
	var rows: Array = []
	for row in [z, z + 1]:
		_samples.seek((row * side + x) * 2)
		rows.append(lerp(float(_samples.get_u16()), float(_samples.get_u16()), place.x - x))
	return lerp(rows[0], rows[1], place.y - z) * size.y / _TOP_SAMPLE


func build(builder: Object) -> void:
	_samples = LevelweftEngine.read_bytes(path_of("heightmap"))
	side = int(round(sqrt(_samples.get_size() / 2.0)))
	if side * side * 2 != _samples.get_size() or side < 33 or side > 4097 or nearest_po2(side - 1) != side - 1:
		var _built: bool = _fail("a heightmap is a 16-bit square of 33, 65, 129 and so on to 4097 samples")
		return
	node = LevelweftEngine.make("StaticBody3D")
	node.name = "Terrain"
	node.transform.origin = corner
	node.set_meta("level_properties", properties)
	node.add_to_group("level_floor")
	_add_collision()
	_add_surface("Ground", _samples, LevelweftShaders.ground(properties, size, side), _ground_textures())
	_add_water(builder)
	builder.root.add_child(node)


func drop() -> void:
	node.queue_free()
	node = null
	plants = {}
	_samples = null


func _fail(cause: String) -> bool:
	push_error("Levelweft: the terrain %s was left out: %s" % [properties.heightmap, cause])
	has_failed = true
	return false


# The shape's samples lie one unit apart about its origin, so it is scaled. Godot 3.2 also centers it between its
# lowest and highest sample, so those are made to lie equally far from 0.
func _add_collision() -> void:
	var spacing: Vector3 = Vector3(size.x, size.x, size.z) / (side - 1)
	var factor: float = size.y / _TOP_SAMPLE / spacing.y
	var heights: Array = []
	for row in range(side - 1, -1, -1):
		_samples.seek(row * side * 2)
		for _column in side:
			heights.append(_samples.get_u16() * factor)
	var middle: float = (heights.min() + heights.max()) / 2
	for at in heights.size():
		heights[at] -= middle
	var holder: Node = LevelweftEngine.make("CollisionShape3D")
	holder.shape = LevelweftEngine.make("HeightMapShape3D")
	holder.shape.map_width = side
	holder.shape.map_depth = side
	holder.shape.set("map_data", heights)
	holder.transform.origin = Vector3(size.x / 2, middle * spacing.y, -size.z / 2)
	holder.scale = spacing
	node.add_child(holder)


func _ground_textures() -> Dictionary:
	var textures: Dictionary = {}
	var layers: Array = LevelweftShaders.layers_of(properties)
	for at in layers.size():
		if at % 4 == 0:
			var splat: String = "splat%d" % (at >> 2)
			textures[splat] = _texture_of(splat, false)
		if layers[at].is_textured:
			var field: String = "texture." + layers[at].name
			if not _shared.has(path_of(field)):
				_shared[path_of(field)] = _texture_of(field, true)
			textures["layer%d" % at] = _shared[path_of(field)]
	return textures


func _texture_of(field: String, repeats: bool) -> Texture:
	var image: Image = LevelweftArt.read_image(path_of(field))
	return null if image == null else LevelweftEngine.texture_of(image, true, repeats)


# The sea is the game's scene Water, one unit square, or else a plain sheet. Rivers and lakes follow their map.
func _add_water(builder: Object) -> void:
	var sea: Array = LevelweftValues.numbers_in(properties.get("sea", ""))
	if sea.size() == 1:
		var scene: PackedScene = builder.scene_named("Water")
		var water: Node = LevelweftEngine.instantiate(scene) if scene != null else _new_sheet(0, LevelweftShaders.sea())
		water.name = "Sea"
		water.transform.origin = Vector3(size.x / 2, sea[0], -size.z / 2)
		if scene != null:
			water.scale *= Vector3(size.x, 1, size.z)
		node.add_child(water)
	if properties.has("water"):
		var levels: StreamPeerBuffer = LevelweftEngine.read_bytes(path_of("water"))
		if levels.get_size() == _samples.get_size():
			_add_surface("Rivers", levels, LevelweftShaders.rivers(size, side), {})
		else:
			push_error("Levelweft: %s is missing, or not as large as its heightmap" % path_of("water"))


# A flat grid that the shader lifts, which spares a script from computing each vertex.
func _add_surface(title: String, samples: StreamPeerBuffer, code: String, textures: Dictionary) -> void:
	var surface: Node = _new_sheet(int(min(side - 1, _MOST_SQUARES)) - 1, code)
	surface.name = title
	surface.transform.origin = Vector3(size.x / 2, 0, -size.z / 2)
	surface.mesh.custom_aabb = AABB(Vector3(-size.x / 2, 0, -size.z / 2), size)
	textures.heights = LevelweftEngine.texture_of(LevelweftEngine.image_of_samples(side, samples), false, false)
	for uniform in textures:
		LevelweftEngine.set_uniform(surface.material_override, uniform, textures[uniform])
	node.add_child(surface)


func _new_sheet(cuts: int, code: String) -> Node:
	if not _shared.has(code):
		_shared[code] = Shader.new()
		_shared[code].code = code
	var mesh: PlaneMesh = PlaneMesh.new()
	mesh.size = Vector2(size.x, size.z)
	mesh.subdivide_width = cuts
	mesh.subdivide_depth = cuts
	var sheet: Node = LevelweftEngine.make("MeshInstance3D")
	sheet.mesh = mesh
	sheet.material_override = ShaderMaterial.new()
	sheet.material_override.shader = _shared[code]
	return sheet
