package analysis

import (
	"go/types"
	"regexp"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// What a codec does to its value is hidden by reflect, and what shows is the lock on its cache of types.
// That would suggest concurrent=, which hides a decoder's write. So a func that takes a value of any
// type is known for a codec by its name, as Go's readers know it. That decides only which line is proposed.

var (
	decoderName = regexp.MustCompile(`(Unmarshal|Decode|Scan|Read)([A-Z][^.]*)?$`)
	encoderName = regexp.MustCompile(`(Marshal|Encode)([A-Z][^.]*)?$`)
)

// A codec is a func that encodes or decodes a value of any type.
type codec struct {
	sig     *types.Signature
	value   int // the parameter
	decodes bool
}

func (c *checker) codecOf(callee ir.Name) (codec, bool) {
	sig, decodes := c.signatureOf(callee), decoderName.MatchString(callee.Ident)
	if sig == nil || !decodes && !encoderName.MatchString(callee.Ident) {
		return codec{}, false
	}
	for i := sig.Params().Len() - 1; i >= 0; i-- {
		if iface, ok := sig.Params().At(i).Type().Underlying().(*types.Interface); ok && iface.Empty() {
			return codec{sig, i, decodes}, true
		}
	}
	return codec{}, false
}

// written tells the parameters that a codec writes: a decoder's value, a stream, and the slice that an encoder appends to.
func (c codec) written() []bool {
	written := make([]bool, c.sig.Params().Len())
	for i := range written {
		switch c.sig.Params().At(i).Type().Underlying().(type) {
		case *types.Interface, *types.Pointer:
			written[i] = i != c.value || c.decodes
		case *types.Slice:
			written[i] = i < c.value && !c.decodes
		}
	}
	for len(written) > 0 && !written[len(written)-1] {
		written = written[:len(written)-1]
	}
	return written
}

// codecAdvice is [subject.assumeAdvice] for a codec. The second promise is for a receiver that is shared.
func (s *subject) codecAdvice(callee ir.Name, c codec) string {
	for _, promise := range []model.Promise{model.Local, model.Concurrent} {
		if p := (proposal{promise, c.sig, c.written()}); s.clears(p, callee) {
			return s.assumeLine(p, callee)
		}
	}
	return ""
}
