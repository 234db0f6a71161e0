# What Levelweft has told the game of the project's prefabs and levels. Without its file it knows none.

const LevelweftEngine = preload("engine.gd")
const _UNKNOWN: Dictionary = {"role": "decor", "layer": "Decor", "link": ""}

var _json: Dictionary = {}
var _entries: Dictionary = {}


func _init(path: String = "") -> void:
	if path != "" and LevelweftEngine.file_exists(path):
		_json = LevelweftEngine.parse_object(LevelweftEngine.read_text(path))
		if _json.size() == 0:
			push_error("Levelweft: %s is damaged; install the loader again" % path)
	_entries = _json.get("prefabs", {})


# The prefab's role, layer, link, properties, picture and meshes.
func describe(prefab: String) -> Dictionary:
	if not _entries.has(prefab):
		_entries[prefab] = _describe_tile(prefab)
	return _entries[prefab]


# A level's plane, cell size and layers. One that Levelweft has not seen gets the project's layers.
func stage_of(path: String, objects: Array) -> Dictionary:
	var levels: Dictionary = _json.get("levels", {})
	for key in [path.trim_prefix("res://"), path.get_file()]:
		if levels.has(key):
			return levels[key]
	if LevelweftEngine.file_exists(path.get_basename() + ".weft"):
		push_warning("Levelweft: the grid and layers of %s are not known; install the loader again" % path)
	var ys: Dictionary = {}
	var zs: Dictionary = {}
	for object in objects:
		ys[object.position.y] = true
		zs[object.position.z] = true
	var plane: String = "XY" if zs.size() < ys.size() else "XZ"
	var layers: Array = _json.get("layers", [])
	return {"plane": plane, "cellSize": 1.0, "cellPixels": [16, 16], "layers": layers, "underArtIn2D": [], "underArtIn3D": []}


# Where a picture lies about its object, in cells with y down, before the object is scaled and turned.
static func box_of(picture: Dictionary, stage: Dictionary, is_transposed: bool) -> Rect2:
	var takes_own_cell: bool = picture.has("pivot") or not stage.get("setsCellPixels", false)
	var cell: Vector2 = pair(picture.cell if takes_own_cell else stage.cellPixels)
	var pixels: Vector2 = Vector2(picture.rect[3], picture.rect[2]) if is_transposed else rect_of(picture).size
	var drawn: Vector2 = pixels
	if picture.fit == "stretched":
		drawn = cell
	elif picture.fit == "fitted":
		drawn = pixels * min(cell.x / pixels.x, cell.y / pixels.y)
	var size: Vector2 = drawn / cell
	if picture.has("pivot"):
		return Rect2(-pair(picture.pivot) * size, size)
	var corner: Vector2 = Vector2(-0.5, 0.5 - size.y) if picture.fit == "true-size" else -size / 2
	return Rect2(corner + pair(picture.offset) / cell * (drawn.x / pixels.x), size)


static func pair(numbers: Array) -> Vector2:
	return Vector2(numbers[0], numbers[1])


static func color_of(numbers: Array) -> Color:
	return Color(numbers[0], numbers[1], numbers[2], numbers[3])


static func rect_of(picture: Dictionary) -> Rect2:
	return Rect2(picture.rect[0], picture.rect[1], picture.rect[2], picture.rect[3])


# A sheet lists only the tiles that have something of their own. The rest differ from the first in their place.
func _describe_tile(prefab: String) -> Dictionary:
	var parts: Array = Array(prefab.rsplit("_", true, 1))
	var sheet: Dictionary = _json.get("sheets", {}).get(parts[0], {})
	var id: int = int(parts.back())
	if sheet.size() == 0 or parts.back() != str(id) or id < 0 or id >= sheet.count:
		return _UNKNOWN
	var entry: Dictionary = sheet.first.duplicate(true)
	var rect: Array = entry.picture.rect
	rect[0] += (id % int(sheet.columns)) * (rect[2] + sheet.spacing)
	rect[1] += floor(id / sheet.columns) * (rect[3] + sheet.spacing)
	return entry
