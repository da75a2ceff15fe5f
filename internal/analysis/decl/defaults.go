package decl

import (
	"go/ast"
	"maps"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// A defaultOption is a flag of //ecs:defaults, or one value of a key.
type defaultOption struct {
	key   string
	value word // of a flag, only the position

	bad    bool   // it is reported, and no system takes it
	fits   bool   // some system takes it, or has its own in its place
	misfit string // why the first system that could not take it could not
}

func (o *defaultOption) String() string {
	if o.value.text == "" {
		return o.key
	}
	return o.key + "=" + o.value.text
}

// A defaultSet holds the defaults of one file, or of the package, in source order.
type defaultSet struct {
	owner   string // "file" or "package"
	options []*defaultOption
}

// defaults holds a package's sets by file. That of the package itself is under nil.
type defaults map[*ast.File]*defaultSet

// setsFor returns those that a system takes from, the stronger first.
func (all defaults) setsFor(s site) []*defaultSet {
	if s.has(noDefaults) {
		return nil
	}
	return slices.DeleteFunc([]*defaultSet{all[s.file], all[nil]}, func(set *defaultSet) bool { return set == nil })
}

// placeKeys are the options that stand in place of each other.
var placeKeys = []string{"phase", "enter", "exit"}

// rivals reports whether options with these keys settle the same matter, so that only one can hold.
func rivals(a, b string) bool {
	return a == b && a != "if" || slices.Contains(placeKeys, a) && slices.Contains(placeKeys, b)
}

// options returns those of d in source order.
func (d *directive) options() (list []*defaultOption) {
	for key, pos := range d.flags {
		list = append(list, &defaultOption{key: key, value: word{pos: pos}})
	}
	for key, values := range d.values {
		for _, w := range values {
			list = append(list, &defaultOption{key: key, value: w})
		}
	}
	slices.SortFunc(list, func(a, b *defaultOption) int { return int(a.value.pos - b.value.pos) })
	return list
}

// with returns s with one more option.
func (s site) with(o *defaultOption) site {
	s.directive = new(*s.directive)
	s.flags, s.values = maps.Clone(s.flags), maps.Clone(s.values)
	if o.value.text == "" {
		s.flags[o.key] = o.value.pos
	} else {
		s.values[o.key] = append(slices.Clip(s.values[o.key]), o.value)
	}
	return s
}

// readDefaults gathers the //ecs:defaults lines into sets, and reports those that clash or are for no system.
func (r *reader) readDefaults(sites []site) defaults {
	all := defaults{}
	for _, s := range sites {
		if s.keyword != defaultsKeyword {
			continue
		}
		file, owner := s.file, "file"
		if s.has(wholePackage) {
			file, owner = nil, "package"
		}
		if !r.checkReach(s, file, owner, sites) {
			continue
		}
		if all[file] == nil {
			all[file] = &defaultSet{owner: owner}
		}
		r.addDefaults(all[file], s)
	}
	return all
}

// checkReach reports a line that has no options, or no system to give them to in its file or, if that is nil, its package.
func (r *reader) checkReach(s site, file *ast.File, owner string, sites []site) bool {
	anySystem := func(ok func(site) bool) bool {
		return slices.ContainsFunc(sites, func(o site) bool { return o.keyword == systemKeyword && ok(o) })
	}
	inReach := func(o site) bool { return file == nil || o.file == file }
	switch options, _, _ := strings.Cut(s.text, "//"); {
	case slices.Contains([]string{"", wholePackage}, strings.TrimSpace(options)):
		r.errorf(s.pos, "//ecs:defaults has no options; add those that the systems share, as in //ecs:defaults phase=fixed, or remove it")
	case file == nil && len(r.otherSystems(r.pkg.Path)) > 0: // it may be meant for those
		return true
	case !anySystem(func(site) bool { return true }):
		r.errorf(s.pos, "//ecs:defaults fits no system, as this package has none; move it to the package that declares them, or remove it")
	case !anySystem(inReach):
		r.errorf(s.pos, "//ecs:defaults fits no system, as this file has none; write //ecs:defaults package for those of all files, or remove it")
	case !anySystem(func(o site) bool { return inReach(o) && !o.has(noDefaults) }):
		r.errorf(s.pos, "//ecs:defaults fits no system, as each of this %s has nodefaults; remove it, or take nodefaults off those that it is for", owner)
	default:
		return true
	}
	return false
}

// addDefaults adds a line's options to a set. Two lines may repeat an option, but not disagree on it.
func (r *reader) addDefaults(set *defaultSet, s site) {
	line := slices.DeleteFunc(s.options(), func(o *defaultOption) bool { return o.key == wholePackage })
	earlier := set.options
	for i, o := range line {
		others := slices.Concat(earlier, slices.DeleteFunc(slices.Clone(line[:i]), func(p *defaultOption) bool { return p.key == o.key }))
		rival := slices.IndexFunc(others, func(p *defaultOption) bool {
			return rivals(p.key, o.key) || p.key == o.key && sameCondition(p.value, o.value) || excludes(p.key, o.key)
		})
		switch {
		case o.key == "was":
			r.errorf(o.value.pos, "default %s fits no system but one, as it is a system's former name; move it to that system", o)
		case rival < 0:
			set.options = append(set.options, o)
		case o.key == "if" && others[rival].value.text == o.value.text:
		case spellOption(others, others[rival].key) != spellOption(line, o.key):
			first := others[rival]
			err := model.Errorf(r.pos(line[slices.IndexFunc(line, func(p *defaultOption) bool { return p.key == o.key })].value.pos),
				"default %s clashes with %s, which is for the same %s; keep one, and give the other to the systems that need it", spellOption(line, o.key), spellOption(others, first.key), set.owner)
			err.Notes = []model.Note{{Pos: r.pos(first.value.pos), Msg: "the other default"}}
			r.errs = append(r.errs, err)
		}
	}
}

// excludes reports whether no system can have both of two flags.
func excludes(a, b string) bool {
	return a == "parallel" && (b == "serial" || b == "exclusive") || b == "parallel" && (a == "serial" || a == "exclusive")
}

func sameCondition(a, b word) bool {
	return strings.TrimPrefix(a.text, "!") == strings.TrimPrefix(b.text, "!")
}

// spellOption returns the option with the given key as a directive would have it, its values sorted.
func spellOption(options []*defaultOption, key string) string {
	var values []string
	for _, o := range options {
		if o.key == key && o.value.text != "" {
			values = append(values, o.value.text)
		}
	}
	slices.Sort(values)
	return (&defaultOption{key: key, value: word{text: strings.Join(values, ",")}}).String()
}

// checkDefaults reports each default that is wrong whichever system takes it, such as one with an unknown name.
func (r *reader) checkDefaults(all defaults) {
	for _, set := range all {
		for _, o := range set.options {
			s := site{directive: newDirective(systemKeyword, o.value.pos)}.with(o)
			absent := false // it names a system that only other builds have
			errs := r.trial(func() {
				switch sys := (&model.System{Phase: model.Update}); o.key {
				case "with", "without", "any", "added", "removed", "changed", "touched":
					r.mentions(s, o.key)
				case "after", "before":
					absent = r.systemNamed(o.value) == nil
				case "in", "enter", "exit":
					r.stateValues(s, o.key)
				default:
					r.readPhase(s, sys)
					r.readConditions(s)
					r.readPeriod(s, sys)
					r.readSIMD(s, sys)
				}
			})
			o.bad, r.errs = absent || len(errs) > 0, append(r.errs, errs...)
		}
	}
}

// trial returns the errors of read, and leaves no trace of it.
func (r *reader) trial(read func()) []model.Error {
	errs, aliases := r.errs, r.pkg.Aliases
	defer func() { r.errs, r.pkg.Aliases = errs, aliases }()
	r.errs = nil
	read()
	return r.errs
}

// reportMisfits reports each default that every system has had to leave out.
func (r *reader) reportMisfits(all defaults) {
	for _, set := range all {
		if set.owner == "package" && len(r.otherSystems(r.pkg.Path)) > 0 {
			continue // it may be meant for those
		}
		for _, o := range set.options {
			if !o.bad && !o.fits && o.misfit != "" {
				r.errorf(o.value.pos, "default %s fits no system of this %s: %s; remove it, or move it to the file of the systems that it is meant for", o, set.owner, o.misfit)
			}
		}
	}
}
