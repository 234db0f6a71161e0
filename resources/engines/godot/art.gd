# Reads the pictures and meshes that Levelweft has put in the art folder, each once. Godot imports none of them.

const LevelweftEngine = preload("engine.gd")
const LevelweftCatalog = preload("catalog.gd")
const _ALPHA_MODES: Array = ["opaque", "mask", "blend"]

var _folder: String = ""
var _images: Dictionary = {}
var _textures: Dictionary = {}
var _models: Dictionary = {}


func _init(folder: String = "") -> void:
	_folder = folder


# A PNG or JPEG file. Null when it cannot be read.
static func read_image(path: String) -> Image:
	# An exported game has a terrain's pictures only as Godot has imported them.
	if not LevelweftEngine.file_exists(path) and ResourceLoader.exists(path, "Image"):
		var imported: Image = load(path) as Image
		if imported != null:
			return imported.duplicate() as Image
	var bytes: StreamPeerBuffer = LevelweftEngine.read_bytes(path)
	var image: Image = Image.new()
	var status: int = FAILED
	if bytes.get_size() > 0:
		var is_jpeg: bool = bytes.get_u8() == 0xff
		status = image.load_jpg_from_buffer(bytes.data_array) if is_jpeg else image.load_png_from_buffer(bytes.data_array)
	if status != OK:
		push_error("Levelweft: the picture %s cannot be read" % path)
		return null
	return image


func texture(file: String, is_smooth: bool, repeats: bool) -> Texture:
	var key: String = str([file, is_smooth, repeats])
	if not _textures.has(key):
		var image: Image = _image(file)
		_textures[key] = null if image == null else LevelweftEngine.texture_of(image, is_smooth, repeats)
	return _textures[key]


# The `texture` of a catalog's picture, which plays its animation, and the `rect` of it to show.
func region_of(picture: Dictionary) -> Dictionary:
	var rect: Rect2 = LevelweftCatalog.rect_of(picture)
	if not picture.has("frames"):
		return {"texture": texture(picture.file, picture.has("standIn"), false), "rect": rect}
	var key: String = str(picture.frames)
	if not _textures.has(key):
		var textures: Array = []
		var seconds: Array = []
		for frame in picture.frames:
			var image: Image = _image(frame.file)
			if image != null and textures.size() < AnimatedTexture.MAX_FRAMES:
				var part: Image = LevelweftEngine.cropped(image, LevelweftCatalog.rect_of(frame))
				part.resize(int(rect.size.x), int(rect.size.y), Image.INTERPOLATE_NEAREST)
				textures.append(LevelweftEngine.texture_of(part, false, false))
				seconds.append(frame.seconds)
		_textures[key] = LevelweftEngine.animation_of(textures, seconds) if textures.size() > 0 else null
	return {"texture": _textures[key], "rect": Rect2(Vector2.ZERO, rect.size)}


# A mesh file as `model_of` gives it. Empty when it cannot be read.
func model(file: String) -> Dictionary:
	if not _models.has(file):
		var bytes: StreamPeerBuffer = LevelweftEngine.read_bytes("%s/%s.bytes" % [_folder, file])
		var parts: Array = []
		while bytes.get_available_bytes() > 0:
			parts.append(_read_part(bytes))
		if parts.size() == 0:
			push_error("Levelweft: the mesh %s cannot be read" % file)
		_models[file] = model_of(parts) if parts.size() > 0 else {}
	return _models[file]


# The `mesh` of some parts, the corners of its triangles as `faces`, and its `bounds`.
static func model_of(parts: Array) -> Dictionary:
	var mesh: ArrayMesh = ArrayMesh.new()
	var faces: Array = []
	var bounds: AABB = AABB(parts[0].points[0], Vector3.ZERO)
	for at in parts.size():
		var points: Array = parts[at].points
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, LevelweftEngine.surface_arrays(parts[at]))
		mesh.surface_set_material(at, parts[at].material)
		for index in parts[at].indices:
			faces.append(points[index])
		for point in points:
			bounds = bounds.expand(point)
	return {"mesh": mesh, "faces": faces, "bounds": bounds}


static func new_part(material: Material) -> Dictionary:
	return {"material": material, "points": [], "normals": [], "uvs": [], "colors": [], "indices": []}


func _image(file: String) -> Image:
	if not _images.has(file):
		_images[file] = read_image("%s/%s.bytes" % [_folder, file])
	return _images[file]


# The form is described in Levelweft's core/project/engines/art/mesh_file.h.
func _read_part(bytes: StreamPeerBuffer) -> Dictionary:
	var alpha: String = _ALPHA_MODES[bytes.get_u8()]
	var is_double_sided: bool = bytes.get_u8() != 0
	var is_smooth: bool = bytes.get_u8() == 0
	var material: Material = LevelweftEngine.new_material(alpha, is_double_sided, is_smooth)
	material.set("vertex_color_use_as_albedo", true)
	material.set("vertex_color_is_srgb", true)
	material.set("albedo_color", _read_color(bytes))
	var name_length: int = bytes.get_u32()
	if name_length > 0:
		material.set("albedo_texture", texture(bytes.get_utf8_string(name_length), is_smooth, true))
	var part: Dictionary = new_part(material)
	for _vertex in bytes.get_u32():
		part.points.append(Vector3(bytes.get_float(), bytes.get_float(), -bytes.get_float()))
		part.normals.append(Vector3(bytes.get_float(), bytes.get_float(), -bytes.get_float()))
		part.uvs.append(Vector2(bytes.get_float(), bytes.get_float()))
		part.colors.append(_read_color(bytes))
	for _index in bytes.get_u32():
		part.indices.append(bytes.get_u32())
	return part


func _read_color(bytes: StreamPeerBuffer) -> Color:
	return Color(bytes.get_u8() / 255.0, bytes.get_u8() / 255.0, bytes.get_u8() / 255.0, bytes.get_u8() / 255.0)
