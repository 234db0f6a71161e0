# Builds a level of 3D nodes, all children of one.
extends "builder.gd"

const LevelweftTerrain = preload("terrain.gd")
# These stand upright on XZ where they are pictures.
const _FIGURE_ROLES: Array = ["spawn", "enemy", "pickup", "key"]
# In cells: between one layer's pictures and the next's; from a door to the area that opens it; and how far the
# ground of a level without floors reaches past its objects.
const _LAYER_GAP: float = 0.004
const _DOOR_REACH: float = 0.1
const _GROUND_MARGIN: float = 16.0

var _terrain: LevelweftTerrain = LevelweftTerrain.new()
var _layer_ranks: Dictionary = {}
var _hidden_layers: Array = []
var _picture_models: Dictionary = {}
var _shapes: Dictionary = {}
var _has_floors: bool = false
var _has_own_structure: bool = false


func follow(is_first: bool) -> void:
	if _terrain.has_tiles():
		var focus: Node = LevelweftEngine.camera_of(root.get_viewport())
		for node in root.get_tree().get_nodes_in_group("player"):
			if LevelweftEngine.is_3d(node):
				focus = node
		var start: Vector3 = spawn.position if spawn != null else Vector3.ZERO
		_terrain.follow(root.to_local(focus.global_transform.origin) if focus != null else start, is_first, self)


func bring(node: Node) -> void:
	if LevelweftEngine.is_3d(node):
		node.global_transform.origin = root.to_global(arrival.position)


func points_at(numbers: Array, object: LevelweftParser.LevelweftObject) -> Array:
	var points: Array = []
	for at in range(1, numbers.size(), 2):
		if stage.plane == "XY":
			points.append(Vector3(numbers[at - 1], numbers[at], object.position.z))
		else:
			points.append(Vector3(numbers[at - 1], object.position.y, -numbers[at]))
	return points


# The prefab's model, picture or stand-in, as LevelweftArt.model_of gives it. Empty when it has none.
func model_for(object: LevelweftParser.LevelweftObject) -> Dictionary:
	var prefab: Dictionary = catalog.describe(object.prefab)
	if prefab.has("model"):
		return art.model(prefab.model)
	if prefab.has("picture") and not prefab.picture.has("standIn"):
		var key: String = str([object.prefab, _flips_of(object), _layer_of(object, prefab)])
		if not _picture_models.has(key):
			_picture_models[key] = _picture_model(object, prefab)
		return _picture_models[key]
	if _is_outlined(object) and prefab.role == "decor":
		return {}
	var is_under_art: bool = stage.underArtIn3D.has(object.prefab)
	if not is_under_art:
		report_missing(object.prefab)
	return art.model(prefab.standIns[stage.plane]) if prefab.has("standIns") and (loader.stand_ins or is_under_art) else {}


func _place_all() -> void:
	root = LevelweftEngine.make("Node3D")
	for layer in stage.layers:
		_layer_ranks[layer.name] = _layer_ranks.size()
		if layer.has("isHidden"):
			_hidden_layers.append(layer.name)
	for object in level.objects:
		var prefab: Dictionary = catalog.describe(object.prefab)
		_has_floors = _has_floors or prefab.role == "floor"
		if object.prefab == "Terrain" and object.properties.has("heightmap") and scene_named("Terrain") == null:
			built_count += int(_terrain.add(object, level_path.get_base_dir()))
		elif not _is_gone(object, prefab):
			_place(object, prefab)
	if _has_own_structure and not _has_floors and stage.plane == "XZ":
		_add_ground()


func _place(object: LevelweftParser.LevelweftObject, prefab: Dictionary) -> void:
	var node: Node = _instance_of(object.prefab, true)
	var is_hidden: bool = stage.underArtIn3D.has(object.prefab)
	if node != null:
		node.transform.origin = object.position
		node.rotation_degrees = object.rotation_degrees
		node.scale *= object.scale
		_adopt(node, object, null)
		built_count += 1
	else:
		node = _new_node(object, prefab)
		is_hidden = is_hidden or object.properties.get("visible", "") == "false" or _layer_of(object, prefab) in _hidden_layers
	if node != null:
		node.visible = node.visible and not is_hidden
		root.add_child(node)


# Bodies and areas are never scaled: their shapes and their mesh are.
func _new_node(object: LevelweftParser.LevelweftObject, prefab: Dictionary) -> Node:
	var model: Dictionary = model_for(object)
	if model.size() == 0 and not _is_outlined(object) and not object.properties.has("id"):
		return null
	var blocks: bool = model.size() > 0 and (prefab.role in BLOCKING_ROLES or prefab.role == "floor")
	var senses: bool = prefab.role in SENSING_ROLES or object.properties.has("next") if model.size() > 0 else object.properties.has("shape")
	var node: Node = LevelweftEngine.make("StaticBody3D" if blocks else ("Area3D" if senses else "Node3D"))
	node.transform.origin = object.position
	node.rotation_degrees = object.rotation_degrees
	var stretch: Vector3 = object.scale
	if not prefab.has("model"):
		stretch = (Vector3(stretch.x, stretch.z, stretch.y) if prefab.has("liesFlat") else stretch) * stage.cellSize
	var bounds: AABB = model.get("bounds", AABB(Vector3(-0.5, -0.5 if stage.plane == "XY" else 0.0, -0.5), Vector3.ONE))
	if model.size() > 0:
		var shown: Node = LevelweftEngine.make("MeshInstance3D")
		shown.mesh = model.mesh
		shown.scale = stretch
		node.add_child(shown)
		_has_own_structure = _has_own_structure or prefab.role == "solid" or prefab.get("picture", {}).has("isTile")
	built_count += int(model.size() > 0 or _is_outlined(object))
	var sensor: Node = node if senses and not blocks else null
	if blocks and (prefab.has("model") or prefab.has("isTrackPiece")):
		_add_shape(node, _faces_shape(model, stretch), Vector3.ZERO)
	elif blocks or senses:
		_add_box(node, bounds, stretch, 0.0)
	if blocks and prefab.role in ["door", "gate"]:
		sensor = LevelweftEngine.make("Area3D")
		_add_box(sensor, bounds, stretch, _DOOR_REACH * stage.cellSize)
		node.add_child(sensor)
	_adopt(node, object, sensor)
	return node


func _add_box(body: Node, bounds: AABB, stretch: Vector3, margin: float) -> void:
	var size: Vector3 = (bounds.size * stretch).abs() + Vector3.ONE * 2 * margin
	var key: String = str(size)
	if not _shapes.has(key):
		_shapes[key] = LevelweftEngine.new_box(size)
	_add_shape(body, _shapes[key], (bounds.position + bounds.size / 2) * stretch)


func _faces_shape(model: Dictionary, stretch: Vector3) -> Resource:
	var key: String = str([model.mesh.get_instance_id(), stretch])
	if not _shapes.has(key):
		# A mirror turns triangles inside out.
		var corners: Array = [0, 2, 1] if stretch.x * stretch.y * stretch.z < 0 else [0, 1, 2]
		var faces: Array = []
		for at in range(0, model.faces.size(), 3):
			for corner in corners:
				faces.append(model.faces[at + corner] * stretch)
		_shapes[key] = LevelweftEngine.make("ConcavePolygonShape3D")
		_shapes[key].set_faces(faces)
	return _shapes[key]


func _add_shape(body: Node, shape: Resource, at: Vector3) -> void:
	var holder: Node = LevelweftEngine.make("CollisionShape3D")
	holder.shape = shape
	holder.transform.origin = at
	body.add_child(holder)


# In a level without floors the ground is everywhere, as it is to the checker.
func _add_ground() -> void:
	var bounds: AABB = AABB(level.objects[0].position, Vector3.ZERO)
	for object in level.objects:
		bounds = bounds.expand(object.position)
	var top: float = bounds.position.y
	bounds = bounds.grow(_GROUND_MARGIN * stage.cellSize)
	bounds.size.y = top - bounds.position.y
	var ground: Node = LevelweftEngine.make("StaticBody3D")
	ground.name = "Ground"
	_add_box(ground, bounds, Vector3.ONE, 0.0)
	root.add_child(ground)


# In cells. As in the editor's 3D view, a picture lies on the plane, a figure stands on it, and a solid is a block.
func _picture_model(object: LevelweftParser.LevelweftObject, prefab: Dictionary) -> Dictionary:
	var region: Dictionary = art.region_of(prefab.picture)
	if region.texture == null:
		return {}
	var flips: Transform2D = _flips_of(object)
	var box: Rect2 = LevelweftCatalog.box_of(prefab.picture, stage, flips.x.x == 0)
	var uvs: Array = []
	for corner in [Vector2(-0.499, 0.499), Vector2(-0.499, -0.499), Vector2(0.499, -0.499), Vector2(0.499, 0.499)]:
		var share: Vector2 = flips.affine_inverse() * corner + Vector2.ONE / 2
		uvs.append((region.rect.position + region.rect.size * share) / region.texture.get_size())
	var part: Dictionary = LevelweftArt.new_part(LevelweftEngine.new_material("mask", true, false))
	part.material.set("albedo_texture", region.texture)
	var lift: float = _LAYER_GAP * (_layer_ranks.get(_layer_of(object, prefab), _layer_ranks.size()) + 1)
	var across: Vector3 = Vector3.RIGHT * box.size.x
	var away: Vector3 = Vector3.FORWARD * box.size.y
	var near_left: Vector3 = Vector3(box.position.x, lift, box.end.y)
	if stage.plane == "XY":
		_add_panel(part, uvs, Vector3(box.position.x, -box.end.y, lift), across, Vector3.UP * box.size.y)
	elif prefab.role in _FIGURE_ROLES:
		_add_panel(part, uvs, Vector3(box.position.x, 0, 0), across, Vector3.UP * box.size.y)
	elif prefab.role == "solid":
		_add_panel(part, uvs, near_left + Vector3.UP, across, away)
		for side in [across, away, -across, -away]:
			_add_panel(part, uvs, near_left, side, Vector3.UP)
			near_left += side
	else:
		_add_panel(part, uvs, near_left, across, away)
	var model: Dictionary = LevelweftArt.model_of([part])
	# To a body it is a cell thick.
	if model.bounds.size.z == 0:
		model.bounds = model.bounds.expand(Vector3(0, 0, 0.5)).expand(Vector3(0, 0, -0.5))
	elif model.bounds.size.y == 0:
		model.bounds = model.bounds.expand(Vector3.DOWN if prefab.role == "floor" else Vector3.UP)
	return model


func _add_panel(part: Dictionary, uvs: Array, bottom_left: Vector3, across: Vector3, up: Vector3) -> void:
	for index in [0, 1, 2, 0, 2, 3]:
		part.indices.append(part.points.size() + index)
	part.uvs += uvs
	for point in [bottom_left, bottom_left + up, bottom_left + up + across, bottom_left + across]:
		part.points.append(point)
		part.normals.append(across.cross(up).normalized())
		part.colors.append(Color(1, 1, 1))
