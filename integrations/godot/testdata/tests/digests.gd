extends "test.gd"


func run(runs: Variant) -> Variant:
	var bodies := []
	var finished := []
	for one: Dictionary in runs:
		var body := add_body(add_character(one.Scene), {"preset": one.Preset, "hit_script": one.Script})
		body.script_finished.connect(func() -> void: finished.append(body))
		if body.digest():
			bodies.append(body)
	while finished.size() < bodies.size():
		await process_frame
	return bodies.map(func(body: FlaybenchBody) -> String: return body.digest())
