package geom

import "iter"

// Tree finds, among many boxes, those near a place or a line. It never changes once made.
type Tree struct {
	nodes []node  // each followed by its descendants
	items []int32 // indexes of the boxes, a run to each leaf
}

type node struct {
	box        Box
	after      int32 // the first node that is no descendant
	first, end int32 // a leaf's run of items
}

// NewTree indexes boxes. The tree's methods yield their positions in the slice.
func NewTree(boxes []Box) *Tree {
	t := &Tree{items: make([]int32, len(boxes))}
	for i := range t.items {
		t.items[i] = int32(i)
	}
	if len(boxes) > 0 {
		t.grow(boxes, 0, len(boxes), 0)
	}
	return t
}

func (t *Tree) grow(boxes []Box, first, end, depth int) {
	const leafSize, maxDepth = 6, 48
	items, self := t.items[first:end], len(t.nodes)
	box := boxes[items[0]]
	for _, item := range items[1:] {
		box = box.Union(boxes[item])
	}
	t.nodes = append(t.nodes, node{box: box})
	if len(items) <= leafSize || depth == maxDepth {
		t.nodes[self].first, t.nodes[self].end = int32(first), int32(end)
	} else {
		middle := first + halve(boxes, items, box)
		t.grow(boxes, first, middle, depth+1)
		t.grow(boxes, middle, end, depth+1)
	}
	t.nodes[self].after = int32(len(t.nodes))
}

// halve moves the items on the low side of the box's longest axis to the front, and counts them.
func halve(boxes []Box, items []int32, box Box) int {
	axis, size := Vec{Z: 1}, box.Max.Sub(box.Min)
	if size.X >= max(size.Y, size.Z) {
		axis = Vec{X: 1}
	} else if size.Y >= size.Z {
		axis = Vec{Y: 1}
	}
	low, middle := 0, box.Min.Add(box.Max).Dot(axis)
	for i, item := range items {
		if boxes[item].Min.Add(boxes[item].Max).Dot(axis) < middle {
			items[low], items[i] = item, items[low]
			low++
		}
	}
	if low == 0 || low == len(items) {
		return len(items) / 2
	}
	return low
}

// Near yields every box that overlaps the given one, and a few that lie close to it.
func (t *Tree) Near(box Box) iter.Seq[int32] {
	return func(yield func(int32) bool) { t.walk(func(b *Box) bool { return b.Overlaps(box) }, yield) }
}

// Along yields every box that the line between two points touches, and a few that lie close to it.
func (t *Tree) Along(from, to Vec) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		span, step := Around(from, to), to.Sub(from)
		t.walk(func(b *Box) bool { return b.Overlaps(span) && b.meetsLine(from, step) }, yield)
	}
}

func (t *Tree) walk(wanted func(*Box) bool, yield func(int32) bool) {
	for i := 0; i < len(t.nodes); {
		n := &t.nodes[i]
		if !wanted(&n.box) {
			i = int(n.after)
			continue
		}
		for _, item := range t.items[n.first:n.end] {
			if !yield(item) {
				return
			}
		}
		i++
	}
}

// meetsLine reports whether an endless line touches the box: it does unless it passes the box by in
// the view along some axis.
func (b *Box) meetsLine(through, direction Vec) bool {
	const slack = 0.01 // for rounding
	abs := func(v float32) float32 { return max(v, -v) }
	half := b.Max.Sub(b.Min).Scale(0.5).Add(Vec{slack, slack, slack})
	offset := b.Min.Toward(b.Max, 0.5).Sub(through).Cross(direction)
	x, y, z := abs(direction.X), abs(direction.Y), abs(direction.Z)
	return abs(offset.X) <= half.Y*z+half.Z*y && abs(offset.Y) <= half.X*z+half.Z*x && abs(offset.Z) <= half.X*y+half.Y*x
}
