package library

// Models that many functions share.
const (
	makes    Model = "r = fresh()"
	writesA  Model = "write(a)"
	appendsA Model = "write(a); r = a | fresh()"
	appendsB Model = "write(b); r = b | fresh()"
)

// Every error in the chain that starts at a.
const errorChain = `x = a; x = field(unbox(x), "wrapped"); u = having(x, "Unwrap").Unwrap(); x = u | *u; `

var stdCollections = table{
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
		"Float64Slice.* IntSlice.* StringSlice.*":                                                  Pure,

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
	// A list refers to all its elements, and each of them to the list.
	"container/list": {
		"New":                       makes,
		"List.Len":                  Pure,
		"List.Init":                 "write(a); r = a",
		"List.Back List.Front":      "r = a.all",
		"Element.Next Element.Prev": "r = a | a.list.all",
		"List.Remove":               "write(a, b); r = b.Value",

		"List.MoveAfter List.MoveBefore List.MoveToBack List.MoveToFront": "write(a, b)",
		"List.InsertAfter List.InsertBefore List.PushBack List.PushFront": "r = fresh(v{Value: b, list: a}); a.all = r; write(a.all)",
		"List.PushBackList List.PushFrontList":                            "a.all = fresh(v{Value: b.all.Value, list: a}); write(a.all)",
	},
	"container/ring": {
		"New":                           makes,
		"Ring.Len":                      Pure,
		"Ring.Move Ring.Next Ring.Prev": "r = a | a.next",
		"Ring.Do":                       "b(a.Value | a.next.Value)",
		"Ring.Link":                     "a.next = b | b.next; b.next = a | a.next; r = a | a.next",
		"Ring.Unlink":                   "write(a, a.next); r = a | a.next",
	},
	"unique": {"Make": "r = v{value: a}", "Handle.Value": `r = field(a, "value")`},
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
		"error.*":      Pure,
		"error.Error":  `format(field(a, "wrapped"))`,
		"error.Unwrap": `w = field(a, "wrapped"); r = w | fresh(w)`,
	},
}
