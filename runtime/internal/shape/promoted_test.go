package shape

import (
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

type (
	embedsEntity struct {
		entity.Entity
		Extra *int
	}
	embedsDeeper  struct{ embedsEntity }
	embedsPointer struct{ *embedsEntity }
	embedsItself  struct{ *embedsItself }
	declaresBoth  struct{ embedsEntity }
	declaresOne   struct{ embedsEntity }
)

func (d declaresBoth) MarshalBinary() ([]byte, error)     { return d.Entity.MarshalBinary() }
func (d *declaresBoth) UnmarshalBinary(data []byte) error { return d.Entity.UnmarshalBinary(data) }
func (declaresOne) MarshalBinary() ([]byte, error)        { return nil, nil }

func TestTheMethodsOfAnEntitySaveNothing(t *testing.T) {
	for _, v := range []any{
		new(entity.Entity), embedsEntity{}, embedsDeeper{}, embedsPointer{}, embedsItself{embedsItself: nil},
		declaresOne{}, struct{ *entity.Entity }{},
	} {
		assert.Error(t, Of(reflect.TypeOf(v)).Check(InFile), "%T", v)
	}
	assert.Equal(t, Entity, Of(entityType).Saved())
	assert.Equal(t, Binary, Of(reflect.TypeFor[declaresBoth]()).Saved())
	assert.Equal(t, Struct, Of(reflect.TypeFor[struct {
		entity.Entity
		When time.Time
	}]()).Saved())
}
