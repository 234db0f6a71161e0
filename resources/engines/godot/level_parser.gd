# Reads level text by the same rules as Levelweft. This file serves Godot 3 and Godot 4.

const _NUMBER: String = "[ \\t]*([+\u2212-]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+\u2212-]?\\d+)?)[ \\t]*"
const _LARGEST_FLOAT: float = 3.4028235e38


# One line of a level, in Godot's right-handed coordinates.
class LevelweftObject:
	var prefab: String
	var position: Vector3
	var rotation_degrees: Vector3
	var scale: Vector3 = Vector3.ONE
	# The line's key=value fields, as decoded strings.
	var properties: Dictionary = {}
	# The same as they are spelled, which is a quick key for objects that look alike.
	var fields: String = ""


# Empty when the file has none.
var title: String = ""
# Of LevelweftObject.
var objects: Array = []
# "line 3: cause" for each line that could not be read, and was left out.
var problems: Array = []

var _record: RegEx = _compiled("^([^:]+):%s(?:,(.*))?$" % (_NUMBER + ("," + _NUMBER).repeat(5)))
var _number: RegEx = _compiled("^%s$" % _NUMBER)
var _words: RegEx = _compiled("[^\\s,;|()\\[\\]{}<>]+")
var _escapes: RegEx = _compiled("(?:%[0-9A-Fa-f]{2})+")


func _init(text: String = "") -> void:
	var line_number: int = 0
	var is_first: bool = true
	for untrimmed in text.split("\n"):
		line_number += 1
		var line: String = untrimmed.strip_edges()
		if line == "" or line.begins_with("#") or line.begins_with("//"):
			continue
		if not _add_object(line):
			if is_first and not _resembles_record(line) and not "\r" in line:
				title = line
			else:
				problems.append("line %d: %s" % [line_number, _diagnosis(line)])
		is_first = false


func _compiled(pattern: String) -> RegEx:
	var expression: RegEx = RegEx.new()
	var _status: int = expression.compile(pattern)
	return expression


# .NET writes the minus sign U+2212 in Norwegian, Swedish and Finnish.
func _float_of(text: String) -> float:
	return text.replace("\u2212", "-").to_float()


func _is_number(text: String) -> bool:
	return _number.search(text) != null and abs(_float_of(text.strip_edges())) <= _LARGEST_FLOAT


func _add_object(line: String) -> bool:
	var found: RegExMatch = _record.search(line)
	if found == null:
		return false
	var numbers: Array = []
	for group in range(2, 8):
		numbers.append(_float_of(found.get_string(group)))
		if abs(numbers.back()) > _LARGEST_FLOAT:
			return false
	var fields: String = found.get_string(8).lstrip(", \t")
	if fields != "" and _is_number(fields.split(",")[0]):
		return false
	var object: LevelweftObject = LevelweftObject.new()
	object.prefab = found.get_string(1).strip_edges()
	# Levels are left-handed. Mirroring Z reverses the turns about the other two axes.
	object.position = Vector3(numbers[0], numbers[1], -numbers[2])
	object.rotation_degrees = Vector3(-numbers[3], -numbers[4], numbers[5])
	if fields != "":
		object.fields = fields
		object.properties = _properties_of(fields)
	if object.properties.get("scale", "").strip_edges() != "":
		object.scale = _scale_of(object.properties["scale"])
	objects.append(object)
	return true


func _properties_of(fields: String) -> Dictionary:
	var properties: Dictionary = {}
	for field in fields.split(","):
		var parts: Array = Array(field.split("=", true, 1))
		var key: String = _decoded(parts[0])
		if field.strip_edges() != "" and not properties.has(key):
			properties[key] = _decoded(parts[1]) if parts.size() > 1 else ""
	return properties


# Three numbers, or one for all axes; otherwise 1.
func _scale_of(text: String) -> Vector3:
	var sizes: Array = []
	for word in text.split(" ", false):
		if not _is_number(word):
			return Vector3.ONE
		sizes.append(_float_of(word))
	if sizes.size() == 1:
		return Vector3.ONE * sizes[0]
	return Vector3(sizes[0], sizes[1], sizes[2]) if sizes.size() == 3 else Vector3.ONE


# Godot's own decoders change a "+", or a "%" that starts no escape.
func _decoded(field: String) -> String:
	var text: String = field.strip_edges()
	var result: String = ""
	var copied: int = 0
	for escape in _escapes.search_all(text):
		var bytes: StreamPeerBuffer = StreamPeerBuffer.new()
		for digits in escape.get_string().split("%", false):
			bytes.put_u8(("0x" + digits).hex_to_int())
		bytes.seek(0)
		result += text.substr(copied, escape.get_start() - copied) + bytes.get_utf8_string(bytes.get_size())
		copied = escape.get_end()
	return result + text.substr(copied, text.length() - copied)


func _parts_after_colon(line: String) -> Array:
	return Array(line.split(":", true, 1)[1].rstrip(", \t").split(","))


# Whether a first line that is no record was meant as one, and so is not a title.
func _resembles_record(line: String) -> bool:
	if not ":" in line:
		return false
	var parts: Array = _parts_after_colon(line)
	var numbers: int = 0
	for part in parts:
		numbers += int(_is_number(part))
	return numbers >= 3 or (numbers > 0 and numbers == parts.size()) or _holds_vectors(line.split(":", true, 1)[1])


# Whether the text is a record's numbers with other punctuation: "(1, 2, 3)", or six with ";" or spaces.
func _holds_vectors(text: String) -> bool:
	var numbers: int = 0
	for word in _words.search_all(text):
		numbers += int(_is_number(word.get_string()))
	return numbers >= (3 if "(" in text and "," in text else 6)


func _diagnosis(line: String) -> String:
	if "\r" in line:
		return "save the file with LF or CRLF line ends"
	if line.find(":") < 1:
		return "a line reads name:px,py,pz,rx,ry,rz"
	var numbers: int = 0
	for part in _parts_after_colon(line):
		if numbers == 6:
			return "more than six numbers; write 2.1, not 2,1, since decimal commas cannot be read"
		if "=" in part:
			break
		if not _is_number(part):
			return "\"%s\" is not a finite number" % part.strip_edges()
		numbers += 1
	return "too few numbers: %d where 6 belong" % numbers
