# Writes the shaders of a terrain tile, in the words that Godot 3 and Godot 4 share.

const LevelweftEngine = preload("engine.gd")
const _LAYER_COLORS: Dictionary = {"Sand": "#d6c492", "Grass": "#5c8c42", "Meadow": "#8aa44e", "Snow": "#f0f4f8"}
const _ROCK_COLOR: String = "#7a746e"
const _WATER_COLOR: String = "#2f7fb0"
# A shader has few samplers. Further layers are drawn in their colors.
const _MOST_TEXTURES: int = 6

# `share` runs from 0 to 1 along the level's X and Z.
const _RELIEF: String = """
uniform sampler2D heights;
varying vec2 share;
varying float is_above_zero;

float height_at(vec2 at) {
	vec4 bytes = textureLod(heights, (clamp(at, 0.0, 1.0) * ({side} - 1.0) + 0.5) / {side}, 0.0);
	return (bytes.r + bytes.a * 256.0) / 257.0 * {y};
}

void vertex() {
	share = vec2(0.5 + VERTEX.x / {x}, 0.5 - VERTEX.z / {z});
	VERTEX.y = height_at(share);
	is_above_zero = sign(VERTEX.y);
	vec2 reach = vec2(1.0 / ({side} - 1.0), 0.0);
	float fall_x = (height_at(share - reach) - height_at(share + reach)) / {x};
	float fall_z = (height_at(share + reach.yx) - height_at(share - reach.yx)) / {z};
	NORMAL = mix(vec3(0.0, 1.0, 0.0), normalize(vec3(fall_x, 2.0 * reach.x, fall_z)), {tilt});
}
"""


# Each has its `name`, its `color`, whether it `is_textured`, and the world units of one repeat as its `tiling`.
static func layers_of(properties: Dictionary) -> Array:
	var layers: Array = []
	var textured: int = 0
	for layer in properties.get("layers", "").split(" ", false):
		var color: String = properties.get("color." + layer, _LAYER_COLORS.get(layer, _ROCK_COLOR))
		var is_textured: bool = properties.has("texture." + layer) and textured < _MOST_TEXTURES
		var tiling: float = max(properties.get("tiling." + layer, "1").to_float(), 0.001)
		textured += int(is_textured)
		layers.append({"name": layer, "color": color, "is_textured": is_textured, "tiling": tiling})
	return layers


# Its uniforms are `heights`, `splat0` and so on, and `layer0` and so on for the textured layers.
static func ground(properties: Dictionary, size: Vector3, side: int) -> String:
	var layers: Array = layers_of(properties)
	var uniforms: String = _color_uniform("bare", _ROCK_COLOR)
	# The outermost pixels of a splat map lie on the tile's edges.
	var body: String = "vec2 uv = (vec2(share.x, 1.0 - share.y) * %f + 0.5) / %f;\n" % [side - 2, side - 1]
	body += "vec3 sum = %s;\n" % ("vec3(0.0)" if layers.size() > 0 else "bare.rgb")
	for at in layers.size():
		var color: String = "layer%d.rgb" % at
		if at % 4 == 0:
			uniforms += "uniform sampler2D splat%d;\n" % (at >> 2)
			body += "vec4 weights%d = textureLod(splat%d, uv, 0.0);\n" % [at >> 2, at >> 2]
		if layers[at].is_textured:
			uniforms += "uniform sampler2D layer%d : %s;\n" % [at, LevelweftEngine.TEXTURE_HINT]
			color = "texture(layer%d, share * vec2(%f, %f)).rgb" % [at, size.x / layers[at].tiling, -size.z / layers[at].tiling]
		else:
			uniforms += _color_uniform("layer%d" % at, layers[at].color)
		body += "sum += weights%d.%s * %s;\n" % [at >> 2, "rgba"[at % 4], color]
	return _shader(uniforms + _relief(size, side, 1.0), body + "ALBEDO = sum;\nROUGHNESS = 1.0;\nSPECULAR = 0.0;\n")


static func sea() -> String:
	return _water("", "")


# It is drawn where all the samples round it hold water.
static func rivers(size: Vector3, side: int) -> String:
	return _water(_relief(size, side, 0.0), "if (is_above_zero < 0.999) { discard; }\n")


static func _water(head: String, body: String) -> String:
	var surface: String = "ALBEDO = water.rgb;\nALPHA = 0.7;\nROUGHNESS = 0.15;\n"
	return _shader(_color_uniform("water", _WATER_COLOR) + head, body + surface)


static func _shader(head: String, fragment: String) -> String:
	return "shader_type spatial;\n%s\nvoid fragment() {\n%s}\n" % [head, fragment]


static func _relief(size: Vector3, side: int, tilt: float) -> String:
	var numbers: Dictionary = {"x": size.x, "y": size.y, "z": size.z, "side": side, "tilt": tilt}
	for key in numbers:
		numbers[key] = "%f" % numbers[key]
	return _RELIEF.format(numbers)


static func _color_uniform(uniform: String, html: String) -> String:
	var color: Color = Color(html if html.is_valid_html_color() else _ROCK_COLOR)
	return "uniform vec4 %s : %s = vec4(%f, %f, %f, 1.0);\n" % [uniform, LevelweftEngine.COLOR_HINT, color.r, color.g, color.b]
