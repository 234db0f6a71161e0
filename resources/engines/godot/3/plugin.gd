# Puts the levels, their terrain and the art into an exported game. Godot itself exports only its resources.
tool
extends EditorPlugin

var _exporter: EditorExportPlugin = LevelweftExporter.new()


class LevelweftExporter extends EditorExportPlugin:
	const LevelweftEngine = preload("engine.gd")
	const _ART: String = "res://addons/levelweft/art"

	var _added: Dictionary = {}

	func _export_begin(_features: PoolStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
		_added = {}
		var folders: Array = ["levels"]
		if LevelweftEngine.file_exists(_ART + "/catalog.json"):
			folders = LevelweftEngine.parse_object(LevelweftEngine.read_text(_ART + "/catalog.json")).get("levelFolders", folders)
		for folder in folders:
			_add_folder("res://" + ("" if folder == "." else folder), ["txt", "raw"])
		_add_folder(_ART, ["json", "bytes"])

	# The preset's own filter may name a file again, and an Android package must not hold it twice.
	func _export_file(path: String, _type: String, _features: PoolStringArray) -> void:
		if _added.has(path):
			skip()

	func _add(path: String) -> void:
		if not _added.has(path):
			_added[path] = true
			add_file(path, LevelweftEngine.read_bytes(path).data_array, false)

	func _add_folder(path: String, extensions: Array) -> void:
		var folder: Directory = Directory.new()
		if folder.open(path) != OK or folder.list_dir_begin(true, true) != OK:
			return
		var entry: String = folder.get_next()
		while entry != "":
			if folder.current_is_dir():
				_add_folder(path.plus_file(entry), extensions)
			elif entry.get_extension().to_lower() in extensions:
				_add(path.plus_file(entry))
			entry = folder.get_next()


func _enter_tree() -> void:
	add_export_plugin(_exporter)


func _exit_tree() -> void:
	remove_export_plugin(_exporter)
