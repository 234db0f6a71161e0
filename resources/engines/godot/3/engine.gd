# The calls that are particular to Godot 3. The other scripts serve Godot 3 and Godot 4 alike.

# What marks a color, and a texture of colors, in a shader.
const COLOR_HINT: String = "hint_color"
const TEXTURE_HINT: String = "hint_albedo"


# An object of the class that Godot 4 calls `type`.
static func make(type: String) -> Object:
	return ClassDB.instance("Spatial" if type == "Node3D" else type.trim_suffix("3D"))


static func is_3d(node: Node) -> bool:
	return node is Spatial


static func instantiate(scene: PackedScene) -> Node:
	return scene.instance()


static func on_body_entered(area: Node, target: Object, method: String, argument: Node) -> void:
	var _status: int = area.connect("body_entered", target, method, [argument])


static func camera_of(viewport: Viewport) -> Node:
	return viewport.get_camera()


static func file_exists(path: String) -> bool:
	return File.new().file_exists(path)


static func fingerprint(path: String) -> String:
	return File.new().get_md5(path) if file_exists(path) else ""


# Empty when the file cannot be read.
static func read_bytes(path: String) -> StreamPeerBuffer:
	var bytes: StreamPeerBuffer = StreamPeerBuffer.new()
	var file: File = File.new()
	if file.open(path, File.READ) == OK:
		bytes.data_array = file.get_buffer(file.get_len())
	return bytes


static func read_text(path: String) -> String:
	var bytes: StreamPeerBuffer = read_bytes(path)
	var mark: int = bytes.get_u16() if bytes.get_size() >= 2 else 0
	if mark != 0xfeff and mark != 0xfffe:
		return bytes.data_array.get_string_from_utf8()
	# Godot 3 has no decoder for UTF-16.
	bytes.big_endian = mark == 0xfffe
	var letters: PoolStringArray = PoolStringArray()
	while bytes.get_available_bytes() >= 2:
		var code: int = bytes.get_u16()
		if code >= 0xd800 and code < 0xdc00:
			code = 0x10000 + ((code & 0x3ff) << 10) + (bytes.get_u16() & 0x3ff)
		letters.append(char(code))
	return letters.join("")


# Empty for anything but a JSON object.
static func parse_object(text: String) -> Dictionary:
	var parsed: JSONParseResult = JSON.parse(text)
	return parsed.result if parsed.result is Dictionary else {}


# A square of 16-bit samples, with the low byte as its gray and the high byte as its alpha.
static func image_of_samples(side: int, samples: StreamPeerBuffer) -> Image:
	var image: Image = Image.new()
	image.create_from_data(side, side, false, Image.FORMAT_LA8, samples.data_array)
	return image


static func cropped(image: Image, rect: Rect2) -> Image:
	return image.get_rect(rect)


static func texture_of(image: Image, is_smooth: bool, repeats: bool) -> Texture:
	var texture: ImageTexture = ImageTexture.new()
	var smoothing: int = Texture.FLAG_FILTER | Texture.FLAG_MIPMAPS if is_smooth else 0
	texture.create_from_image(image, smoothing | (Texture.FLAG_REPEAT if repeats else 0))
	return texture


static func animation_of(textures: Array, seconds: Array) -> Texture:
	var animation: AnimatedTexture = AnimatedTexture.new()
	animation.fps = 0
	animation.frames = textures.size()
	for frame in textures.size():
		animation.set_frame_texture(frame, textures[frame])
		animation.set_frame_delay(frame, seconds[frame])
	return animation


# In Godot 3 the texture itself knows whether it is smooth and whether it repeats.
static func new_sprite(texture: Texture, rect: Rect2, _is_smooth: bool, repeats: bool) -> Node2D:
	var sprite: Sprite = Sprite.new()
	sprite.texture = texture
	sprite.region_enabled = true
	sprite.region_rect = rect
	sprite.region_filter_clip = not repeats
	return sprite


# `cells` holds an index into `tiles` by cell. Each picture is centered on its cell.
static func new_tile_map(cell_size: Vector2, tiles: Array, cells: Dictionary, _is_smooth: bool) -> Node2D:
	var tile_set: TileSet = TileSet.new()
	for id in tiles.size():
		var tile: Dictionary = tiles[id]
		tile_set.create_tile(id)
		tile_set.tile_set_name(id, tile.prefab)
		tile_set.tile_set_texture(id, tile.texture)
		tile_set.tile_set_region(id, tile.rect)
		for polygon in tile.polygons:
			for shape in _convex_parts(polygon):
				tile_set.tile_add_shape(id, shape, Transform2D(0, tile.rect.size / 2), tile.is_one_way)
	var map: TileMap = TileMap.new()
	map.tile_set = tile_set
	map.cell_size = cell_size
	map.centered_textures = true
	map.cell_clip_uv = true
	for cell in cells:
		var tile: Dictionary = tiles[cells[cell]]
		map.set_cellv(cell, cells[cell], tile.flip_h, tile.flip_v, tile.transpose)
	return map


static func _convex_parts(polygon: PoolVector2Array) -> Array:
	var parts: Array = [polygon]
	# A hull repeats its first point.
	if Geometry.convex_hull_2d(polygon).size() <= polygon.size():
		var corners: PoolIntArray = Geometry.triangulate_polygon(polygon)
		parts = []
		for at in range(0, corners.size(), 3):
			parts.append([polygon[corners[at]], polygon[corners[at + 1]], polygon[corners[at + 2]]])
	var shapes: Array = []
	for part in parts:
		shapes.append(ConvexPolygonShape2D.new())
		shapes.back().set_point_cloud(part)
	return shapes


static func new_box(size: Vector3) -> Resource:
	var box: BoxShape = BoxShape.new()
	box.extents = size / 2
	return box


# `alpha` is "opaque", "mask" or "blend".
static func new_material(alpha: String, is_double_sided: bool, _is_smooth: bool) -> Material:
	var material: SpatialMaterial = SpatialMaterial.new()
	material.flags_transparent = alpha == "blend"
	material.params_use_alpha_scissor = alpha == "mask"
	material.params_alpha_scissor_threshold = 0.5
	material.params_cull_mode = SpatialMaterial.CULL_DISABLED if is_double_sided else SpatialMaterial.CULL_BACK
	return material


static func set_uniform(material: ShaderMaterial, uniform: String, texture: Texture) -> void:
	material.set_shader_param(uniform, texture)


static func surface_arrays(part: Dictionary) -> Array:
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PoolVector3Array(part.points)
	arrays[Mesh.ARRAY_NORMAL] = PoolVector3Array(part.normals)
	arrays[Mesh.ARRAY_TEX_UV] = PoolVector2Array(part.uvs)
	arrays[Mesh.ARRAY_COLOR] = PoolColorArray(part.colors)
	arrays[Mesh.ARRAY_INDEX] = PoolIntArray(part.indices)
	return arrays


# One of `multimesh`'s instances. `own` is the node whose transform applies first.
static func set_instance(multimesh: MultiMesh, index: int, basis: Basis, origin: Vector3, own: Node) -> void:
	multimesh.set_instance_transform(index, Transform(basis, origin) * own.transform)
