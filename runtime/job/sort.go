package job

// Sort sorts s in ascending order, keeping equal elements in the order they had.
// cmp is as for [slices.SortStableFunc]; it is called in parallel, and may write
// nothing. If it panics, Sort panics with a [*Panic] and s is unchanged.
//
// The pool keeps scratch memory of twice the size of s for the next call.
func Sort[T, C any](p *Pool, s []T, ctx C, cmp func(ctx C, a, b T) int) {
	b := borrow[sortBody[T, C]](p)
	defer func() {
		var zero C
		clear(b.from)
		clear(b.to)
		b.s, b.ctx, b.cmp = nil, zero, nil
		p.spares.put(b)
	}()
	n, blocks := len(s), ceilDiv(len(s), sortBlock)
	b.s, b.ctx, b.cmp = s, ctx, cmp
	b.from, b.to, b.taken = resized(b.from, n), resized(b.to, n), resized(b.taken, blocks)

	b.step = sortBlocks
	b.run(p, b, blocks)
	for b.width = sortBlock; b.width < n; b.width *= 2 {
		b.step = planMerges
		b.run(p, b, ceilDiv(n, 2*b.width))
		b.step = mergeBlocks
		b.run(p, b, blocks)
		b.from, b.to = b.to, b.from
	}
	copy(s, b.from)
}

const (
	// sortBlock is the size of a part. It is insertionRun times a power of four,
	// so that sorting a block ends in the buffer that it began in.
	sortBlock    = 2048
	insertionRun = 8
)

type sortStep uint8

const (
	sortBlocks sortStep = iota
	planMerges
	mergeBlocks
)

// A sortBody is a merge sort. Each pass merges pairs of sorted runs, and is cut
// by blocks of its output, so even the last pass has work for every worker.
type sortBody[T, C any] struct {
	loop
	s        []T
	ctx      C
	cmp      func(C, T, T) int
	from, to []T
	step     sortStep
	width    int   // of the sorted runs in from
	taken    []int // for each block, how much of the left run precedes it in the output
}

func (b *sortBody[T, C]) part(i int) {
	switch b.step {
	case sortBlocks:
		b.sortBlock(i)
	case planMerges:
		b.plan(i)
	case mergeBlocks:
		b.mergeBlock(i)
	}
}

func (b *sortBody[T, C]) sortBlock(i int) {
	start, end := bounds(i, sortBlock, len(b.s))
	from, to := b.from[start:end], b.to[start:end]
	for j, v := range b.s[start:end] {
		for ; j%insertionRun > 0 && b.cmp(b.ctx, v, from[j-1]) < 0; j-- {
			from[j] = from[j-1]
		}
		from[j] = v
	}
	for width := insertionRun; width < sortBlock; width *= 2 {
		for pair := range ceilDiv(len(from), 2*width) {
			left, right := runs(from, pair, width)
			b.merge(to[2*width*pair:], left, right)
		}
		from, to = to, from
	}
}

// runs returns a pair of neighbouring runs. The right one may be empty.
func runs[T any](s []T, pair, width int) (left, right []T) {
	start, end := bounds(pair, 2*width, len(s))
	middle := min(start+width, end)
	return s[start:middle], s[middle:end]
}

// plan finds where each block of a pair's output begins in its two runs. Each
// search starts from the one before, so that no element is lost or doubled even
// if cmp is no proper order, as with NaNs.
func (b *sortBody[T, C]) plan(pair int) {
	left, right := runs(b.from, pair, b.width)
	taken := b.taken[2*b.width*pair/sortBlock:]
	taken[0] = 0
	for i := 1; i*sortBlock < len(left)+len(right); i++ {
		out := i * sortBlock
		low, high := max(taken[i-1], out-len(right)), min(taken[i-1]+sortBlock, len(left))
		for low < high {
			if l := low + (high-low)/2; b.cmp(b.ctx, right[out-l-1], left[l]) < 0 {
				high = l
			} else {
				low = l + 1
			}
		}
		taken[i] = low
	}
}

func (b *sortBody[T, C]) mergeBlock(i int) {
	start, end := bounds(i, sortBlock, len(b.from))
	pair := start / (2 * b.width)
	left, right := runs(b.from, pair, b.width)
	outStart, outEnd := start-2*b.width*pair, end-2*b.width*pair
	leftStart, leftEnd := b.taken[i], len(left)
	if outEnd < len(left)+len(right) {
		leftEnd = b.taken[i+1]
	}
	b.merge(b.to[start:], left[leftStart:leftEnd], right[outStart-leftStart:outEnd-leftEnd])
}

func (b *sortBody[T, C]) merge(out, left, right []T) {
	var l, r int
	for l < len(left) && r < len(right) {
		if b.cmp(b.ctx, right[r], left[l]) < 0 {
			out[l+r] = right[r]
			r++
		} else {
			out[l+r] = left[l]
			l++
		}
	}
	copy(out[l+r:], left[l:])
	copy(out[len(left)+r:], right[r:])
}
