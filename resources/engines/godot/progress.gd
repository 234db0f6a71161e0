# What the player has taken and opened, in every level. A key holds in its own level, or with carry=true in all.
# Each function takes the `level_object` of a node: its level, identity, role, link and whether it is carried.

const _EVERYWHERE: String = ""
const _SPENT_LINK: String = "Small"

var _used: Dictionary = {}
# How many keys or switches are held, by "level:kind:link".
var _held: Dictionary = {}


func is_used(object: Dictionary) -> bool:
	return _used.has(object.identity)


# False when it was taken before.
func take(object: Dictionary) -> bool:
	if is_used(object):
		return false
	_used[object.identity] = true
	if object.role in ["key", "switch"]:
		var holding: String = _holding(_EVERYWHERE if object.is_carried else object.level, object)
		_held[holding] = _held.get(holding, 0) + 1
	return true


func can_open(lock: Dictionary) -> bool:
	return is_used(lock) or _opener_of(lock) != ""


# Spends a small key on a small door. False when the player has nothing that opens it.
func open(lock: Dictionary) -> bool:
	if not can_open(lock):
		return false
	if not is_used(lock) and lock.role == "door" and lock.link == _SPENT_LINK:
		_held[_opener_of(lock)] -= 1
	_used[lock.identity] = true
	return true


# Whether `lock` opens when the player touches `other`, which is a switch or a lock.
func opens_with(lock: Dictionary, other: Dictionary) -> bool:
	var is_small: bool = lock.role == "door" and lock.link == _SPENT_LINK
	return not is_small and _holding(lock.level, lock) == _holding(other.level, other)


# A level's own keys come first.
func _opener_of(lock: Dictionary) -> String:
	for level in [lock.level, _EVERYWHERE]:
		if lock.role in ["door", "gate"] and _held.get(_holding(level, lock), 0) > 0:
			return _holding(level, lock)
	return ""


func _holding(level: String, object: Dictionary) -> String:
	return "%s:%s:%s" % [level, "key" if object.role in ["key", "door"] else "switch", object.link]
