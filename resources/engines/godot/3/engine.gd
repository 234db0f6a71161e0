# The part of the loader that is particular to Godot 3.
extends Spatial

export var level_folder: String = "res://levels"
export var prefab_folder: String = "res://prefabs"
# A name or a number. Leave it empty to load from a script.
export var first_level: String = "Level1"
# In debug builds, load the level again when its file is saved.
export var reload_on_save: bool = true


func _file_exists(path: String) -> bool:
	return File.new().file_exists(path)


func _fingerprint(path: String) -> String:
	return File.new().get_md5(path)


func _read_text(path: String) -> String:
	var file: File = File.new()
	if file.open(path, File.READ) != OK:
		push_error("Levelweft: %s cannot be read" % path)
		return ""
	var mark: int = file.get_16() if file.get_len() >= 2 else 0
	if mark != 0xfeff and mark != 0xfffe:
		file.seek(0)
		return file.get_buffer(file.get_len()).get_string_from_utf8()
	# Godot 3 has no decoder for UTF-16.
	file.endian_swap = mark == 0xfffe
	var letters: PoolStringArray = PoolStringArray()
	while file.get_position() + 1 < file.get_len():
		var code: int = file.get_16()
		if code >= 0xd800 and code < 0xdc00:
			code = 0x10000 + ((code & 0x3ff) << 10) + (file.get_16() & 0x3ff)
		letters.append(char(code))
	return letters.join("")


func _new_group() -> Node:
	return Spatial.new()


func _instantiate(scene: PackedScene) -> Node:
	return scene.instance()


func _is_3d(node: Node) -> bool:
	return node is Spatial


func _on_body_entered(area: Node, method: String, argument: String) -> void:
	var _status: int = area.connect("body_entered", self, method, [argument])
