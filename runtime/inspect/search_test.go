package inspect

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/states/weather"
	"github.com/ecsgen/ecsgen/internal/runtimetest/watched"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

func censusOf(w *ecs.World) store.Census { return (*world.World)(w).Store().Census() }

// searched has the movers 0 to 4, the hero 5, and a child of the hero, 6v2.
func searched() store.Census {
	w, hero := watched.NewWorld(5)
	ecs.Resource[watched.Score](w)
	w.Despawn(w.Spawn())
	w.Spawn(watched.Position{X: float32(math.NaN())}, watched.Label("a b"), ecs.ChildOf{Target: hero})
	w.Despawn(w.Spawn())
	return censusOf(w)
}

func indices(found *entityPage) string {
	var all []string
	for _, row := range found.Rows {
		index, _, _ := strings.Cut(row.Handle, "v")
		all = append(all, index)
	}
	return strings.Join(all, " ")
}

func TestSearch(t *testing.T) {
	census := searched()
	for search, want := range map[string]string{
		"":                              "0 1 2 3 4 5 6",
		"velocity":                      "0 1 2 3 4",
		"watched.Position -Velocity":    "5 6",
		"Position !Frozen !Health":      "6",
		"Waypoint":                      "5",
		"ecs.Buffer[watched.Waypoint]":  "5",
		"#1":                            "5",
		"#99":                           "",
		"3 6v2":                         "3 6",
		"6v1 7 99 99999999999":          "",
		"3 5 Frozen":                    "5",
		"HP=03":                         "3",
		"hp>0 HP<3":                     "1 2",
		"Health.HP<2":                   "0 1",
		"Health.HP <= 2 health.hp!=1":   "0 2",
		"watched.Position.X>3":          "4",
		"Position.Y==0.1":               "5",
		"Position.X=NaN":                "6",
		"Team=2 Shield.Up=true":         "5",
		`Label="a b"`:                   "6",
		"ChildOf.Target=5v1":            "6",
		"ChildOf.Target=none":           "",
		"#0 #1":                         "0 1 2 3 4 5",
		"#1 #1":                         "5",
		"-#0":                           "5 6",
		"3 3v1 03 03v01":                "3",
		"0v2":                           "",
		"-1 !3v1 -4v2 Health":           "0 2 4",
		"1 2 -2":                        "1",
		"Health.HP>0 Health.HP<3":       "1 2",
		"Health.HP>-1\u00a0Health.HP<1": "0",
		"Label=`a b`":                   "6",
		`Label!="" Label!="=> \" #1"`:   "5 6",
		"Label=x":                       "",
	} {
		found := findEntities(census, search, order{}, 0)
		assert.Equal(t, want, found.Problem+indices(found), search)
		assert.Len(t, found.Rows, found.Total, search)
	}
}

func TestMalformedSearchesNameTheMistake(t *testing.T) {
	census := searched()
	for search, want := range map[string]string{
		`Label="a b`:                    `the quote in "a b is not closed; end the string with "`,
		`Label="a\"`:                    "is not closed",
		`Helth Label="`:                 "is not closed",
		"Label=`a":                      "end the string with `",
		`Label=a"`:                      `a runs into "; put a space between terms, and quotes round the whole`,
		`Label="a"b`:                    `"a" runs into b`,
		`Label='a b'`:                   "use straight double quotes",
		`Label=“a”`:                     "use straight double quotes",
		`Label="\q"`:                    `write a backslash as \\`,
		`"Bo"`:                          `as in Name="Bo"`,
		"Health.HP=>3":                  "=> is no operator; write >=",
		"Health.HP =< 3":                "=< is no operator; write <=",
		"Health.HP<>3":                  "write !=",
		"Health.HP===3":                 "=== is no operator; write =",
		"Health.HP<<3":                  "write =, !=, <, <=, > or >=",
		"Health.HP > = 3":               "> = is two operators",
		"Position!Frozen":               "put a space between terms",
		"0<X<5":                         "0<X<5 chains two comparisons; write them apart, as X>0 X<5",
		"5 >= Health.HP > -1":           "as Health.HP<=5 Health.HP>-1",
		"Label= Team=2":                 "has more than one operator",
		"3<Health.HP":                   "write Health.HP>3",
		"3<4":                           "compares two values",
		"<3":                            "<3 has nothing on its left",
		"Health.HP<":                    "Health.HP< has nothing on its right",
		"Label=":                        `"" for an empty string`,
		"-Health.HP<3":                  "write Health.HP>=3",
		"-":                             "right before what to leave out",
		"! Frozen":                      "right before what to leave out",
		"--Frozen":                      "goes once",
		"Position -Position":            "both asked for and left out",
		"Position, Velocity":            "put only spaces between terms",
		"Position && Velocity":          "put only spaces between terms",
		"Position and Velocity":         "put only spaces between terms",
		"Position OR Velocity":          `there is no "or"`,
		"(Position)":                    "leave out the parentheses",
		"not Frozen":                    "as in -Frozen",
		"Pos*":                          "no wildcards",
		"Health.HP:3":                   "compare with =",
		"Health.":                       "has a dot with no name beside it",
		"12v":                           "12v is no handle",
		"12v0":                          "12v0 is no handle",
		"1,2":                           "with spaces between several",
		"#x":                            "give its number",
		"# 3":                           "give its number",
		"Helth":                         `no entity has had a component "Helth"`,
		"Score":                         "that is a resource",
		"X>0":                           "X may be Position.X or Velocity.X; give its component too",
		"HP":                            "compare it, as in HP>0",
		"Health.HP":                     "compare it, as in Health.HP>0",
		"Health.MP>1":                   `watched.Health has no field "MP"; compare Health.HP`,
		"Health.HP.X>1":                 `int32 has no field "X"`,
		"Position>1":                    "name a field that is: compare Position.X or Position.Y",
		"Frozen=true":                   "give its name alone",
		"Waypoint>1":                    "give its name alone",
		"Waypoint.X>1":                  "is a buffer",
		"Health.HP<1.5":                 "give a whole number",
		`Health.HP="1"`:                 "without quotes",
		"Team=-1":                       "give a whole number from 0",
		"Position.X<1e99":               "within the type's range",
		"Position.X<NaN":                "use = or !=",
		"Shield.Up=yes":                 "give true or false",
		"ChildOf.Target=5":              "give a handle, as in 12v1",
		strings.Repeat("a.", maxSearch): "shorten it",
	} {
		assert.Contains(t, findEntities(census, search, order{}, 0).Problem, want, search)
	}
}

func TestNumbersAreReadAsShown(t *testing.T) {
	for _, c := range []struct {
		operand string
		value   any
	}{
		{"010", 10}, {"-010", -10}, {"+08", 8}, {"000", 0}, {"0_10", 10}, {"1_000", 1000}, {"0x10", 16}, {"0b101", 5},
		{"010", uint8(10)}, {"010", 10.0}, {"1.5s", 1500 * time.Millisecond}, {"010", time.Duration(10)},
	} {
		passes, err := comparison(reflect.TypeOf(c.value), "=", c.operand)
		require.NoError(t, err, c.operand)
		assert.True(t, passes(reflect.ValueOf(c.value)), "%s as %T", c.operand, c.value)
	}
}

func TestScopesAreSearchedByName(t *testing.T) {
	w := ecs.NewWorld()
	w.Spawn(ecs.ScopedTo(weather.Calm))
	w.Spawn(ecs.ScopedTo(weather.Storm))
	for search, want := range map[string]string{
		"Scope[Sky]":                  "0 1",
		"Scope[Sky]=Storm":            "1",
		"ecs.Scope[weather.Sky]=calm": "0",
		"Scope[Sky].Value=-1":         "1",
		"Scope[Sky]=Fog":              "Scope[Sky] has no value Fog; give Calm or Storm or a number",
	} {
		found := findEntities(censusOf(w), search, order{}, 0)
		assert.Equal(t, want, found.Problem+indices(found), search)
	}
	assert.Equal(t, "1 0", indices(findEntities(censusOf(w), "", parseOrder("ecs.Scope[weather.Sky].Value"), 0)))
}

func FuzzSearch(f *testing.F) {
	for _, seed := range []string{`-#0 3v1 Health.HP <= 2 Label="a\"b"`, "0<X<5", "!=!", "ecs.Buffer[watched.Waypoint].X"} {
		f.Add(seed)
	}
	census := searched()
	f.Fuzz(func(t *testing.T, text string) {
		if problem := findEntities(census, text, parseOrder(text), 0).Problem; problem != "" {
			assert.Regexp(t, "; |as in", problem, "it does not say what to type")
		}
	})
}
