# Gives the fields of a line the types that its prefab declares.


# Every field, and every declared default. A value that does not fit its type counts as absent.
# `builder` resolves points, references and files.
static func of(object: Object, declared: Dictionary, builder: Object) -> Dictionary:
	var values: Dictionary = object.properties.duplicate()
	for key in declared:
		var property: Dictionary = declared[key]
		var _had: bool = values.erase(key)
		var texts: Array = [object.properties[key]] if object.properties.has(key) else []
		if property.has("default"):
			texts.append(property["default"])
		for text in texts:
			var items: Array = _items_of(text) if property.has("isList") else [text]
			var typed: Array = []
			for item in items:
				typed += _typed(item, property.type, object, builder)
			if typed.size() == items.size() and not values.has(key):
				values[key] = typed if property.has("isList") else typed[0]
	return values


# The numbers of a text that has nothing else; otherwise none.
static func numbers_in(text: String) -> Array:
	var numbers: Array = []
	for word in text.split(" ", false):
		if not word.is_valid_float():
			return []
		numbers.append(word.to_float())
	return numbers


# A list of the one value, or an empty list.
static func _typed(text: String, type: String, object: Object, builder: Object) -> Array:
	var numbers: Array = numbers_in(text)
	match type:
		"integer":
			return [text.to_int()] if numbers.size() == 1 and numbers[0] == float(text.to_int()) else []
		"number":
			return numbers if numbers.size() == 1 else []
		"flag":
			return [text == "true"] if text in ["true", "false"] else []
		"color":
			return _color_in(text)
		"point":
			return builder.points_at(numbers, object) if numbers.size() == 2 else []
		"reference":
			return [builder.nodes_by_id.get(text)]
		"file":
			return [text if text == "" else "%s/%s" % [builder.level_path.get_base_dir(), text]]
	return [text]


# Godot 3 would read #rrggbbaa as #aarrggbb.
static func _color_in(text: String) -> Array:
	if not (text.begins_with("#") and text.length() in [7, 9] and text.is_valid_html_color()):
		return []
	var color: Color = Color(text.substr(0, 7))
	if text.length() == 9:
		color.a = ("0x" + text.substr(7, 2)).hex_to_int() / 255.0
	return [color]


static func _items_of(text: String) -> Array:
	var items: Array = [] if text == "" else [""]
	var at: int = 0
	while at < text.length():
		if text[at] == "|":
			items.append("")
		else:
			if text.substr(at, 2) in ["\\|", "\\\\"]:
				at += 1
			items[-1] += text[at]
		at += 1
	return items
