// Package codec uses reflect, and keeps a cache of types.
package codec

import (
	"io"
	"reflect"
	"sync"
)

var plans sync.Map

func plan(v any) { plans.Store(reflect.TypeOf(v), reflect.New(reflect.TypeOf(v))) }

func Marshal(v any) ([]byte, error) { plan(v); return nil, nil }

func MarshalTo(w io.Writer, v any) error { plan(v); return nil }

func Unmarshal(data []byte, v any) error { plan(v); return nil }

type Mode struct{ Tags []string }

func (m *Mode) DecodeString(text string, v any) error { plan(v); return nil }
