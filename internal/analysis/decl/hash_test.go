package decl

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestHashEntries(t *testing.T) {
	m := mustRead(t, snippet("//ecs:hash jump,door_open  2d/élan.png http://x // a remark\n"+
		"//ecs:hash \"a, \\\"b\\\" // c\" boss = `c:\\x` None=\"\"\ntype sound uint16\nconst first = soundJump"))
	require.Len(t, m.Namespaces, 1)
	n := m.Namespaces[0]
	got := map[string]string{}
	for _, h := range n.Strings {
		got[h.Constant] = h.Text
	}
	assert.Equal(t, map[string]string{
		"soundJump": "jump", "soundDoorOpen": "door_open", "sound2dÉlanPng": "2d/élan.png", "soundHttpX": "http://x",
		"soundABC": `a, "b" // c`, "soundBoss": `c:\x`, "soundNone": "",
	}, got)
	assert.Equal(t, 16, n.Bits)
	assert.EqualValues(t, 0xc135, n.Strings[0].Value)
	assert.Equal(t, "game/main.go:2:17", n.Strings[1].Pos.String())
	assert.Equal(t, "internSound", n.InternName())
	assert.False(t, m.Empty())
}

func TestHashedStringsArePartOfTheModelHash(t *testing.T) {
	digest := func(line string) string { return mustRead(t, snippet("//ecs:hash "+line+"\ntype T uint8")).Hash() }
	assert.NotEqual(t, digest("A=x"), digest("A=y"))
}
