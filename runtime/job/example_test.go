package job_test

import (
	"fmt"
	"strings"

	"github.com/ecsgen/ecsgen/runtime/job"
)

func ExamplePool_Schedule() {
	pool := job.NewPool(0)
	defer pool.Close()

	var terrain, props string
	a := pool.Schedule(func() { terrain = "hills" })
	b := pool.Schedule(func() { props = "trees" })
	pool.Schedule(func() { fmt.Println(props, "on", terrain) }, a, b).Wait()
	// Output: trees on hills
}

func ExampleFor() {
	pool := job.NewPool(0)
	defer pool.Close()

	heights := []float32{0, 1, 4, 9, 16}
	slopes := make([]float32, len(heights)-1)
	job.For(pool, slopes, 2, heights, func(heights []float32, first int, part []float32) {
		for i := range part {
			part[i] = heights[first+i+1] - heights[first+i]
		}
	})
	fmt.Println(slopes)
	// Output: [1 3 5 7]
}

func ExampleReduce() {
	pool := job.NewPool(0)
	defer pool.Close()

	countBelow := func(limit, _ int, part []int) (n int) {
		for _, health := range part {
			if health < limit {
				n++
			}
		}
		return n
	}
	fmt.Println(job.Reduce(pool, []int{90, 5, 40, 12, 100}, 2, 25, countBelow, func(a, b int) int { return a + b }))
	// Output: 2
}

func ExampleSort() {
	pool := job.NewPool(0)
	defer pool.Close()

	names := []string{"orc", "elf", "bat", "elf"}
	order := []int{0, 1, 2, 3}
	job.Sort(pool, order, names, func(names []string, a, b int) int { return strings.Compare(names[a], names[b]) })
	fmt.Println(order)
	// Output: [2 1 3 0]
}

func ExampleGroup() {
	pool := job.NewPool(0)
	defer pool.Close()

	var cells job.Multimap
	xs := []float32{3, 17, 5, 22, 9}
	job.Group(pool, &cells, xs, 3, float32(8), func(cellSize, x float32) int { return int(x / cellSize) })
	for k := range cells.Buckets() {
		fmt.Println(k, cells.Bucket(k))
	}
	// Output:
	// 0 [0 2]
	// 1 [4]
	// 2 [1 3]
}
