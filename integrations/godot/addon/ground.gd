extends RefCounted
## Finds the level's floor with rays, as a grid of heights for one actor.

const _FINEST_SPACING := 0.125
const _MOST_COLUMNS := 25
## How far the grid reaches round the character and its guts, in metres.
const _MARGIN := 1.0
## Rays start above steps but below ceilings.
const _ABOVE_FEET := 1.0
const _BELOW_FEET := 20.0

var _covered := AABB()


## Gives an actor a level floor, until [method follow] has looked.
func lay_flat(actor: int, feet: Vector3) -> void:
	FlaybenchLibrary.set_ground(actor, feet, PackedByteArray(), 0, 0.0)
	_covered = AABB()


## Looks again if the character, or [param loose], the box of what it has shed, nears the grid's edge.
func follow(actor: int, character: Node3D, loose: AABB, mask: int) -> void:
	var feet := character.global_position
	var needed := loose.expand(feet) if loose.has_surface() else AABB(feet, Vector3.ZERO)
	needed.position.y = feet.y
	needed.size.y = 0.0
	if _covered.has_volume() and _covered.encloses(needed.grow(_MARGIN / 2.0)):
		return
	_covered = needed.grow(_MARGIN)
	# Samples stay in the same places as the grid moves, so what has landed lies still.
	var width := maxf(_covered.size.x, _covered.size.z)
	var spacing := _FINEST_SPACING * nearest_po2(ceili(width / (_FINEST_SPACING * (_MOST_COLUMNS - 2))))
	var corner := Vector3(floorf(_covered.position.x / spacing) * spacing, feet.y, floorf(_covered.position.z / spacing) * spacing)
	var columns := ceili(width / spacing) + 2
	var heights := _measure(character, corner, columns, spacing, mask)
	if heights.count(-_BELOW_FEET) == heights.size():
		heights.fill(0.0)  # the level has no colliders here
	FlaybenchLibrary.set_ground(actor, corner, heights.to_byte_array(), columns, spacing)


static func _measure(character: Node3D, corner: Vector3, columns: int, spacing: float, mask: int) -> PackedFloat32Array:
	var space := character.get_world_3d().direct_space_state
	var ray := PhysicsRayQueryParameters3D.new()
	ray.collision_mask = mask
	var heights := PackedFloat32Array()
	for row in columns:
		for column in columns:
			var level := corner + Vector3(column, 0.0, row) * spacing
			ray.from = level + Vector3.UP * _ABOVE_FEET
			ray.to = level + Vector3.DOWN * _BELOW_FEET
			var hit := space.intersect_ray(ray)
			while hit and not _is_floor(hit.collider, character):
				ray.exclude += [hit.rid]
				hit = space.intersect_ray(ray)
			heights.append(hit.position.y - corner.y if hit else -_BELOW_FEET)
	return heights


static func _is_floor(collider: Object, character: Node3D) -> bool:
	if collider is CharacterBody3D or collider is RigidBody3D or collider is PhysicalBone3D:
		return false
	return collider is not Node or not character.is_ancestor_of(collider as Node)
