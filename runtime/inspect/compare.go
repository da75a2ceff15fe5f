package inspect

import (
	"cmp"
	"errors"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
)

// leadingZeros are dropped from a whole number, which Go's syntax would take for octal.
var leadingZeros = regexp.MustCompile(`^([-+]?)0[0_]*(\d)`)

// comparison returns the test "v op operand" for values of type t, which must have a sort key. Its error is advice.
func comparison(t reflect.Type, op, operand string) (func(reflect.Value) bool, error) {
	advise := func(failed error, what string) error {
		switch {
		case errors.Is(failed, strconv.ErrRange):
			return errors.New("give a number within the type's range")
		case failed == nil:
			return nil
		case token(operand).isQuoted():
			what += ", without quotes"
		}
		return errors.New("give " + what)
	}
	whole := leadingZeros.ReplaceAllString(operand, "$1$2")
	switch zero := reflect.Zero(t); {
	case t == durationType:
		n, err := strconv.ParseInt(whole, 0, 64)
		d := time.Duration(n)
		if err != nil {
			d, err = time.ParseDuration(operand)
		}
		return compare(reflect.Value.Int, op, int64(d)), advise(err, "a duration, as in 1.5s")
	case zero.CanInt():
		n, err := strconv.ParseInt(whole, 0, 64)
		return compare(reflect.Value.Int, op, n), advise(err, "a whole number")
	case zero.CanUint():
		n, err := strconv.ParseUint(whole, 0, 64)
		return compare(reflect.Value.Uint, op, n), advise(err, "a whole number from 0")
	case zero.CanFloat():
		x, err := strconv.ParseFloat(operand, t.Bits())
		if math.IsNaN(x) && (op[0] == '<' || op[0] == '>') {
			return nil, errors.New("NaN has no order, so use = or !=")
		}
		return compare(reflect.Value.Float, op, x), advise(err, "a number, as in 1.5")
	case t.Kind() == reflect.Bool:
		b, err := strconv.ParseBool(operand)
		return compare(func(v reflect.Value) string { return strconv.FormatBool(v.Bool()) }, op, strconv.FormatBool(b)), advise(err, "true or false")
	case t.Kind() == reflect.String:
		if text, err := strconv.Unquote(operand); err == nil {
			operand = text
		}
		return compare(reflect.Value.String, op, operand), nil
	}
	var e entity.Entity
	err := e.UnmarshalText([]byte(operand))
	return compare(entityBits, op, entity.Bits(e)), advise(err, "a handle, as in 12v1, or none")
}

// stateNumber returns the number that the name of a state's value stands for.
// Any other operand comes back as it is, with advice unless it looks like a number.
func stateNumber(state *shape.Shape, operand string) (string, error) {
	i := slices.IndexFunc(state.Constants, func(c shape.Constant) bool { return c.Name == operand })
	if i < 0 {
		i = slices.IndexFunc(state.Constants, func(c shape.Constant) bool { return strings.EqualFold(c.Name, operand) })
	}
	if i >= 0 {
		p := reflect.New(state.Go).UnsafePointer()
		shape.StoreBits(p, state.Size, state.Constants[i].Bits)
		return new(budget).value(state.Value(p)).Text, nil
	}
	if numberStart.MatchString(operand) {
		return operand, nil
	}
	advice := "give "
	for _, c := range state.Constants {
		advice += c.Name + " or "
	}
	return operand, errors.New(advice + "a number")
}

func entityBits(v reflect.Value) uint64 { return entity.Bits(*as[entity.Entity](v)) }

// compare differs from Go's operators in one way: NaN equals NaN, so that it can be searched for.
func compare[T cmp.Ordered](read func(reflect.Value) T, op string, operand T) func(reflect.Value) bool {
	switch op {
	case "<":
		return func(v reflect.Value) bool { return read(v) < operand }
	case "<=":
		return func(v reflect.Value) bool { return read(v) <= operand }
	case ">":
		return func(v reflect.Value) bool { return read(v) > operand }
	case ">=":
		return func(v reflect.Value) bool { return read(v) >= operand }
	}
	equal := op != "!="
	return func(v reflect.Value) bool { return (cmp.Compare(read(v), operand) == 0) == equal }
}
