package inspect

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/observe"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A state is the answer to one poll of the page.
type state struct {
	Paused bool   `json:"paused"`
	Halted string `json:"halted"` // the mode in which the pause has stopped a frame
	Closed bool   `json:"closed"`
	// Reading is nil if the app was not called while the request waited.
	Reading *reading `json:"reading"`
}

// A reading is a copy of what one view shows. It shares no memory with the app,
// so that it can be encoded while the next frame runs. Times are in nanoseconds.
type reading struct {
	Frame    uint64          `json:"frame"`
	Tick     uint64          `json:"tick"`
	Entities int             `json:"entities"`
	History  []time.Duration `json:"history"`
	// Cost is for how long reading held the app up. The page paces itself by it.
	Cost time.Duration `json:"cost"`

	Loads      []observe.Load `json:"loads,omitempty"`
	Timelines  []timeline     `json:"timelines,omitempty"`
	Archetypes *archetypePage `json:"archetypes,omitempty"`
	Found      *entityPage    `json:"found,omitempty"`
	Selected   *entityRow     `json:"selected,omitempty"`
	Resources  []value        `json:"resources,omitempty"`
}

func newReading(v observe.View) *reading {
	return &reading{Frame: v.Clock.Frame, Tick: v.Clock.Tick, Entities: v.Census.Len(), History: slices.Clone(v.History)}
}

// A view adds its part to a reading. It runs on the app's goroutine.
type view func(observe.View, *reading)

func viewOf(args url.Values) (view, error) {
	page, err := strconv.ParseUint(cmp.Or(args.Get("page"), "0"), 10, 24)
	if err != nil {
		return nil, fmt.Errorf("page %q is out of range; give a number from 0", args.Get("page"))
	}
	o := parseOrder(args.Get("sort"))
	switch name := args.Get("view"); name {
	case "", "systems":
		return func(v observe.View, r *reading) { r.Loads = slices.Clone(v.Loads) }, nil
	case "timeline":
		return readTimelines, nil
	case "archetypes":
		o = cmp.Or(o, mostPopulousFirst)
		if archetypeColumns[o.column] == nil {
			return nil, fmt.Errorf("sort %q is unknown; give number, components, entities, chunks, memory or full", args.Get("sort"))
		}
		return func(v observe.View, r *reading) { r.Archetypes = listArchetypes(v.Census, o, int(page)) }, nil
	case "entities":
		return func(v observe.View, r *reading) {
			r.Found = findEntities(v.Census, args.Get("q"), o, int(page))
			r.Selected = showEntity(v.Census, args.Get("entity"))
		}, nil
	case "resources":
		return readResources, nil
	default:
		return nil, fmt.Errorf("view %q is unknown; give systems, timeline, archetypes, entities or resources", name)
	}
}

type timeline struct {
	Call string        `json:"call"`
	Took time.Duration `json:"took"`
	Cut  bool          `json:"cut"`
	// Workers holds each span as system, activity, start and end.
	Workers [][][4]int64 `json:"workers"`
}

func readTimelines(v observe.View, r *reading) {
	for _, t := range v.Timelines {
		out := timeline{Call: t.Call, Took: t.Took, Cut: t.Cut}
		for _, spans := range t.Workers {
			flat := make([][4]int64, len(spans))
			for i, s := range spans {
				flat[i] = [...]int64{int64(s.System), int64(s.Activity), int64(s.Start), int64(s.End)}
			}
			out.Workers = append(out.Workers, flat)
		}
		r.Timelines = append(r.Timelines, out)
	}
}

func readResources(v observe.View, r *reading) {
	for t, resource := range v.Census.Resources {
		r.Resources = append(r.Resources, show(t, resource, inFull))
	}
	slices.SortStableFunc(r.Resources, func(a, b value) int { return cmp.Compare(a.Name, b.Name) })
}

// A pager says which part of a list a page holds.
type pager struct {
	Total int `json:"total"`
	Page  int `json:"page"`
	Size  int `json:"size"`
}

const pageSize = 50

// newPager gives the last page in place of one that is beyond it, as lists shrink while they are read.
func newPager(total, page int) pager {
	return pager{total, min(page, max(total-1, 0)/pageSize), pageSize}
}

func (p pager) bounds() (first, end int) { return p.Page * p.Size, min((p.Page+1)*p.Size, p.Total) }

// byName returns types in the order of their names, since their own order differs from run to run.
func byName(types []*store.Type) []*store.Type {
	return slices.SortedStableFunc(slices.Values(types), func(a, b *store.Type) int { return cmp.Compare(a.String(), b.String()) })
}
