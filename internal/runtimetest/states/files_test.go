package states

import (
	"bytes"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/states/weather"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

var extensions = []string{".sav", ".json"}

// The samples are never written again. Their world has run for three seconds in the menu and then failed
// to enter the level, in dress. A storm has been asked for since, and one entity is scoped to the calm.
func TestSamplesOfFormat2(t *testing.T) {
	for _, ext := range extensions {
		w := ecs.NewWorld()
		require.NoError(t, save.ReadFile("testdata/format2"+ext, w))
		assert.Equal(t, level, ecs.State[screen](w))
		assert.Equal(t, 3, w.Len())
		app := start(t, w)
		assert.Equal(t, "dress mourn shelter", update(t, w, app, 0))
		assert.Equal(t, 2, w.Len())
		assert.Equal(t, "shelter play chime", update(t, w, app, time.Second))
		assert.Equal(t, "shelter play tock", update(t, w, app, time.Second))
	}
}

// An earlier program wrote these. Its Sky was the int16 Climate, in a Storm with Calm to come; its mood was a resource
// of 7; and it had the state Era, which was Late. It had an entity scoped to the Storm, and one to Late.
func TestStatesThatHaveChanged(t *testing.T) {
	for _, ext := range extensions {
		w := ecs.NewWorld()
		var loss *save.LossError
		require.ErrorAs(t, save.ReadFile("testdata/earlier"+ext, w), &loss)
		require.Len(t, loss.Lost, 2)
		assert.Contains(t, loss.Lost[0], "state main.Era, which is not declared")
		assert.Regexp(t, `(scope |Scope\[)main.Era`, loss.Lost[1])

		require.NoError(t, save.ReadFile("testdata/earlier"+ext, w, save.AllowLoss()))
		assert.Equal(t, weather.Storm, ecs.State[weather.Sky](w))
		assert.Equal(t, mood(7), ecs.State[mood](w))
		assert.Equal(t, 2, w.Len())
		require.NoError(t, start(t, w).ApplyStates())
		assert.Equal(t, weather.Calm, ecs.State[weather.Sky](w))
		assert.Equal(t, 1, w.Len())
	}
}

// An earlier program wrote these too. Its screen was an int16 with level = 0, Menu = 1, title = 2 and over = -1.
// It was in the level, with over to come, and had an entity scoped to each of those values and one to 9.
func TestValuesAreReadByName(t *testing.T) {
	scopes := func(w *ecs.World, entities []ecs.Entity) (values []screen) {
		for _, e := range entities {
			scope, _ := ecs.Get[ecs.Scope[screen]](w, e)
			values = append(values, scope.Value)
		}
		return values
	}
	for _, ext := range extensions {
		w := ecs.NewWorld()
		var loss *save.LossError
		require.ErrorAs(t, save.ReadFile("testdata/renumbered"+ext, w), &loss)
		require.Len(t, loss.Lost, 1)
		assert.Contains(t, loss.Lost[0], "title")

		require.NoError(t, save.ReadFile("testdata/renumbered"+ext, w, save.AllowLoss()))
		assert.Equal(t, level, ecs.State[screen](w))
		require.NoError(t, start(t, w).ApplyStates())
		assert.Equal(t, over, ecs.State[screen](w))

		file, err := os.ReadFile("testdata/renumbered" + ext)
		require.NoError(t, err)
		added, err := save.Instantiate(bytes.NewReader(file), w, save.AllowLoss())
		require.NoError(t, err)
		assert.Equal(t, []screen{level, menu, 0, over, 9}, scopes(w, added))
	}
}

func TestJSONNamesTheValues(t *testing.T) {
	w, _ := started(t, level)
	ecs.SetState(w, over)
	w.Spawn(ecs.ScopedTo(screen(9)))
	var text strings.Builder
	require.NoError(t, save.WriteJSON(&text, w))
	for _, part := range []string{`"format": 2`, `"states.screen": "level"`, `"next": ["over"]`, `"ecs.Scope[states.screen]": "level"`, `"ecs.Scope[states.screen]": 9`} {
		assert.Contains(t, text.String(), part)
	}
}

func TestAScene(t *testing.T) {
	w := ecs.NewWorld()
	require.NoError(t, save.ReadJSON(strings.NewReader(`{
		"states": {"screen": "Level"},
		"entities": [{"components": {"ScopedTo[screen]": "level"}}, {"components": {"ecs.Scope[Sky]": -1}}]
	}`), w))
	app := start(t, w)
	assert.Equal(t, "boot", update(t, w, app, 0), "it is in the level, and enters nothing")
	change(t, w, app, menu)
	assert.Equal(t, 1, w.Len())

	for scene, want := range map[string]string{
		`{"entities": [{"components": {"ScopedTo": "level"}}]}`: "name the state's type too",
		`{"states": {"screen": "lvel"}}`:                        `states.screen: found the string "lvel"; write one of the constants of states.screen: menu, level, over`,
		`{"states": {"screen": {"value": 1}}}`:                  "found an object; write one of the constants",
		`{"time": {"elapsed": "-1s"}}`:                          "time cannot run backwards",
		`{"states": {"screen": 256}}`:                           "out of the range",
		`{"states": {"script": {}}}`:                            "state script, which is not declared",
		`{"states": {"screen": 1}, "resources": {"screen": 2}}`: "among the resources too",
		`{"entities": [{"components": {"screen": 1}}]}`:         "component screen, which is not declared",
		`{"entities": [{"components": {"Scope[prop]": 1}}]}`:    "Scope[prop], which is not declared",
	} {
		assert.ErrorContains(t, save.ReadJSON(strings.NewReader(scene), w), want)
	}
}

func TestAClockThatHasOverflowedComesBack(t *testing.T) {
	w, app := started(t, level)
	require.NoError(t, app.Update(math.MaxInt64))
	require.NoError(t, app.Update(time.Minute))
	var text bytes.Buffer
	require.NoError(t, save.WriteJSON(&text, w))
	loaded := ecs.NewWorld()
	require.NoError(t, save.ReadJSON(&text, loaded))
	assert.Equal(t, w.Checksum(), loaded.Checksum())
}

func TestOnlyWhatIsNewNeedsFormat2(t *testing.T) {
	w := ecs.NewWorld()
	require.Equal(t, "states.chime", Schedule.Update[0].System.Name)
	app, err := ecs.NewApp(w, &ecs.Plan{Update: Schedule.Update[:1]})
	require.NoError(t, err)
	defer app.Close()
	for _, want := range []string{"1", "2"} { // once a system has had a multiple of its every=
		require.NoError(t, app.Update(time.Second))
		var binary, text bytes.Buffer
		require.NoError(t, save.Write(&binary, w))
		require.NoError(t, save.WriteJSON(&text, w))
		assert.Equal(t, want[0]-'0', binary.Bytes()[8])
		assert.Contains(t, text.String(), `"format": `+want)
	}
}

func TestScopesGoToOtherWorldsAndStatesDoNot(t *testing.T) {
	from, _ := started(t, level)
	e := from.Spawn(ecs.ScopedTo(menu))
	ecs.SetState(from, over)
	w, app := started(t, menu)
	w.Import(from, e)
	var part, whole bytes.Buffer
	require.NoError(t, save.WriteEntities(&part, from, e))
	require.NoError(t, save.WriteJSON(&whole, from))
	for _, file := range []*bytes.Buffer{&part, &whole} {
		_, err := save.Instantiate(file, w)
		require.NoError(t, err)
	}
	assert.Empty(t, update(t, w, app, 0))
	assert.Equal(t, 5, w.Len())
	change(t, w, app, over)
	assert.Equal(t, 2, w.Len(), "what is scoped to the level stays")
}
