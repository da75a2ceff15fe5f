package accepted

import (
	"cmp"

	. "suite/game"
)

// A balanced tree with parent links, which a trace can only follow by merging.

type node[K cmp.Ordered, V any] struct {
	key                 K
	value               V
	height              int
	left, right, parent *node[K, V]
}

func (n *node[K, V]) depth() int {
	if n == nil {
		return 0
	}
	return n.height
}

func (n *node[K, V]) link(left, right *node[K, V]) *node[K, V] {
	n.left, n.right, n.height = left, right, 1+max(left.depth(), right.depth())
	for _, child := range []*node[K, V]{left, right} {
		if child != nil {
			child.parent = n
		}
	}
	return n
}

func (n *node[K, V]) rotateLeft() *node[K, V] {
	r := n.right
	return r.link(n.link(n.left, r.left), r.right)
}

func (n *node[K, V]) rotateRight() *node[K, V] {
	l := n.left
	return l.link(l.left, n.link(l.right, n.right))
}

func (n *node[K, V]) balance() *node[K, V] {
	switch lean := n.left.depth() - n.right.depth(); {
	case lean > 1:
		if n.left.left.depth() < n.left.right.depth() {
			n.left = n.left.rotateLeft()
		}
		return n.rotateRight()
	case lean < -1:
		if n.right.right.depth() < n.right.left.depth() {
			n.right = n.right.rotateRight()
		}
		return n.rotateLeft()
	}
	return n
}

func (n *node[K, V]) insert(key K, value V) *node[K, V] {
	switch {
	case n == nil:
		return &node[K, V]{key: key, value: value, height: 1}
	case key < n.key:
		return n.link(n.left.insert(key, value), n.right).balance()
	}
	return n.link(n.left, n.right.insert(key, value)).balance()
}

func (n *node[K, V]) remove(key K) *node[K, V] {
	switch {
	case n == nil:
		return nil
	case key < n.key:
		return n.link(n.left.remove(key), n.right).balance()
	case key > n.key:
		return n.link(n.left, n.right.remove(key)).balance()
	case n.right == nil:
		return n.left
	}
	next := n.right
	for next.left != nil {
		next = next.left
	}
	return next.link(n.left, n.right.remove(next.key)).balance()
}

func (n *node[K, V]) walk(yield func(K, V) bool) bool {
	return n == nil || n.left.walk(yield) && yield(n.key, n.value) && n.right.walk(yield)
}

//ecs:resource
type Ranking struct{ root *node[int, *Item] }

//ecs:resource
type Archive struct{ root *node[int, *Item] }

//ecs:system
func Ranked(b Bag, r *Ranking) {
	for _, item := range b.Items {
		r.root = r.root.remove(item.Uses-1).insert(item.Uses, item)
	}
}

//ecs:system
func Archived(r Ranking, a *Archive) {
	r.root.walk(func(uses int, item *Item) bool {
		a.root = a.root.insert(uses, item)
		return true
	})
}
