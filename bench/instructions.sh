#!/usr/bin/env bash
# Prints how many arm64 instructions an entity takes with NEON and with the twin, for the
# rows of the benchmark that match a regular expression. It needs qemu-aarch64.
set -euo pipefail
pattern=${1:?usage: bench/instructions.sh regexp}
cd "$(dirname "$0")"
dir=$(mktemp -d)
trap 'rm -rf "$dir"' EXIT
GOOS=linux GOARCH=arm64 go build -o "$dir/bench" .

# Only the systems' packages and the maths that they call are logged, or setting up a world would take minutes.
ranges=$(go tool nm -n -size "$dir/bench" | awk '$3 ~ /^[Tt]$/ {
	wanted = $4 ~ /^(main\.mark$|math\.|[^[]*\/(bench\/[^[]*|runtime\/num)\.)/
	if (wanted != inside) printf wanted ? ",0x%s" : "..0x%s", $1
	inside = wanted
}')

# qemu logs each instruction with the name of its function. The two variables are the old and the new name of one setting.
count() {
	GODEBUG=$1 QEMU_SINGLESTEP=1 QEMU_ONE_INSN_PER_TB=1 qemu-aarch64 -d exec,nochain -dfilter "${ranges#,}" -D /dev/fd/3 \
		"$dir/bench" -trace -run "$pattern" 3>&1 >"$dir/rows" |
		awk '$5 == "main.mark" { if (on) print n; on = !on; n = 0; next } { n++ }'
}
count '' >"$dir/neon"
count cpu.all=off >"$dir/twin"

echo '| Work | NEON | Twin | Times as many |'
echo '|---|--:|--:|--:|'
paste "$dir/rows" "$dir/neon" "$dir/twin" | awk -F '\t' '{ printf "| %s | %.1f | %.1f | %.1f |\n", $1, $3 / $2, $4 / $2, $4 / $3 }'
