# shellcheck shell=bash
# What the scripts beside this one share. WORKBENCH may name a program that is built already.
# FLAYBENCH_MODELS and FLAYBENCH_CHARACTERS name the folders of the third-party characters.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools/setup jq imagemagick
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -r "$work"' EXIT
workbench=${WORKBENCH:-$work/workbench}
[ -x "$workbench" ] || go build -o "$workbench" ./cmd/workbench
script=$work/script.json preset=realistic tiles=()

# model PATH [SCALE] prints a script's target.
model() { jq -n --arg path "$1" --argjson scale "${2:-1}" '{model: $path, scale: $scale, stand: true}'; }

# scene TARGET TICKS EVENTS sets the script.
scene() { jq -n --argjson target "$1" --argjson ticks "$2" --argjson events "$3" '{format: 2, $target, $ticks, $events}' >"$script"; }

# tile FLAG... draws the script under the preset.
tile() {
	local picture=$work/${#tiles[@]}.png
	"$workbench" render --preset "$preset" --script "$script" "$@" --out "$picture"
	tiles+=("$picture")
}

# close_up METRES FLAG... draws a tile that looks straight at the first hit.
close_up() {
	local camera
	mapfile -t camera < <("$workbench" replay --preset "$preset" --script "$script" --json | jq -r --argjson away "$1" '.hits[0] |
		"--look-at=" + (.at | join(",")), "--eye=" + ([.at, .normal] | transpose | map(.[0] + $away * .[1]) | join(","))')
	tile "${camera[@]}" "${@:2}"
}

# sheet NAME COLUMNS joins the tiles so far into a picture of the manual.
sheet() {
	montage -background '#1b1d21' "${tiles[@]}" -tile "$2x" -geometry +2+2 -quality 88 "docs/images/$1.jpg"
	tiles=()
}
