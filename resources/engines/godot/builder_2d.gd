# Builds a level of 2D nodes: a node for each layer, which holds its tile maps, sprites and scenes.
extends "builder.gd"

const LevelweftLayer = preload("layer_2d.gd")
# A picture is a cell of a tile map if it has one of these roles and no other fields than these.
const _TILE_ROLES: Array = ["decor", "floor", "solid", "barrier", "one-way", "hazard", "ladder", "spring"]
const _TILE_FIELDS: Array = ["layer", "flip", "scale", "visible", "tileOpacity", "override"]
# How far a picture that repeats reaches to either side, in its own pixels.
const _REPEAT_REACH: float = 16384.0
# How much larger than a door the area is that opens it.
const _DOOR_REACH: float = 1.1
# The lowest canvas layer, behind a game's own ParallaxBackground.
const _BACKGROUND_LAYER: int = -128

# The pixels in a world unit and in a cell.
var _unit: Vector2 = Vector2.ONE
var _cell: Vector2 = Vector2.ONE
var _looks: Dictionary = {}
# Triples of a layer's node, its offset, and how much of the camera's movement it shares.
var _moving_layers: Array = []


func follow(_is_first: bool) -> void:
	if loader.parallax and _moving_layers.size() > 0:
		var middle: Vector2 = root.get_viewport_rect().size / 2
		var camera: Vector2 = root.get_global_transform_with_canvas().affine_inverse() * middle
		for layer in _moving_layers:
			layer[0].position = layer[1] + camera * layer[2]


func bring(node: Node) -> void:
	if node is Node2D:
		node.global_position = root.to_global(_pixels_at(_point_of(arrival)))


func points_at(numbers: Array, _object: LevelweftParser.LevelweftObject) -> Array:
	var points: Array = []
	for at in range(1, numbers.size(), 2):
		points.append(_pixels_at(Vector2(numbers[at - 1], numbers[at])))
	return points


func _pixels_at(point: Vector2) -> Vector2:
	return Vector2(point.x, -point.y) * _unit


func _place_all() -> void:
	_unit = LevelweftCatalog.pair(stage.cellPixels) / stage.cellSize
	if loader.pixels_per_unit > 0:
		_unit *= loader.pixels_per_unit / _unit.x
	_cell = _unit * stage.cellSize
	root = Node2D.new()
	# By layer, then by nearness.
	var sorted: Dictionary = {}
	var described: Dictionary = {}
	for layer in stage.layers:
		sorted[layer.name] = {}
		described[layer.name] = layer
	for object in level.objects:
		var layer: String = _layer_of(object, catalog.describe(object.prefab))
		var nearness: float = (object.position.z if stage.plane == "XY" else object.position.y) + 0.0
		if not sorted.has(layer):
			sorted[layer] = {}
		if not sorted[layer].has(nearness):
			sorted[layer][nearness] = []
		sorted[layer][nearness].append(object)
	for layer in sorted:
		_add_layer(described.get(layer, {"name": layer}), sorted[layer])
	if stage.has("background"):
		_add_background(LevelweftCatalog.color_of(stage.background))


func _add_background(color: Color) -> void:
	var sheet: ColorRect = ColorRect.new()
	sheet.color = color
	sheet.anchor_right = 1
	sheet.anchor_bottom = 1
	sheet.mouse_filter = Control.MOUSE_FILTER_IGNORE
	var canvas: CanvasLayer = CanvasLayer.new()
	canvas.name = "BackgroundColor"
	canvas.layer = _BACKGROUND_LAYER
	canvas.add_child(sheet)
	root.add_child(canvas)


func _add_layer(described: Dictionary, by_nearness: Dictionary) -> void:
	var node: Node2D = Node2D.new()
	root.add_child(node)
	if described.name != "":
		node.name = described.name
	node.modulate = LevelweftCatalog.color_of(described.get("color", [1, 1, 1, 1]))
	node.position = _pixels_at(LevelweftCatalog.pair(described.get("offset", [0, 0])))
	if described.has("parallax"):
		_moving_layers.append([node, node.position, Vector2.ONE - LevelweftCatalog.pair(described.parallax)])
	if described.has("image"):
		_add_image(node, described.image)
	var layer: LevelweftLayer = LevelweftLayer.new(_cell)
	var nearnesses: Array = by_nearness.keys()
	nearnesses.sort()
	for nearness in nearnesses:
		for object in by_nearness[nearness]:
			_place(object, layer)
	layer.fill(node)


func _add_image(layer: Node2D, image: Dictionary) -> void:
	var repeats: bool = image.repeats.has(true)
	var texture: Texture = art.texture(image.file, false, repeats)
	if texture == null:
		return
	var pixels: Vector2 = texture.get_size()
	var copies: Vector2 = (Vector2(float(image.repeats[0]), float(image.repeats[1])) * _REPEAT_REACH / pixels).ceil()
	var rect: Rect2 = Rect2(Vector2.ZERO, pixels * (copies * 2 + Vector2.ONE))
	var sprite: Node2D = LevelweftEngine.new_sprite(texture, rect, false, repeats)
	var size: Vector2 = LevelweftCatalog.pair(image["size"]) * _unit
	sprite.scale = size / pixels
	sprite.position = _pixels_at(LevelweftCatalog.pair(image.corner)) + size / 2
	layer.add_child(sprite)
	built_count += 1


func _place(object: LevelweftParser.LevelweftObject, layer: LevelweftLayer) -> void:
	var prefab: Dictionary = catalog.describe(object.prefab)
	if _is_gone(object, prefab):
		return
	var at: Vector2 = _pixels_at(_point_of(object))
	var node: Node2D = _instance_of(object.prefab, false)
	if node != null:
		var own: Transform2D = _stretch(_scale_of(object)) * _flips_of(object) * _stretch(node.scale)
		node.transform = Transform2D(_turn_of(object), at) * own
		node.visible = node.visible and not stage.underArtIn2D.has(object.prefab)
		_adopt(node, object, null)
		layer.add_node(node, Rect2(at - _cell / 2, _cell))
		built_count += 1
		return
	var key: String = "%s:%s:%s" % [object.prefab, object.rotation_degrees, object.fields]
	if not _looks.has(key):
		_looks[key] = _look_of(object, prefab)
	var look: Dictionary = _looks[key]
	built_count += int(look.is_built)
	if look.has("tile"):
		layer.add_tile(look, at)
	if look.needs_node:
		layer.add_node(_new_node(object, prefab, look, at), Rect2(at + look.bounds.position, look.bounds.size))


# How the objects of one prefab, turn and fields are built where there is no scene. Its `placement` leads from
# the picture's pixels, about their middle, to the layer's, about the object. `polygons` are in the former.
func _look_of(object: LevelweftParser.LevelweftObject, prefab: Dictionary) -> Dictionary:
	var picture: Dictionary = prefab.get("picture", {})
	var is_under_art: bool = stage.underArtIn2D.has(object.prefab)
	var has_art: bool = picture.size() > 0 and not picture.has("standIn")
	# A mover has a path and is seen all the same.
	var is_markup: bool = _is_outlined(object) and (prefab.role == "decor" or not object.properties.has("polyline"))
	if not (has_art or is_under_art or is_markup):
		report_missing(object.prefab)
	if not has_art and (is_markup or not (loader.stand_ins or is_under_art)):
		picture = {}
	var look: Dictionary = art.region_of(picture) if picture.size() > 0 else {}
	var size: Vector2 = Vector2.ONE
	look.placement = _stretch(_cell) * Transform2D(_turn_of(object), Vector2.ZERO) * _stretch(_scale_of(object))
	if look.get("texture") != null:
		var flips: Transform2D = _flips_of(object)
		var box: Rect2 = LevelweftCatalog.box_of(picture, stage, flips.x.x == 0)
		size = look.rect.size
		var fit: Transform2D = _stretch(box.size / (flips * size).abs())
		fit.origin = box.position + box.size / 2
		look.placement = look.placement * fit * flips
	var half: Vector2 = (look.placement.x.abs() * size.x + look.placement.y.abs() * size.y) / 2
	look.bounds = Rect2(look.placement.origin - half, half * 2)
	look.polygons = _polygons_of(picture, size)
	look.blocks = prefab.role in BLOCKING_ROLES or (picture.has("shapes") and prefab.role in ["decor", "floor"])
	look.is_smooth = picture.has("standIn")
	look.opacity = _opacity_of(object) * float(not is_under_art)
	look.is_built = look.get("texture") != null or is_markup or is_under_art
	if look.get("texture") != null and _suits_tile_map(object, prefab):
		LevelweftLayer.add_tile_form(look, _cell, object.prefab, prefab.role)
	look.needs_node = (look.is_built and (not look.has("tile") or prefab.role in SENSING_ROLES)) or object.properties.has("id")
	return look


# A tile's collision shapes, or else the whole picture.
func _polygons_of(picture: Dictionary, size: Vector2) -> Array:
	var polygons: Array = []
	for numbers in picture.get("shapes", [[0, 0, size.x, 0, size.x, size.y, 0, size.y]]):
		polygons.append([])
		for at in range(1, numbers.size(), 2):
			polygons.back().append(Vector2(numbers[at - 1], numbers[at]) - size / 2)
	return polygons


func _opacity_of(object: LevelweftParser.LevelweftObject) -> float:
	if object.properties.get("visible", "") == "false":
		return 0.0
	var numbers: Array = LevelweftValues.numbers_in(object.properties.get("tileOpacity", ""))
	return clamp(numbers[0], 0.0, 1.0) if numbers.size() == 1 else 1.0


func _suits_tile_map(object: LevelweftParser.LevelweftObject, prefab: Dictionary) -> bool:
	for key in object.properties:
		if not key in _TILE_FIELDS:
			return false
	var is_plain: bool = prefab.picture.has("isTile") or not prefab.has("properties")
	return is_plain and prefab.role in _TILE_ROLES


func _new_node(object: LevelweftParser.LevelweftObject, prefab: Dictionary, look: Dictionary, at: Vector2) -> Node2D:
	var is_zone: bool = _is_outlined(object) and not object.properties.has("polyline")
	var senses: bool = prefab.role in SENSING_ROLES or object.properties.has("next") or is_zone
	var type: String = "StaticBody2D" if look.blocks else ("Area2D" if senses else "Node2D")
	var node: Node2D = LevelweftEngine.make(type if look.is_built else "Node2D")
	node.transform = Transform2D(_turn_of(object), at)
	var placement: Transform2D = Transform2D(-node.rotation, Vector2.ZERO) * look.placement
	var polygons: Array = look.polygons
	if look.get("texture") == null and is_zone:
		polygons = [points_at(_outline_of(object), object)]
		placement = node.transform.affine_inverse()
	elif look.get("texture") != null and not look.has("tile"):
		var sprite: Node2D = LevelweftEngine.new_sprite(look.texture, look.rect, look.is_smooth, false)
		sprite.transform = placement
		sprite.modulate.a = look.opacity
		node.add_child(sprite)
	var sensor: Node2D = node if node is Area2D else null
	if node is CollisionObject2D:
		_add_polygons(node, polygons, placement, prefab.role == "one-way")
	if look.is_built and prefab.role in ["door", "gate"]:
		sensor = Area2D.new()
		_add_polygons(sensor, polygons, _stretch(Vector2.ONE * _DOOR_REACH) * placement, false)
		node.add_child(sensor)
	_adopt(node, object, sensor)
	return node


func _add_polygons(body: Node2D, polygons: Array, placement: Transform2D, is_one_way: bool) -> void:
	if placement.x.cross(placement.y) == 0:
		return
	for polygon in polygons:
		var points: Array = []
		for point in polygon:
			points.append(placement * point)
		var shape: CollisionPolygon2D = CollisionPolygon2D.new()
		shape.set("polygon", points)
		shape.one_way_collision = is_one_way
		body.add_child(shape)
