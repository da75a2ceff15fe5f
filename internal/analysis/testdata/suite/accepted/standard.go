package accepted

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"image"
	"image/color"
	"io"
	"iter"
	"log"
	"log/slog"
	"maps"
	"math"
	"math/bits"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/ecs"

	. "suite/game"
	"suite/util"
)

var (
	ErrDead = errors.New("dead")
	frames  atomic.Int64
	config  atomic.Pointer[Item]
	loot    = []Item{{Name: "sword"}}
	logger  = log.New(os.Stderr, "", 0)
	events  = slog.Default()
)

type lifeError struct {
	left  Life
	cause error
}

func (e *lifeError) Error() string { return fmt.Sprintf("%d left: %v", e.left, e.cause) }
func (e *lifeError) Unwrap() error { return e.cause }

type facing int

func (f facing) String() string { return [...]string{"north", "south"}[f] }

//ecs:system
func Wrapped(e ecs.Entity, p *Pos) error {
	return fmt.Errorf("%v at %v: %w", e, p, ErrDead)
}

//ecs:system
func OwnError(l Life) error {
	return errors.Join(&lifeError{l, ErrDead}, io.EOF)
}

//ecs:system
func Inspected(l *Life) {
	var err error = &lifeError{*l, ErrDead}
	var own *lifeError
	if errors.Is(err, ErrDead) && errors.As(err, &own) {
		*l = own.left + Life(len(err.Error())+len(ErrDead.Error()))
	}
}

//ecs:system
func Parsed(l *Life) error {
	n, err := strconv.Atoi("3")
	if err != nil {
		return fmt.Errorf("parsing: %s", err.Error())
	}
	*l = Life(n)
	return nil
}

//ecs:system
func Printed(b Bag, r Route, t ecs.Time) {
	fmt.Printf("%v %+v %v %v\n", b, &r, facing(1), t.Step)
}

//ecs:system
func Stderr(p Pos) {
	fmt.Fprintln(os.Stderr, p)
}

//ecs:system
func Loggers(e ecs.Entity, p Pos) {
	logger.Printf("%v", p)
	events.With("entity", e).Warn("far", slog.Float64("x", float64(p.X)))
}

//ecs:system
func Built(b Bag, l *Level) {
	var s strings.Builder
	for _, item := range b.Items {
		fmt.Fprintf(&s, "%s,", strings.ToUpper(item.Name))
	}
	l.Names[0] = s.String()
}

//ecs:system
func BuiltInResource(p Pos, l *Level) {
	l.Log.WriteString(strconv.FormatFloat(float64(p.X), 'f', 2, 32))
}

//ecs:system
func Words(b Bag, t *Tally) {
	for w := range strings.FieldsSeq(b.Items[0].Name) {
		t.N += utf8.RuneCountInString(strings.TrimFunc(w, unicode.IsPunct))
	}
}

//ecs:system
func Bytes(b Bag) {
	raw := []byte(b.Items[0].Name)
	raw[0] = 'x'
	var buf bytes.Buffer
	buf.Write(bytes.TrimSpace(raw))
	binary.Write(&buf, binary.BigEndian, int32(1))
}

//ecs:system
func Checksum(p Pos, t *Tally) {
	var raw [4]byte
	binary.LittleEndian.PutUint32(raw[:], math.Float32bits(p.X))
	h := fnv.New32a()
	h.Write(raw[:])
	t.N ^= bits.OnesCount32(h.Sum32())
}

//ecs:system
func Encoded(b Bag) error {
	_, err := json.Marshal(b)
	return err
}

//ecs:system
func Painted(p Pos, t *Tally) {
	img := image.NewRGBA(image.Rect(0, 0, 2, 2))
	img.Set(0, 0, color.White)
	r, _, _, _ := img.At(0, 0).RGBA()
	t.N = int(r)
}

//ecs:system
func Trigonometry(p *Pos, v Vel) {
	s, c := math.Sincos(math.Atan2(float64(v.Y), float64(v.X)))
	p.X, p.Y = float32(max(s, 0)), float32(c)
}

//ecs:system
func Clock(t *Tally) {
	t.N = int(time.Since(time.Now().Add(-time.Second)).Milliseconds())
}

//ecs:system
func GlobalRandom(p *Pos) {
	p.X = rand.Float32()
}

//ecs:system
func SeededRandom(p *Pos, t ecs.Time) {
	p.X = rand.New(rand.NewPCG(t.Frame, 0)).Float32()
}

//ecs:system
func OwnRandom(l *Level) {
	l.Random.Shuffle(len(l.Cur), func(i, j int) { l.Cur[i], l.Cur[j] = l.Cur[j], l.Cur[i] })
}

//ecs:system
func Atomics(l *Life) {
	frames.Add(1)
	config.CompareAndSwap(nil, &Item{Uses: int(*l)})
	*l = Life(config.Load().Uses)
}

//ecs:system
func GlobalCopy(t *Tally) {
	item := loot[0]
	item.Uses++
	t.N = item.Uses + util.Counter().Get()
}

//ecs:system
func GlobalDefinition(b *Bag) {
	b.Items = append(b.Items, &loot[0])
}

//ecs:system
func SortedKeys(b Bag, t *Tally) {
	for _, k := range slices.Sorted(maps.Keys(b.Counts)) {
		t.N += b.Counts[k]
	}
}

//ecs:system
func Searched(r Route, t *Tally) {
	i, _ := slices.BinarySearch(r.Steps, 3)
	t.N = i + slices.Max(r.Steps) + sort.Search(3, func(i int) bool { return r.Steps[i] > 0 })
}

//ecs:system
func Pulled(r Route, t *Tally) {
	next, stop := iter.Pull(slices.Values(r.Steps))
	defer stop()
	t.N, _ = next()
}

//ecs:system
func Listed(e ecs.Entity, p Pos, l *Level) {
	l.Queue.PushBack(e)
	for el := l.Queue.Front(); el != nil; el = el.Next() {
		l.Queue.MoveToFront(el)
	}
}

//ecs:system
func LocalLock(t *Tally) {
	var mu sync.Mutex
	mu.Lock()
	defer mu.Unlock()
	t.N = int(unsafe.Sizeof(*t))
}

var (
	mu      sync.Mutex
	cache   = map[string]int{}
	buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

//ecs:trust guarded by mu
func remember(b Bag) int {
	mu.Lock()
	defer mu.Unlock()
	cache[b.Items[0].Name]++
	return len(cache)
}

//ecs:trust the pool hands a buffer to one caller at a time
func borrow() *bytes.Buffer { return buffers.Get().(*bytes.Buffer) }

//ecs:trust reflect writes only p
func zero(p any) { reflect.ValueOf(p).Elem().SetZero() }

//ecs:system
func TrustedCache(b Bag, t *Tally) {
	t.N = remember(b)
}

//ecs:system
func TrustedPool(l Life) {
	borrow().WriteString("")
}

//ecs:system
func TrustedReflection(p *Pos) {
	zero(p)
}

//ecs:hash jump land
type Sound uint32

//ecs:system
func Hashed(l *Level) {
	s, _ := InternSound("step")
	l.Names[0] = s.String() + fmt.Sprint(s)
}

var squares = sync.OnceValue(func() []int { return []int{0, 1, 4} })

//ecs:system
func LazyTable(l *Life) {
	*l = Life(squares()[*l])
}

//ecs:component
type Tint struct{ Color color.Color }

//ecs:system
func Tinted(t Tint) {
	fmt.Fprint(io.Discard, color.GrayModel.Convert(t.Color))
	t.Color.RGBA()
}

//ecs:system
func OwnLogger(p Pos) {
	slog.New(slog.NewTextHandler(os.Stderr, nil)).Info("at", "pos", p)
}

//ecs:system
func Published(l Life) {
	for range 2 {
		item := new(Item)
		item.Uses = int(l)
		config.Store(item)
	}
}

// Order may be set by any package.
var Order binary.ByteOrder = binary.LittleEndian

//ecs:system parallel
func Decoded(b *Bones) {
	binary.Read(bytes.NewReader(nil), Order, &b.Angles)
}
