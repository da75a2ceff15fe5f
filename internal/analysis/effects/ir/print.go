package ir

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// forms gives the printed form of each opcode, and so the fields that it may use.
// Those after the semicolon are printed by name, if they are set.
var forms = [...]string{
	OpMove:        "$Dst$To = $Src$From; Shape Hint Loops",
	OpReturn:      "return $Dst = $Src; Text",
	OpLoad:        "$Dst$To = load $Addr$From; Shape",
	OpStore:       "store $Addr$To = $Src; Swap Hint Replaced Loops Text Expr",
	OpKeep:        "keep $Addr = $Src",
	OpFill:        "fill $Addr$To = $Src$From; Shape Swap Hint",
	OpAddr:        "$Dst = &$Src$To",
	OpAlloc:       "$Dst = alloc; Param Hint Loops",
	OpInside:      "$Dst = inside $Src",
	OpGlobal:      "$Dst = global $Name",
	OpRegion:      "$Dst = region $Name$Types",
	OpEmptyRegion: "$Dst = empty region $Name$Types",
	OpPanics:      "$Dst = panics",
	OpProduct:     "$Dst = product",
	OpPowerOfTwo:  "$Dst = power of two",
	OpQuotient:    "$Dst = quotient by $Src",
	OpRelay:       "$Dst = relay $Src",
	OpStoreFloat:  "store float $Addr$To = $Src",
	OpLoadFloat:   "$Dst$To = load float $Addr$From",
	OpClosure:     "$Dst = closure $Name$Types($Args)",
	OpLiteral:     "$Dst = closure($Args) $Literal",
	OpBox:         "$Dst = box$Types $Src; Funcs",
	OpAssert:      "$Dst = assert$Types $Src",
	OpAssertInto:  "assert into $Addr = $Src",
	OpElements:    "$Dst = elements $Src",
	OpHaving:      "$Dst = $Src having $Name",
	OpNarrow:      "$Dst = narrow$Types $Src; Funcs",
	OpPart:        "$Dst = part $Src",
	OpApart:       "$Dst = apart $Src",
	OpCall:        "($Results) = call $Name$Types($Args); FloatArgs FloatResults Loops",
	OpCallValue:   "($Results) = call $Src($Args); FloatArgs FloatResults Loops Expr Funcs",
	OpParallel:    "($Results) = parallel $Src($Args)",
	OpInvoke:      "($Results) = invoke $Src.$Name($Args); FloatArgs FloatResults Loops Expr Funcs",
	OpTryInvoke:   "($Results) = try $Src.$Name($Args)",
	OpFormat:      "format $Src as $Formatter; Args",
	OpGo:          "go($Args); Text",
	OpSync:        "$Dst = $Sync $Src",
	OpNote:        "note $Kind($Args); Text",
}

var kindNames = strings.Fields(`Write AtomicWrite Keep Use SharedWrite SharedRead UnknownCode UnknownTarget
	Incomplete Concurrency Waiting Poll LeftLocked UsedAfterPut KeptAfterPut Varying MapOrder FMA Platform Mention`)

func (k Kind) String() string  { return kindNames[k] }
func (s Shape) String() string { return [...]string{"Any", "NoReference", "OneReference"}[s] }
func (h Hint) String() string {
	return [...]string{"None", "Handover", "Rewrite", "Carry", "Remainder", "Grown", "Append", "Reslice", "Full", "Empty", "Nil", "NoElements", "Renewed", "RenewedFirst"}[h]
}

func (r Reg) String() string {
	if r == 0 {
		return "_"
	}
	return "r" + strconv.Itoa(int(r))
}

// String prints f, an operation to a line.
func (f *Func) String() string {
	text := fmt.Sprintf("func %s(%s) (%s)", f.Ident, regList(f.Params), regList(f.Results)) +
		namedFields(reflect.ValueOf(*f), "FloatParams FloatResults Self Trusted Wrapper Total Orderless")
	for _, o := range f.Ops {
		text += strings.ReplaceAll("\n"+o.String(), "\n", "\n\t")
	}
	return text
}

func (o Op) String() string {
	form, named, _ := strings.Cut(forms[o.Code], ";")
	fields := reflect.ValueOf(o)
	return os.Expand(form, func(name string) string {
		switch v := fields.FieldByName(name).Interface().(type) {
		case Path:
			return strings.TrimSuffix("."+v, ".")
		case []Reg:
			return regList(v)
		case []*Type:
			return TypeList(v)
		default:
			return fmt.Sprint(v)
		}
	}) + namedFields(fields, named)
}

func regList(regs []Reg) string { return strings.Trim(fmt.Sprint(regs), "[]") }

// namedFields prints some fields of a struct, but for those that say nothing.
func namedFields(fields reflect.Value, names string) (text string) {
	for name := range strings.FieldsSeq(names) {
		v := fields.FieldByName(name)
		if regs, ok := v.Interface().([]Reg); !v.IsZero() && (!ok || slices.Max(regs) > 0) {
			text += fmt.Sprintf("; %s: %v", name, v)
		}
	}
	return text
}

// Check reports the first operation of f that sets a field which its opcode does
// not use, or has a register that f does not, or has a malformed path.
func (f *Func) Check() error {
	foreign := func(r Reg) bool { return r < 0 || r > f.Regs }
	for _, o := range f.Ops {
		used := strings.FieldsFunc("Code At Point Timing Rank Repeat Call "+forms[o.Code], func(r rune) bool { return !unicode.IsLetter(r) })
		for field, v := range reflect.ValueOf(o).Fields() {
			if !v.IsZero() && !slices.Contains(used, field.Name) {
				return fmt.Errorf("%v: %s is set", o, field.Name)
			}
		}
		switch {
		case slices.ContainsFunc(slices.Concat([]Reg{o.Dst, o.Src, o.Addr}, o.Args, o.Results, o.FloatArgs, o.FloatResults), foreign):
			return fmt.Errorf("%v: the last register is %v", o, f.Regs)
		case !strings.HasSuffix("."+o.From, ".") || !strings.HasSuffix("."+o.To, "."):
			return fmt.Errorf("%v: a path does not end in a dot", o)
		case o.Literal != nil && o.Literal.Check() != nil:
			return o.Literal.Check()
		}
	}
	return nil
}
