package library

import (
	"bytes"
	"container/list"
	"container/ring"
	"fmt"
	"strings"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:component
type Diary struct {
	Text    strings.Builder
	Tasks   list.List
	Watch   ring.Ring
	Line    string
	Raw     []byte
	Buffer  bytes.Buffer
	Builder *strings.Builder
	List    *list.List
	Ring    *ring.Ring
}

//ecs:buffer
type Page struct{ Text strings.Builder }

//ecs:resource
type Rota struct {
	Text  strings.Builder
	Watch ring.Ring
	Ring  *ring.Ring
}

//ecs:system
func ByValue(d *Diary) {
	d.Text.WriteString("x")  // want `uses a strings.Builder that Diary holds by value, .* hold a string, a \[\]byte or a \*strings.Builder`
	fmt.Fprint(&d.Text, "x") // want `uses a strings.Builder that Diary holds by value`
	d.Tasks.PushBack(1)      // want `uses a list.List that Diary holds by value, .* hold the pointer that list.New returns`
	d.Watch.Len()            // want `uses a ring.Ring that Diary holds by value`
}

//ecs:system
func InBuffer(pages *ecs.Buffer[Page]) {
	pages.Items()[0].Text.WriteByte('x') // want `uses a strings.Builder that ecs.Buffer\[Page\] holds by value`
}

//ecs:component
type Book struct {
	Owned []strings.Builder `ecs:"owned"`
}

//ecs:system
func InOwned(b *Book) {
	b.Owned[0].WriteByte('x') // want `uses a strings.Builder that Book holds by value`
}

//ecs:system
func InWorld(w *ecs.World) {
	ecs.Mut[Diary](w, ecs.Entity{}).Text.Grow(1) // want `uses a strings.Builder that Diary holds by value`
}

//ecs:system
func Remedies(d *Diary, r *Rota) {
	d.Line += d.Text.String()
	d.Raw = fmt.Append(d.Raw, "x")
	d.Buffer.WriteString("x")
	d.Builder.WriteString("x")
	d.List.MoveToFront(d.List.PushBack(1))
	d.Ring = d.Ring.Next()
	r.Text.WriteString("x")
	r.Watch.Len()
}

func (d *Diary) describe() {
	d.Text.Reset()
	for range 2 {
		fmt.Fprint(&d.Text, "x")
	}
}

//ecs:system
func ResetFirst(d *Diary) { d.describe() }

//ecs:system
func ResetLast(ds []Diary) {
	for i := range ds {
		ds[i].Text.WriteString("x")
		ds[i].Line = ds[i].Text.String()
		ds[i].Text.Reset()
	}
}

//ecs:system
func ResetDeferred(d *Diary) {
	defer d.Text.Reset()
	d.Text.WriteString("x")
}

//ecs:system
func ResetSometimes(d *Diary) {
	if d.Text.Len() > 80 {
		d.Text.Reset()
	}
	d.Text.WriteString("x") // want `uses a strings.Builder`
}

//ecs:system
func ResetSkipped(d *Diary) {
	d.Text.WriteString("x") // want `uses a strings.Builder`
	if d.Text.Len() < 80 {
		return
	}
	d.Text.Reset()
}

//ecs:system
func ResetAnother(ds []Diary) {
	ds[0].Text.Reset()
	ds[1].Text.WriteString("x") // want `uses a strings.Builder`
}

//ecs:system readonly=r
func ReadOnlyRing(d Diary, r *Rota) {
	r.Watch.Len()           // want `writes Rota`
	r.Ring.Do(func(any) {}) // want `writes memory behind Rota`
	d.Ring.Next()           // want `writes memory behind Diary`
}

//ecs:system
func ReadOnlyList(d Diary) {
	for e := d.List.Front(); e != nil; e = e.Next() {
		fmt.Print(e.Value)
	}
	d.List.Back().Value = 1 // want `writes memory behind Diary`
}
