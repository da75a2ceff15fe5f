package library

// Models that many functions share.
const (
	makes    Model = "r = fresh()"
	writesA  Model = "write(a)"
	appendsA Model = "write(a); r = a | fresh()"
	appendsB Model = "write(b); r = b | fresh()"
)

// The steps of container/list and container/ring. In each, x is the elements at hand.
const (
	listEnds    = `x = field(a.root, "next") | field(a.root, "prev"); `
	relinks     = "x = x.next | x.prev; x.next = x; x.prev = x; "
	relinksList = listEnds + "x = a; a.root = v{next: x}; a.root = v{prev: x}; " + relinks
	// Whichever method first meets a zero Ring links it to itself.
	startsRing = "a.next = a; a.prev = a; "
)

// Every error in the chain that starts at a.
const errorChain = `x = a; x = field(unbox(x), "wrapped"); u = having(x, "Unwrap").Unwrap(); x = u | *u; `

var stdCollections = Table{
	"cmp": {"Compare Less": Pure, "Or": "r = *a"},
	"slices": {
		"BinarySearch Compare Contains Equal Index IsSorted Max Min": Pure,

		"All Backward":                "r = func(y) { y(nil, *a) }",
		"Values":                      "r = func(y) { y(*a) }",
		"Chunk":                       "r = func(y) { y(a) }",
		"AppendSeq":                   "s = a | fresh(*a); write(a); b(func(x) { *s = x }); r = s",
		"Collect Sorted":              "s = fresh(); a(func(x) { *s |= x }); r = s",
		"SortedFunc SortedStableFunc": "s = fresh(); a(func(x) { *s |= x }); b(*s, *s); r = s",
		"BinarySearchFunc":            "c(*a, b)",
		"CompareFunc EqualFunc":       "c(*a, *b)",
		"ContainsFunc IndexFunc":      "b(*a)",
		"IsSortedFunc":                "b(*a, *a)",
		"MaxFunc MinFunc":             "b(*a, *a); r = *a",
		"Clip":                        "r = a",
		"Grow":                        "r = a | fresh(*a)",
		"Clone Repeat":                "r = fresh(*a)",
		"Concat":                      "r = fresh(**a)",
		"Compact Delete":              "write(a); r = a",
		"CompactFunc":                 "write(a); b(*a, *a); r = a",
		"DeleteFunc":                  "write(a); b(*a); r = a",
		"Insert":                      "*a = *c; r = a | fresh(*a, *c)",
		"Replace":                     "*a = *d; r = a | fresh(*a, *d)",
		"Reverse Sort":                writesA,
		"SortFunc SortStableFunc":     "write(a); b(*a, *a)",
	},
	"maps": {
		"Equal":      Pure,
		"All":        `r = func(y) { unordered("ranges over a map"); y(a.key, a.val) }`,
		"Keys":       `r = func(y) { unordered("ranges over a map"); y(a.key) }`,
		"Values":     `r = func(y) { unordered("ranges over a map"); y(a.val) }`,
		"Clone":      "r = fresh(v{key: a.key, val: a.val})",
		"Collect":    "m = fresh(); a(func(k, x) { m.key |= k; m.val |= x }); r = m",
		"Insert":     "write(a); b(func(k, x) { a.key = k; a.val = x })",
		"Copy":       "a.key = b.key; a.val = b.val",
		"DeleteFunc": "write(a); b(a.key, a.val)",
		"EqualFunc":  "c(a.val, b.val)",
	},
	"iter": {
		"Pull Pull2": "p = fresh(); a(func(x, y) { p.first |= x; p.second |= y }); r = func() { r = p.first; r2 = p.second }; r2 = func() {}",
	},
	"sort": {
		"Float64sAreSorted IntsAreSorted StringsAreSorted SearchFloat64s SearchInts SearchStrings": Pure,
		`Float64Slice.Len Float64Slice.Less Float64Slice.Search IntSlice.Len IntSlice.Less IntSlice.Search StringSlice.Len
		StringSlice.Less StringSlice.Search`: Pure,

		"Float64s Float64Slice.Sort Float64Slice.Swap Ints IntSlice.Sort IntSlice.Swap Strings StringSlice.Sort StringSlice.Swap": writesA,

		"Find Search SliceIsSorted": "b()",
		"Slice SliceStable":         "write(unbox(a)); b()",
		"Sort Stable":               "a.Len(); a.Less(); a.Swap()",
		"IsSorted":                  "a.Len(); a.Less()",
		"Reverse":                   "r = a",
	},
	"container/heap": {
		"Init Fix":   "a.Len(); a.Less(); a.Swap()",
		"Push":       "a.Len(); a.Less(); a.Swap(); a.Push(b)",
		"Pop Remove": "a.Len(); a.Less(); a.Swap(); r = a.Pop()",
	},
	"container/list": {
		"New":                       "r = fresh(); r.root |= v{next: r, prev: r}",
		"List.Len":                  Pure,
		"List.Init":                 "a.root = v{next: a, prev: a}; r = a",
		"List.Back List.Front":      listEnds + "r = x",
		"Element.Next Element.Prev": "r = a.next | a.prev",
		"List.Remove":               "write(a); x = b; " + relinks + "r = b.Value",

		"List.MoveToBack List.MoveToFront":     "x = b; " + relinksList,
		"List.MoveAfter List.MoveBefore":       "x = b | c; " + relinksList,
		"List.PushBack List.PushFront":         "r = fresh(v{Value: b, list: a}); x = r; " + relinksList,
		"List.InsertAfter List.InsertBefore":   "r = fresh(v{Value: b, list: a}); x = r | c; " + relinksList,
		"List.PushBackList List.PushFrontList": `y = field(b.root, "next") | field(b.root, "prev"); y = y.next | y.prev; x = fresh(v{Value: y.Value, list: a}); ` + relinksList,
	},
	"container/ring": {
		"New":                           "r = fresh(); r.next |= r; r.prev |= r",
		"Ring.Len":                      startsRing,
		"Ring.Move Ring.Next Ring.Prev": startsRing + "r = a; r = r.next | r.prev",
		"Ring.Do":                       startsRing + "x = a; x = x.next; b(x.Value)",
		"Ring.Link":                     "x = a | b; " + relinks + "r = x",
		"Ring.Unlink":                   "x = a; " + relinks + "r = x",
	},
	"unique": {"Make": "r = v{value: fresh(a)}", "Handle.Value": `r = *field(a, "value")`},
	"errors": {
		"New":    `r = hidden("error", nil)`,
		"Join":   `r = hidden("error", v{wrapped: *a})`,
		"Unwrap": `r = having(a, "Unwrap").Unwrap()`,
		"Is":     errorChain + `having(x, "Is").Is(b)`,
		"As":     errorChain + `having(x, "As").As(b); unboxInto(b, x)`,
		"AsType": errorChain + `having(x, "As").As(nil); r = unbox(x, 0)`,
	},
	"": {
		OnceFunc:       "r = *self; r2 = *self",
		"error.Error":  `format(field(a, "wrapped"))`,
		"error.Unwrap": `w = field(a, "wrapped"); r = w | fresh(w)`,
	},
}
