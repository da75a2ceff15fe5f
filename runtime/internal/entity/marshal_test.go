package entity

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestHandlesComeBack(t *testing.T) {
	sent := map[Entity]Entity{{12, 3}: {}, {}: {1<<32 - 1, MaxGeneration}}
	text, err := json.Marshal(sent)
	require.NoError(t, err)
	assert.JSONEq(t, `{"12v3": "none", "none": "4294967295v1073741823"}`, string(text))
	var wire bytes.Buffer
	require.NoError(t, gob.NewEncoder(&wire).Encode(sent))

	var fromText, fromWire map[Entity]Entity
	require.NoError(t, json.Unmarshal(text, &fromText))
	require.NoError(t, gob.NewDecoder(&wire).Decode(&fromWire))
	assert.Equal(t, sent, fromText)
	assert.Equal(t, sent, fromWire)

	data, err := Entity{12, 3}.MarshalBinary()
	require.NoError(t, err)
	assert.Equal(t, []byte{12, 0, 0, 0, 3, 0, 0, 0}, data)
}

func TestBadHandlesAreRefused(t *testing.T) {
	e := Entity{1, 1}
	for _, text := range []string{"", "12", "12v", "12v0", "-1v1", "12v3 ", "4294967296v1", "1v1073741824", Provisional(1, 2).String()} {
		assert.ErrorContains(t, e.UnmarshalText([]byte(text)), "is not the handle of an entity", text)
	}
	assert.ErrorContains(t, e.UnmarshalBinary(make([]byte, 9)), "8 bytes, not 9")
	assert.Equal(t, Entity{1, 1}, e)
}

func TestLogsShowWhatStringDoes(t *testing.T) {
	for _, e := range []Entity{{}, {12, 3}, Provisional(1, 2)} {
		var direct, asString bytes.Buffer
		options := &slog.HandlerOptions{ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
			if a.Key == slog.TimeKey {
				return slog.Attr{}
			}
			return a
		}}
		slog.New(slog.NewTextHandler(&direct, options)).Info("hit", "who", e)
		slog.New(slog.NewTextHandler(&asString, options)).Info("hit", "who", e.String())
		assert.Equal(t, asString.String(), direct.String())
	}
}

func TestCompare(t *testing.T) {
	list := []Entity{{10, 1}, {2, 7}, {}, {2, 3}, {0, 1}}
	slices.SortFunc(list, Entity.Compare)
	assert.Equal(t, "[none 0v1 2v3 2v7 10v1]", fmt.Sprint(list))
	assert.Zero(t, list[2].Compare(Entity{2, 3}))
}
