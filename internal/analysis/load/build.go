package load

import (
	"slices"
	"strings"
)

// A Build is what selects a package's files: a platform and some tags.
type Build struct {
	GOOS, GOARCH string
	Cgo          bool
	Tags         []string // sorted
}

// Build returns the build that the program is listed for, with what GOFLAGS and the environment add.
func (p *Program) Build() (Build, error) {
	if p.cfg.Build != nil {
		return *p.cfg.Build, nil
	}
	const format = `{{context.GOOS}} {{context.GOARCH}} {{context.CgoEnabled}} {{join context.BuildTags " "}}`
	out, err := p.goCommand(slices.Concat([]string{"list", "-f", format}, p.tagsFlag(), []string{"unsafe"})...)
	if err != nil {
		return Build{}, err
	}
	words := strings.Fields(string(out))
	return Build{GOOS: words[0], GOARCH: words[1], Cgo: words[2] == "true", Tags: slices.Compact(slices.Sorted(slices.Values(words[3:])))}, nil
}

// Equal reports whether b and c select the same files.
func (b Build) Equal(c Build) bool {
	return b.GOOS == c.GOOS && b.GOARCH == c.GOARCH && b.Cgo == c.Cgo && slices.Equal(b.Tags, c.Tags)
}

// Has reports whether a word of a build constraint holds in b.
func (b Build) Has(tag string) bool {
	switch tag {
	case b.GOOS, b.GOARCH, "gc":
		return true
	case "cgo":
		return b.Cgo
	case "unix":
		return !slices.Contains([]string{"windows", "plan9", "js", "wasip1"}, b.GOOS)
	}
	kin := map[string]string{"android": "linux", "illumos": "solaris", "ios": "darwin"}
	return tag == kin[b.GOOS] || IsRelease(tag) || slices.Contains(b.Tags, tag)
}

// Variations returns b, and a build for each other way in which some tags can hold.
// One platform stands for all on which the same tags hold. It returns nil if there are more than limit.
func (b Build) Variations(tags []string, limit int) []Build {
	ofPlatform := slices.DeleteFunc(slices.Clone(tags), func(tag string) bool { return !IsPlatform(tag) })
	all := []Build{b}
	for _, platform := range platforms {
		goos, goarch, _ := strings.Cut(platform, "/")
		next := Build{GOOS: goos, GOARCH: goarch, Tags: b.Tags}
		if !slices.ContainsFunc(all, func(old Build) bool { return old.Agrees(next, ofPlatform) }) {
			all = append(all, next)
		}
	}
	for _, tag := range tags {
		if IsCustom(tag) && len(all) <= limit {
			for _, old := range all {
				all = append(all, old.toggle(tag))
			}
		}
	}
	if len(all) > limit {
		return nil
	}
	return all
}

// Agrees reports whether each of some tags holds in both b and c, or in neither.
func (b Build) Agrees(c Build, tags []string) bool {
	return !slices.ContainsFunc(tags, func(tag string) bool { return b.Has(tag) != c.Has(tag) })
}

func (b Build) toggle(tag string) Build {
	if i, has := slices.BinarySearch(b.Tags, tag); has {
		b.Tags = slices.Delete(slices.Clone(b.Tags), i, i+1)
	} else {
		b.Tags = slices.Insert(slices.Clone(b.Tags), i, tag)
	}
	return b
}

// platforms has every system and architecture of Go's, the most used first.
var platforms = strings.Fields(`
	linux/amd64 windows/amd64 darwin/arm64 js/wasm linux/arm64 windows/arm64 darwin/amd64 freebsd/amd64 freebsd/arm64 wasip1/wasm
	android/arm64 android/amd64 android/arm ios/arm64 ios/amd64 windows/386 linux/386 linux/arm freebsd/386 freebsd/arm
	openbsd/amd64 openbsd/arm64 netbsd/amd64 netbsd/arm64 dragonfly/amd64 solaris/amd64 illumos/amd64 aix/ppc64 plan9/amd64 plan9/386
	linux/riscv64 linux/loong64 linux/ppc64le linux/ppc64 linux/s390x linux/mips linux/mipsle linux/mips64 linux/mips64le`)

// IsPlatform reports whether GOOS and GOARCH decide a tag.
func IsPlatform(tag string) bool {
	return tag == "unix" || slices.ContainsFunc(platforms, func(p string) bool { return strings.HasPrefix(p, tag+"/") || strings.HasSuffix(p, "/"+tag) })
}

// IsRelease reports whether a tag names a release of Go.
func IsRelease(tag string) bool { return strings.HasPrefix(tag, "go1.") }

// IsCustom reports whether -tags alone decides a tag.
func IsCustom(tag string) bool {
	return !IsPlatform(tag) && !strings.Contains(tag, ".") && !slices.Contains([]string{"cgo", "gc", "gccgo", "race", "msan", "asan", "boringcrypto", "ignore"}, tag)
}
