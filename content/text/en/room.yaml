only_hosted: "{{.name}} only works in a hosted workshop."
line_too_long: "That line was not run. In a workshop, a line can have up to {{.size}}."
step_too_long: "That line was not run. You have typed the {{.size}} that a workshop keeps for one step."
step_too_heavy: "That line was not run. This step holds more than your share of the room's memory; :undo or :reset frees it."
