# The calls that are particular to Godot 4. The other scripts serve Godot 3 and Godot 4 alike.

# What marks a color, and a texture of colors, in a shader.
const COLOR_HINT: String = "source_color"
const TEXTURE_HINT: String = "source_color"


# An object of the class that Godot 4 calls `type`.
static func make(type: String) -> Object:
	return ClassDB.instantiate(type)


static func is_3d(node: Node) -> bool:
	return node is Node3D


static func instantiate(scene: PackedScene) -> Node:
	return scene.instantiate()


static func on_body_entered(area: Node, target: Object, method: String, argument: Node) -> void:
	area.connect("body_entered", Callable(target, method).bind(argument))


static func camera_of(viewport: Viewport) -> Node:
	return viewport.get_camera_3d()


static func file_exists(path: String) -> bool:
	return FileAccess.file_exists(path)


static func fingerprint(path: String) -> String:
	return FileAccess.get_md5(path) if file_exists(path) else ""


# Empty when the file cannot be read.
static func read_bytes(path: String) -> StreamPeerBuffer:
	var bytes: StreamPeerBuffer = StreamPeerBuffer.new()
	if file_exists(path):
		bytes.data_array = FileAccess.get_file_as_bytes(path)
	return bytes


static func read_text(path: String) -> String:
	var bytes: PackedByteArray = read_bytes(path).data_array
	var is_utf16: bool = bytes.size() >= 2 and bytes.decode_u16(0) in [0xfeff, 0xfffe]
	return bytes.get_string_from_utf16() if is_utf16 else bytes.get_string_from_utf8()


# Empty for anything but a JSON object.
static func parse_object(text: String) -> Dictionary:
	var parsed: Variant = JSON.parse_string(text)
	return parsed if parsed is Dictionary else {}


# A square of 16-bit samples, with the low byte as its gray and the high byte as its alpha.
static func image_of_samples(side: int, samples: StreamPeerBuffer) -> Image:
	return Image.create_from_data(side, side, false, Image.FORMAT_LA8, samples.data_array)


static func cropped(image: Image, rect: Rect2) -> Image:
	return image.get_region(Rect2i(rect))


# In Godot 4 it is the node or the material that knows whether a texture repeats.
static func texture_of(image: Image, is_smooth: bool, _repeats: bool) -> Texture:
	if is_smooth:
		image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


static func animation_of(textures: Array, seconds: Array) -> Texture:
	var animation: AnimatedTexture = AnimatedTexture.new()
	animation.frames = textures.size()
	for frame in textures.size():
		animation.set_frame_texture(frame, textures[frame])
		animation.set_frame_duration(frame, seconds[frame])
	return animation


static func new_sprite(texture: Texture, rect: Rect2, is_smooth: bool, repeats: bool) -> Node2D:
	var sprite: Sprite2D = Sprite2D.new()
	sprite.texture = texture as Texture2D
	sprite.region_enabled = true
	sprite.region_rect = rect
	sprite.region_filter_clip_enabled = not repeats
	sprite.texture_repeat = CanvasItem.TEXTURE_REPEAT_ENABLED if repeats else CanvasItem.TEXTURE_REPEAT_DISABLED
	_set_filter(sprite, is_smooth)
	return sprite


# `cells` holds an index into `tiles` by cell. Each picture is centered on its cell.
static func new_tile_map(cell_size: Vector2, tiles: Array, cells: Dictionary, is_smooth: bool) -> Node2D:
	var tile_set: TileSet = TileSet.new()
	tile_set.tile_size = Vector2i(cell_size)
	tile_set.add_physics_layer()
	for id in tiles.size():
		_add_source(tile_set, id, tiles[id])
	# TileMapLayer came with 4.3, so the script must not name it as a type.
	var has_layers: bool = ClassDB.class_exists("TileMapLayer")
	var map: Node2D = make("TileMapLayer" if has_layers else "TileMap") as Node2D
	map.set("tile_set", tile_set)
	_set_filter(map, is_smooth)
	for cell in cells:
		if has_layers:
			map.call("set_cell", Vector2i(cell), cells[cell], Vector2i.ZERO)
		else:
			map.call("set_cell", 0, Vector2i(cell), cells[cell], Vector2i.ZERO)
	return map


static func _add_source(tile_set: TileSet, id: int, tile: Dictionary) -> void:
	var source: TileSetAtlasSource = TileSetAtlasSource.new()
	source.resource_name = tile.prefab
	source.use_texture_padding = false
	source.texture = tile.texture
	source.margins = Vector2i(tile.rect.position)
	source.texture_region_size = Vector2i(tile.rect.size)
	source.create_tile(Vector2i.ZERO)
	tile_set.add_source(source, id)
	var data: TileData = source.get_tile_data(Vector2i.ZERO, 0)
	data.flip_h = tile.flip_h
	data.flip_v = tile.flip_v
	data.transpose = tile.transpose
	# Those flips turn the picture alone.
	var flips: Transform2D = tile.flips
	for at in tile.polygons.size():
		data.add_collision_polygon(0)
		data.set_collision_polygon_points(0, at, flips * PackedVector2Array(tile.polygons[at]))
		data.set_collision_polygon_one_way(0, at, tile.is_one_way)


static func _set_filter(item: CanvasItem, is_smooth: bool) -> void:
	item.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS if is_smooth else CanvasItem.TEXTURE_FILTER_NEAREST


static func new_box(size: Vector3) -> Resource:
	var box: BoxShape3D = BoxShape3D.new()
	box.size = size
	return box


# `alpha` is "opaque", "mask" or "blend".
static func new_material(alpha: String, is_double_sided: bool, is_smooth: bool) -> Material:
	var material: StandardMaterial3D = StandardMaterial3D.new()
	if alpha != "opaque":
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA if alpha == "blend" else BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	if not is_smooth:
		material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
	material.cull_mode = BaseMaterial3D.CULL_DISABLED if is_double_sided else BaseMaterial3D.CULL_BACK
	return material


static func set_uniform(material: ShaderMaterial, uniform: String, texture: Texture) -> void:
	material.set_shader_parameter(uniform, texture)


static func surface_arrays(part: Dictionary) -> Array:
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array(part.points)
	arrays[Mesh.ARRAY_NORMAL] = PackedVector3Array(part.normals)
	arrays[Mesh.ARRAY_TEX_UV] = PackedVector2Array(part.uvs)
	arrays[Mesh.ARRAY_COLOR] = PackedColorArray(part.colors)
	arrays[Mesh.ARRAY_INDEX] = PackedInt32Array(part.indices)
	return arrays


# One of `multimesh`'s instances. `own` is the node whose transform applies first.
static func set_instance(multimesh: MultiMesh, index: int, basis: Basis, origin: Vector3, own: Node) -> void:
	multimesh.set_instance_transform(index, Transform3D(basis, origin) * (own as Node3D).transform)
