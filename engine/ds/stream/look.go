package stream

import "iter"

// NodeCount counts the nodes.
func (s *Stream) NodeCount() int { return s.nodes.len }

// Nodes yields the nodes in order, after skipping some.
func (s *Stream) Nodes(skip int) iter.Seq[*Node] { return s.nodes.from(skip) }

// IndexSize is how many nodes Redis's radix tree would have for this index.
func (s *Stream) IndexSize() int { return max(s.nodes.parts, 1) }

// nodeAt finds the node of the entry at an index, and how many live entries precede it there.
func (s *Stream) nodeAt(index int) (*Node, int) {
	leaf, within := s.nodes.locate(index, func(e *edge[ID, *Node]) int { return e.weight })
	return leaf.value, within
}

// Entries yields the entries in order, after skipping some.
func (s *Stream) Entries(skip int) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		if skip < 0 || skip >= s.Len() {
			return
		}
		n, within := s.nodeAt(skip)
		for e := range s.Range(nil, n.base, MaxID(), false) {
			if within--; within < 0 && !yield(e) {
				return
			}
		}
	}
}

// Unread yields the entries that the group has yet to be given.
func (g *Group) Unread() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		if low, ok := g.lastID.Next(); ok {
			g.stream.Range(nil, low, MaxID(), false)(yield)
		}
	}
}

// Place says where an ID is or would be: the number of its node, and how many
// entries of the stream come before it.
func (s *Stream) Place(id ID) (node, index int) {
	n, ok := s.nodes.nearest(nil, id, true)
	if !ok {
		return 0, 0
	}
	node, index = s.nodes.rank(n.base)
	for at := range n.slots(nil, false) {
		if at.dead() {
			continue
		}
		if !at.id.Less(id) {
			break
		}
		index++
	}
	return node, index
}

// Fork is a point where the index branches.
type Fork struct {
	Depth    int // how many leading bytes the IDs below it share
	Branches int
	Taken    int // which branch leads on
	Nodes    int // how many nodes lie below it
}

// Path lists the forks between the root of the index and a node.
func (s *Stream) Path(n *Node) []Fork {
	var path []Fork
	for f := s.nodes.root.fork; f != nil; {
		i, _ := f.search(nil, n.base)
		path = append(path, Fork{Depth: f.depth, Branches: len(f.edges), Taken: i, Nodes: f.leaves})
		f = f.edges[i].fork
	}
	return path
}

// Footprint is what a model of the stream's memory needs.
type Footprint struct {
	Bytes                      int // in listpacks, names, and radix trees as Redis lays them out
	Groups, Consumers, Pending int
}

// Footprint takes constant time.
func (s *Stream) Footprint() Footprint {
	bytes := s.nodeBytes + s.nodes.bytes + s.groups.bytes + s.holders.bytes + s.census.bytes
	return Footprint{bytes, s.groups.len, s.census.consumers, s.census.pending}
}
