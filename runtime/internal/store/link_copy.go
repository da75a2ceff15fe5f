package store

import "github.com/ecsgen/ecsgen/runtime/internal/entity"

// linkRenamed gives source a copy of the link v, with its handles renamed.
func (w *World) linkRenamed(source entity.Entity, v Value, names Renamer) {
	t := v.Type
	staged := Value{t, w.Stage(t)}
	v.copyDetached(staged.Ptr)
	t.Rename(staged.Ptr, names)
	w.stateOf(t).link(source, staged)
	staged.Release()
}

// inFamily reports whether the target of a link is imported too. The other links are dropped.
func (im *importer) inFamily(link Value) bool { return !im.to[link.target()].IsZero() }

func (im *importer) keepsLink(r *relation, e entity.Entity) bool {
	for v := range r.linksOf(e) {
		if im.inFamily(v) {
			return true
		}
	}
	return false
}

func (im *importer) stageLinks(r *relation, e entity.Entity) {
	for v := range r.linksOf(e) {
		if im.inFamily(v) {
			im.staged[original{typ: r.typ, entity: e, target: v.target()}] = im.copyValue(r.typ, v.Ptr)
		}
	}
}

// copyLinks links the copies as the originals are, with the same orders at both ends.
func (im *importer) copyLinks(r *relation) {
	w, t := im.dst, r.typ
	for _, e := range im.family {
		for v := range r.linksOf(e) {
			switch {
			case !im.inFamily(v):
			case t.shares():
				w.stateOf(t).link(im.to[e], Value{t, im.staged[original{typ: t, entity: e, target: v.target()}]})
			default:
				w.linkRenamed(im.to[e], v, im.to)
			}
		}
	}
	for _, e := range im.family {
		for at := r.node(entity.Index(e)).first; at != 0; {
			index, next := r.source(at)
			if source, ok := im.to[im.src.entities.At(index)]; ok {
				w.stateOf(t).relation.putLast(entity.Index(source), entity.Index(im.to[e]))
			}
			at = next
		}
	}
}
