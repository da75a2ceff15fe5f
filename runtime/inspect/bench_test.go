package inspect

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/watched"
)

// BenchmarkReading times what one poll adds to a frame, at a million entities.
func BenchmarkReading(b *testing.B) {
	w, _ := watched.NewWorld(1_000_000)
	census := censusOf(w)
	b.Run("archetypes", func(b *testing.B) {
		for b.Loop() {
			listArchetypes(census, mostPopulousFirst, 0)
		}
	})
	for _, search := range []string{"Health", "Health.HP<10"} {
		b.Run(search, func(b *testing.B) {
			for b.Loop() {
				require.NotEmpty(b, findEntities(census, search, order{}, 0).Rows)
			}
		})
	}
	// HP counts upwards, so one order is with the rows and one against them.
	for _, by := range []string{"Health.HP", "-Health.HP"} {
		b.Run("sort="+by, func(b *testing.B) {
			for b.Loop() {
				require.True(b, findEntities(census, "", parseOrder(by), 0).Sorted)
			}
		})
	}
}
