# Sorts what one layer holds into as few tile maps as keep it in order.
#
# Things come from the bottom up. Each goes into the lowest pass that lies above all that it overlaps, so the things
# of one pass overlap nothing, and those of its tiles that lie alike on their cells can share a map.

const LevelweftEngine = preload("engine.gd")
const _TOLERANCE: float = 0.001
# Something that covers more cells than this starts a pass above everything.
const _MOST_CELLS: float = 1024.0

var _cell: Vector2 = Vector2.ONE
# Each has its `maps`, by what their tiles have in common, and its other `nodes`.
var _passes: Array = []
var _pass_count_by_cell: Dictionary = {}
var _lowest_pass: int = 0


func _init(cell: Vector2 = Vector2.ONE) -> void:
	_cell = cell


# Gives a look its `tile`, if a map can show it: it is turned by quarters, and a cell is whole pixels of it.
static func add_tile_form(look: Dictionary, cell: Vector2, prefab: String, role: String) -> void:
	var x: Vector2 = look.placement.x
	var y: Vector2 = look.placement.y
	var transpose: bool = abs(x.y) > abs(x.x)
	var along: Vector2 = Vector2(y.x, x.y) if transpose else Vector2(x.x, y.y)
	var askew: Vector2 = Vector2(x.x, y.y) if transpose else Vector2(y.x, x.y)
	if along.x == 0 or along.y == 0 or askew.length() > _TOLERANCE * along.length():
		return
	var cell_size: Vector2 = cell / along.abs()
	if cell_size.distance_to(cell_size.round()) > _TOLERANCE or min(cell_size.x, cell_size.y) < 0.5:
		return
	look.cell_size = cell_size.round()
	look.tile = {
		"prefab": prefab,
		"texture": look.texture,
		"rect": look.rect,
		"flips": Transform2D(x.normalized().round(), y.normalized().round(), Vector2.ZERO),
		"flip_h": along.x < 0,
		"flip_v": along.y < 0,
		"transpose": transpose,
		"polygons": look.polygons if look.blocks else [],
		"is_one_way": role == "one-way",
	}
	look.tile_key = str([prefab, look.tile.flips])
	look.map_key = str([look.cell_size, look.opacity, look.is_smooth])


func add_tile(look: Dictionary, at: Vector2) -> void:
	var cell: Vector2 = (at / _cell).round() + Vector2.ZERO
	var shift: Vector2 = ((at + look.placement.origin - cell * _cell) * 16).round() / 16 + Vector2.ZERO
	var maps: Dictionary = _pass_for(Rect2(at + look.bounds.position, look.bounds.size)).maps
	var key: String = look.map_key + str(shift)
	if not maps.has(key):
		maps[key] = {"look": look, "shift": shift, "tiles": [], "ids": {}, "cells": {}}
	var map: Dictionary = maps[key]
	if not map.ids.has(look.tile_key):
		map.ids[look.tile_key] = map.tiles.size()
		map.tiles.append(look.tile)
	map.cells[cell] = map.ids[look.tile_key]


func add_node(node: Node2D, bounds: Rect2) -> void:
	_pass_for(bounds).nodes.append(node)


func fill(layer: Node2D) -> void:
	for contents in _passes:
		for map in contents.maps.values():
			var node: Node2D = LevelweftEngine.new_tile_map(map.look.cell_size, map.tiles, map.cells, map.look.is_smooth)
			node.position = map.shift - _cell / 2
			node.scale = _cell / map.look.cell_size
			node.modulate.a = map.look.opacity
			layer.add_child(node)
		for node in contents.nodes:
			layer.add_child(node)


func _pass_for(bounds: Rect2) -> Dictionary:
	var first: Vector2 = (bounds.position / _cell + Vector2.ONE * (0.5 + _TOLERANCE)).floor()
	var last: Vector2 = (bounds.end / _cell + Vector2.ONE * (0.5 - _TOLERANCE)).floor()
	var number: int = _lowest_pass
	var cells: Array = []
	if (last.x - first.x + 1) * (last.y - first.y + 1) > _MOST_CELLS:
		number = _passes.size()
		_lowest_pass = number + 1
	else:
		for y in range(int(first.y), int(last.y) + 1):
			for x in range(int(first.x), int(last.x) + 1):
				cells.append(Vector2(x, y))
				number = int(max(number, _pass_count_by_cell.get(cells.back(), 0)))
	for cell in cells:
		_pass_count_by_cell[cell] = number + 1
	if number == _passes.size():
		_passes.append({"maps": {}, "nodes": []})
	return _passes[number]
