# The loader's settings, as Godot 3 declares them.
extends Node

export var level_folder: String = "res://levels"
export var prefab_folder: String = "res://prefabs"
# A name or a number. Leave it empty to load from a script.
export var first_level: String = "Level1"
# In debug builds, load the level again when its file is saved.
export var reload_on_save: bool = true
# Where there is neither a scene nor art, build the editor's own picture or shape.
export var stand_ins: bool = true
# In 2D. With 0, the level's art is shown pixel for pixel.
export var pixels_per_unit: float = 0.0
# In 2D, move layers with the camera as their parallax says.
export var parallax: bool = true
# Terrain tiles and their plants are built when they are this near to the player.
export var terrain_distance: float = 600.0
export var plant_distance: float = 60.0
