package save_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/saved"
	"github.com/ecsgen/ecsgen/internal/runtimetest/saved/values"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

func fromJSON(t *testing.T, text string, options ...save.Option) *ecs.World {
	t.Helper()
	w := ecs.NewWorld()
	require.NoError(t, save.ReadJSON(strings.NewReader(text), w, options...))
	return w
}

func TestASceneByHand(t *testing.T) {
	data, err := os.ReadFile("testdata/scene.json")
	require.NoError(t, err)
	scene := string(data)

	want := ecs.NewWorld()
	*ecs.Resource[saved.Mood](want) = 3
	follower := want.Spawn(saved.Follows{}, ecs.BufferOf(saved.Stop{At: 1}, saved.Stop{At: 2}), saved.Shield(10))
	captain := want.Spawn(saved.Position{X: 1, Y: -20}, saved.Marked{}, saved.Team{Name: "Zoë"}, saved.Bag{Items: []string{"rope"}})
	ecs.Set(want, follower, saved.Follows{Target: captain, Gap: 2.5})
	ecs.SetEnabled[saved.Shield](want, follower, false)

	keys := regexp.MustCompile(`"\w+":`)
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + scene)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"as it is":   scene,
		"upper case": keys.ReplaceAllStringFunc(scene, strings.ToUpper),
		"lower case": keys.ReplaceAllStringFunc(scene, strings.ToLower),
		"Windows":    "\ufeff" + strings.ReplaceAll(scene, "\n", "\r\n"),
		"UTF-16":     string(wide),
		"unmarked":   string(wide[2:]),
		"big-endian": "\x00" + string(wide[2:len(wide)-1]), // no character has a high byte
		"qualified":  strings.ReplaceAll(scene, `"Position"`, `"saved.Position"`),
	} {
		assert.Equal(t, want.Checksum(), fromJSON(t, text).Checksum(), name)
	}
}

func TestASceneKeepsTheSeedAndStartsAfresh(t *testing.T) {
	w, _ := sample(t)
	require.NoError(t, save.ReadJSON(strings.NewReader(`{}`), w))
	assert.Equal(t, ecs.NewWorld(ecs.Seed(11)).Checksum(), w.Checksum())
}

func TestSpellings(t *testing.T) {
	w := fromJSON(t, `{"entities": [{"id": 1, "components": {"all": {"x": 3, "by_id": {"7": true}, "wait": "2m", "who": 1, "int": 1e3, "big": 9007199254740993.0, "counter": 4}}},
		{"components": {"AgoShip": {"name": "Tern"}}}]}`)
	twin := ecs.NewWorld()
	first, second := twin.Spawn(), twin.Spawn()
	assert.Equal(t, values.All{Cell: values.Cell{X: 3}, ByID: map[int32]bool{7: true}, Wait: 120e9, Who: first, Int: 1000, Big: 1<<53 + 1}, get[values.All](t, w, first))
	assert.Equal(t, "Tern", get[values.NewShip](t, w, second).Title)
}

func TestStringsKeepTheirSpelling(t *testing.T) {
	w := ecs.NewWorld()
	w.Spawn(saved.Team{Name: "<\t\\t\u2028\n"})
	assert.Contains(t, string(writtenJSON(t, w)), `"<\u0009\\t`+"\u2028"+`\n"`)
}

func TestADeletedEntityStaysDead(t *testing.T) {
	w := fromJSON(t, `{"entities": [{"id": "1v1", "components": {"All": {"Who": "0v3"}}}]}`)
	assert.Equal(t, "0v4", w.Spawn().String())
}

func TestMistakesGiveLineAndField(t *testing.T) {
	one := func(components string) string {
		return "{\"entities\": [\r\n{\"id\": \"a\", \"components\": {\r\n" + components + "}}]}"
	}
	const at = "line 3: entities[0].components."
	w, _ := sample(t)
	before := written(t, w)
	for text, want := range map[string]string{
		one(`"Position": {"x": "1"}`):              at + `Position.x: found the string "1"; write a number`,
		one(`"Position": {"x": 1e39}`):             at + "Position.x: 1e39 is out of the range of a float32",
		one(`"Position": {"z": 1}`):                at + "Position.z: field z of saved.Position, which is not declared (it has X, Y)",
		one(`"Position": {"x": 1, "X": 2}`):        at + "Position.X: field X is given twice",
		one(`"Position": {}, "position": {}`):      at + "position: saved.Position is given twice",
		one(`"Positon": {}`):                       at + "Positon: component Positon, which is not declared",
		one(`"Mood": 1`):                           at + "Mood: component Mood, which is not declared",
		one(`"Twin": {}`):                          at + "Twin: Twin could be",
		one(`"Shield": null`):                      at + "Shield: found null; write a whole number",
		one(`"Shield": 1.5`):                       at + "Shield: found 1.5; write a whole number",
		one(`"Shield": 40000`):                     at + "Shield: 40000 is out of the range of an int16",
		one(`"Stop": [{"At": -1}]`):                at + "Stop[0].At: -1 is out of the range of a uint8",
		one(`"All": {"When": "noon"}`):             at + "All.When: parsing time",
		one(`"All": {"ByID": {"x": true}}`):        at + `All.ByID.x: found the string "x"; write a whole number`,
		one(`"Brain": {"Weight": 1}`):              at + "Brain.Weight: the type *float64 cannot be read",
		one(`"ChildOf": {"Target": "b"}`):          at + `ChildOf.Target: no entity has the id "b"`,
		one(`"ChildOf": {"Target": "a"}`):          "line 2: entities[0]: the entity is its own ancestor by ecs.ChildOf",
		one(`"Follows": {"Target": "9v1"}`):        "line 2: entities[0]: the entity has a saved.Follows whose target, 9v1, is not alive",
		one("\"Marked\": {},\n"):                   "line 3: invalid character '}' looking for beginning of object key string; remove the last comma",
		one(`"Shield": NaN`):                       `line 3: invalid character 'N' looking for beginning of value; a float that is not finite is the string "NaN"`,
		one(`// a tag`):                            "line 3: invalid character '/' looking for beginning of object key string; JSON has no comments",
		one("\"Team\": {\"Name\": \"Zo\xeb\"}"):    "line 3: byte 0xeb is not UTF-8",
		"{\n\"entites\": []}":                      "line 2: entites: unknown key; the keys here are format, seed",
		`{"entities": [{"id": 1}, {"id": 1}]}`:     `line 1: entities[1].id: the entity on line 1 has the id "1" too`,
		`{"entities": [{"id": "99999999v1"}]}`:     "out of range",
		`{"entities": [{"disabled": ["Shield"]}]}`: "entities[0].disabled[0]: the entity has no saved.Shield",
		`{"novelty": 1, "format": 3}`:              "saved in a newer format",
		"{\n\"entities\": [":                       "line 2: unexpected end",
		"[]":                                       "not a saved world",
		"":                                         "the input is empty",
	} {
		assert.ErrorContains(t, save.ReadJSON(strings.NewReader(text), w), want)
	}
	assert.Equal(t, before, written(t, w))
}

func TestJSONMayLose(t *testing.T) {
	w := fromJSON(t, `{"entities": [{"components": {"Mana": 1, "Position": {"x": 2, "z": 3}}}]}`, save.AllowLoss())
	assert.Equal(t, []saved.Sleepers{{Position: saved.Position{X: 2}}}, slices.Collect(saved.NewSleepersQuery(w).All()))
}

func TestEscapes(t *testing.T) {
	w := fromJSON(t, `{"entities": [{"components": {"B\u0061g": {"items": ["\u00e9\"\\\n", "\/", "\ud83d\ude00"]}}}]}`)
	assert.Equal(t, []string{"é\"\\\n", "/", "😀"}, get[saved.Bag](t, w, ecs.NewWorld().Spawn()).Items)
}
