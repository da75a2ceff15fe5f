package binaryfile

import (
	"io"
	"math"
	"slices"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/snapshot"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
	"github.com/ecsgen/ecsgen/runtime/save/internal/format"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// Read fills b with what is wanted of one file, after which src must end if alone
// is set. It reuses *buffer, and may shape.Fail.
func Read(src io.Reader, b *snapshot.Builder, wanted format.Contents, lost *migrate.Losses, buffer *[]byte, alone bool) error {
	body, err := readFrame(src, wanted, *buffer)
	*buffer = body
	if err != nil {
		return err
	}
	if alone {
		if n, _ := src.Read(make([]byte, 1)); n > 0 {
			return corrupt("more bytes follow its end")
		}
	}
	return readBody(body, b, wanted, lost)
}

func readBody(body []byte, b *snapshot.Builder, wanted format.Contents, lost *migrate.Losses) error {
	r := &reader{decoder: decoder{newInput(body), newMigration(lost)}, image: b, wanted: wanted, copies: newMigration(new(migrate.Losses))}
	r.tables()
	b.Walk(r)
	if r.at < len(r.data) {
		r.fail("more bytes follow the last system")
	}
	if f := b.Verify(); f != nil {
		return corrupt("entity %v %s", f.Entity, f.Describe(entity.Entity.String))
	}
	return nil
}

// A reader is the snapshot.Format that reads the body of a file.
type reader struct {
	decoder
	image  *snapshot.Builder
	wanted format.Contents
	types  []*savedType
	shared []sharedRow
	copies migration // for what change filters remember
	// recordType is that of the record of a List that is being read.
	recordType *savedType
}

// A savedType is a row of a file's table of types.
type savedType struct {
	migrate.SavedType
	form *form
	path string // its present name, for messages
}

// A sharedRow is a shared value of the file.
type sharedRow struct {
	saved *savedType
	index int // in the image
}

// anyCount bounds what the bytes of the file bound anyway.
const anyCount = math.MaxInt

func (r *reader) tables() {
	forms := r.forms()
	var names []*migrate.SavedType
	for range r.count(maxTable) {
		t := new(savedType)
		t.Name = migrate.Name{Path: r.name(), Package: r.name(), Ident: r.name()}
		t.Kind, t.form = roles[r.count(len(roles)-1)], &forms[r.count(len(forms)-1)]
		r.types, names = append(r.types, t), append(names, &t.SavedType)
	}
	migrate.Resolve(names)
	for _, t := range r.types {
		if !r.wants(t) {
			t.Type = nil
		}
		if t.Type != nil {
			t.path = migrate.NameOf(t.Type).String()
		}
	}
}

// wants reports whether values of t are read. Those that are not are no loss.
func (r *reader) wants(t *savedType) bool {
	return r.wanted == format.World || t.Kind.Traits().Component
}

// typ reads the number of a type of the given kind, or of any component for Plain.
func (r *reader) typ(kind store.Kind) *savedType {
	t := r.types[r.count(len(r.types)-1)]
	if t.Kind != kind && migrate.Family(t.Kind) != kind {
		r.misplaced(t)
	}
	return t
}

func (r *reader) misplaced(t *savedType) {
	r.fail("%s %s is out of place", t.Kind.Traits().Noun, t.Name)
}

// load reads n values. It returns none if the program lacks their type.
func (r *reader) load(t *savedType, n int) store.Values {
	if n == 0 {
		return store.Values{}
	}
	if t.Type == nil {
		if r.wants(t) {
			r.lose("%s %s, %s", t.Kind.Traits().Noun, t.Name, t.Why)
		}
		r.skip(t.form, n, 0)
		return store.Values{}
	}
	// The plan is made when the first value is read, since a type without values loses nothing.
	plan := &conversion{from: t.form}
	if t.Type.Flags&store.Transient == 0 {
		plan = r.plan(t.form, t.Type.Shape(), t.path)
	}
	if t.form.least > 0 || t.Kind == store.Event || t.Kind.Traits().Many { // other lists are as long as a list of handles
		r.claim(n, t.form, t.Type.Size, t.path)
	}
	r.spend(n, t.Type.Shape().Filled, t.path)
	v := r.image.Zeros(t.Type, n)
	r.values(plan, v.First, n, 0)
	return v
}

// appendValue reads one value.
func (r *reader) appendValue(list *[]store.Value, t *savedType) {
	v := r.load(t, 1)
	if t.Type != nil {
		*list = append(*list, store.Value{Type: t.Type, Ptr: v.First})
	}
}

// remembering has read take the copies that a change filter keeps. They are no
// data of the user's, so they become the nearest that fits, and are never a loss.
func (r *reader) remembering(read func()) {
	data := r.migration
	r.migration = r.copies
	read()
	r.migration = data
}

func (r *reader) Medium() snapshot.Medium                 { return snapshot.Binary }
func (r *reader) Uint64(_ string, n *uint64)              { *n = r.uint64() }
func (r *reader) Duration(_ string, d *time.Duration)     { *d = time.Duration(r.uint64()) }
func (r *reader) Count(_ string, n *int)                  { *n = r.count(shape.MaxLen) }
func (r *reader) Text(_ string, s *string)                { *s = r.name() }
func (r *reader) Handles(_ string, list *[]entity.Entity) { *list = r.entities(*list, anyCount) }
func (r *reader) Dead(list *[]entity.Entity)              { *list = r.entities(*list, anyCount) }
func (r *reader) Clock(c *world.Clock)                    { snapshot.WalkClock(r, c) }

func (r *reader) Flags(flags snapshot.Flags) {
	bits := r.count(1<<len(flags.Used()) - 1)
	for i, flag := range flags.Used() {
		*flag.On = bits>>i&1 != 0
	}
}

func (r *reader) Values(_ string, _ *store.Type, v *store.Values) {
	*v = r.load(r.recordType, r.count(shape.MaxLen))
}

func (r *reader) ValuesOf(_ string, _ *store.Type, owners []entity.Entity, present *bool, v *store.Values) {
	if *present {
		r.remembering(func() { *v = r.load(r.recordType, len(owners)) })
	}
}

func (r *reader) Resources(_ string, list *[]store.Value) {
	read := func() {
		for range r.count(maxTable) {
			r.appendValue(list, r.typ(store.Resource))
		}
	}
	if list == &r.image.Resources {
		read()
	} else {
		r.remembering(read)
	}
}

func (r *reader) List(_ string, kind store.Kind, _ []*store.Type, record func(i int, t *store.Type)) {
	for range r.count(maxTable) {
		r.recordType = r.typ(kind)
		record(-1, r.recordType.Type)
	}
}

func (r *reader) Entities(shared *[]store.Value, archetypes *[]store.ArchetypeImage) {
	for range r.count(anyCount) {
		t := r.typ(store.Shared)
		r.shared = append(r.shared, sharedRow{t, len(*shared)})
		r.appendValue(shared, t)
	}
	for range r.count(anyCount) {
		saved, types := r.components()
		i := r.image.ArchetypeOf(types)
		for range r.count(anyCount) {
			r.chunk(&(*archetypes)[i], saved)
		}
	}
}

// components reads the types of an archetype, and returns those too that the program has.
func (r *reader) components() (saved []*savedType, types []*store.Type) {
	for range r.count(len(r.types)) {
		t := r.typ(store.Plain)
		if slices.Contains(types, t.Type) {
			r.fail("an archetype has %s twice", t.Name)
		}
		saved = append(saved, t)
		if t.Type != nil {
			types = append(types, t.Type)
		}
	}
	return saved, types
}

func (r *reader) chunk(a *store.ArchetypeImage, saved []*savedType) {
	c := store.Next(&a.Chunks)
	c.Entities = r.entities(c.Entities, store.ChunkRows)
	if len(c.Entities) == 0 {
		r.fail("a chunk is empty")
	}
	c.Opening, c.Columns = r.count(shape.MaxLen), slices.Grow(c.Columns[:0], len(a.Types))[:len(a.Types)]
	for _, t := range saved {
		col := r.column(t, len(c.Entities))
		if t.Type != nil {
			c.Columns[slices.Index(a.Types, t.Type)] = col
		}
	}
}

func (r *reader) column(t *savedType, rows int) store.ColumnImage {
	col := store.ColumnImage{Stamp: r.uint64()}
	someOff := r.bool()
	if someOff {
		for range (rows + 63) / 64 {
			col.Off = append(col.Off, r.uint64())
		}
		if rows%64 > 0 && col.Off[rows/64]>>(rows%64) != 0 {
			r.fail("a row beyond the last is disabled")
		}
		if t.Type != nil && t.Type.Flags&store.Enableable == 0 {
			r.lose("which entities have %s disabled, as it is no longer enableable", t.Name)
			col.Off = nil
		}
	}
	switch traits := t.Kind.Traits(); {
	case traits.Interned:
		row := r.shared[r.count(len(r.shared)-1)]
		if row.saved != t {
			r.fail("a shared value of %s is a %s", t.Name, row.saved.Name)
		}
		col.Shared = row.index
	case traits.Uniform:
		col.Values = r.load(t, 1)
	case traits.Relates:
		r.relationColumn(&col, t, rows)
	default:
		col.Values = r.load(t, rows)
	}
	return col
}

func (r *reader) Queues(queues *[]event.QueueImage) {
	for range r.count(maxTable) {
		t, n := r.typ(store.Event), r.count(shape.MaxLen)
		q := event.QueueImage{Type: t.Type, Events: r.load(t, n), Settled: r.count(n)}
		if t.Type != nil {
			*queues = append(*queues, q)
		}
	}
}

func (r *reader) Systems(systems *[]world.SystemImage) {
	for range r.count(maxTable) {
		*systems = append(*systems, world.SystemImage{})
		snapshot.WalkSystem(r, &(*systems)[len(*systems)-1])
	}
}

func (r *reader) Transitions(list *[]store.TransitionImage) {
	if slices.ContainsFunc(r.types, func(t *savedType) bool { return t.Kind == store.State }) {
		snapshot.WalkTransitions(r, list)
	}
}
