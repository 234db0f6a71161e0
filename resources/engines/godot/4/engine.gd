# The part of the loader that is particular to Godot 4.
extends Node3D

@export_dir var level_folder: String = "res://levels"
@export_dir var prefab_folder: String = "res://prefabs"
## A name or a number. Leave it empty to load from a script.
@export var first_level: String = "Level1"
## In debug builds, load the level again when its file is saved.
@export var reload_on_save: bool = true


func _file_exists(path: String) -> bool:
	return FileAccess.file_exists(path)


func _fingerprint(path: String) -> String:
	return FileAccess.get_md5(path)


func _read_text(path: String) -> String:
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes(path)
	var is_utf16: bool = bytes.size() >= 2 and bytes.decode_u16(0) in [0xfeff, 0xfffe]
	return bytes.get_string_from_utf16() if is_utf16 else bytes.get_string_from_utf8()


func _new_group() -> Node:
	return Node3D.new()


func _instantiate(scene: PackedScene) -> Node:
	return scene.instantiate()


func _is_3d(node: Node) -> bool:
	return node is Node3D


func _on_body_entered(area: Node, method: String, argument: String) -> void:
	area.connect("body_entered", Callable(self, method).bind(argument))
