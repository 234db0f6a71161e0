# Loads Level1, a flat track of one-cell pieces on cells of 10, and looks at the meshes as Godot has placed them.
# A side of a piece is open where there is road up to the edge and no barrier on the way there from the middle.
extends SceneTree

const LevelLoader = preload("res://addons/levelweft/level_loader.gd")
const CELL: float = 10.0
const SIDES: Array = [Vector3.FORWARD, Vector3.RIGHT, Vector3.BACK, Vector3.LEFT]


func _idle(_delta: float) -> bool:
	var loader: LevelLoader = LevelLoader.new()
	root.add_child(loader)
	var open_sides: Dictionary = {}
	for piece in loader.get_child(0).get_children():
		var middle: Vector3 = piece.global_transform.origin
		var faces: Array = _faces_of(piece)
		for side in SIDES:
			var edge: Vector3 = middle + side * (CELL / 2 - 0.01)
			var bumper: Vector3 = Vector3.UP * 0.4
			if _hits(faces, edge + Vector3.UP * 0.02, edge + Vector3.DOWN * 0.02) and not _hits(faces, middle + bumper, edge + bumper):
				var place: Vector3 = (middle + side * CELL / 2).snapped(Vector3.ONE * 0.01) + Vector3.ZERO
				open_sides[place] = open_sides.get(place, 0) + 1
	var counts: Array = open_sides.values()
	print("pieces %d joints %d loose %d" % [loader.get_child(0).get_child_count(), counts.count(2), counts.count(1)])
	loader.free()
	quit()
	return false


func _faces_of(node: Node) -> Array:
	var faces: Array = []
	if node is MeshInstance:
		for corner in node.mesh.get_faces():
			faces.append(node.global_transform.xform(corner))
	for child in node.get_children():
		faces += _faces_of(child)
	return faces


func _hits(faces: Array, from: Vector3, to: Vector3) -> bool:
	for at in range(0, faces.size(), 3):
		if Geometry.segment_intersects_triangle(from, to, faces[at], faces[at + 1], faces[at + 2]) != null:
			return true
	return false
