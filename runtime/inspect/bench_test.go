package inspect

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/watched"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// BenchmarkReading times what one poll adds to a frame, at a million entities.
func BenchmarkReading(b *testing.B) {
	w, _ := watched.NewWorld(1_000_000)
	census := (*world.World)(w).Store().Census()
	b.Run("archetypes", func(b *testing.B) {
		for b.Loop() {
			listArchetypes(census, 0)
		}
	})
	for _, search := range []string{"Health", "Health.HP<10"} {
		b.Run(search, func(b *testing.B) {
			for b.Loop() {
				require.NotEmpty(b, findEntities(census, search, 0).Rows)
			}
		})
	}
}
