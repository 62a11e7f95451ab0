package jsonfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// document is what all values of one file share.
type document struct {
	name   string
	faults Faults
}

// parser turns tokens into a tree of values that know their places.
type parser struct {
	*document
	text    []byte
	decoder *jsontext.Decoder
	values  int
	// The place of offset, which only moves forwards.
	offset, line, column int
}

// Parse reads a JSON text in UTF-8, or UTF-16 with a byte-order mark.
// Name is the file's name in messages.
func Parse(name string, data []byte) (*Value, error) {
	if len(data) > MaxBytes {
		return nil, single(Place{File: name}, fmt.Sprintf("the file is larger than the limit of %d MiB", MaxBytes>>20))
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, single(Place{File: name}, err.Error())
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, single(Place{name, 1, 1}, "the file is empty")
	}
	p := parser{document: &document{name: name}, text: text, line: 1, column: 1}
	// Repeated keys are let through here so that all of them can be reported.
	p.decoder = jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))
	root := &Value{doc: p.document}
	if err := p.read(root); err != nil {
		return nil, p.explain(err)
	}
	rest := bytes.TrimLeft(text[p.decoder.InputOffset():], whitespace)
	if len(rest) > 0 {
		return nil, single(p.placeOf(len(text)-len(rest)), HabitBetween(nil, rest, "there is more text after the end of the JSON"))
	}
	return root, nil
}

const whitespace = " \t\r\n"

func (p *parser) placeOf(offset int) Place {
	for ; p.offset < min(offset, len(p.text)); p.offset++ {
		switch b := p.text[p.offset]; {
		case b == '\n', b == '\r' && !bytes.HasPrefix(p.text[p.offset:], []byte("\r\n")):
			p.line, p.column = p.line+1, 1
		case utf8.RuneStart(b):
			p.column++
		}
	}
	return Place{p.name, p.line, p.column}
}

// next reads a token and says where it starts.
func (p *parser) next() (jsontext.Token, Place, error) {
	rest := bytes.TrimLeft(p.text[p.decoder.InputOffset():], whitespace+",:")
	token, err := p.decoder.ReadToken()
	if err != nil {
		return token, Place{}, err
	}
	return token, p.placeOf(len(p.text) - len(rest)), nil
}

func (p *parser) read(v *Value) error {
	token, place, err := p.next()
	if err != nil {
		return err
	}
	if v.line == 0 {
		v.line, v.column = int32(place.Line), int32(place.Column)
	}
	p.values++
	if p.values > MaxValues {
		return single(place, fmt.Sprintf("the file holds more than the limit of %d values", MaxValues))
	}
	if p.decoder.StackDepth() > MaxNesting {
		return single(place, fmt.Sprintf("lists and objects are nested deeper than the limit of %d", MaxNesting))
	}
	v.kind = token.Kind()
	if v.kind == '{' || v.kind == '[' {
		return p.readChildren(v)
	}
	v.text = token.String()
	return nil
}

func (p *parser) readChildren(v *Value) error {
	for kind := p.decoder.PeekKind(); kind != '}' && kind != ']'; kind = p.decoder.PeekKind() {
		child := &Value{doc: p.document, parent: v, index: int32(len(v.children))}
		if v.kind == '{' {
			key, place, err := p.next()
			if err != nil {
				return err
			}
			child.key, child.line, child.column = key.String(), int32(place.Line), int32(place.Column)
		}
		if err := p.read(child); err != nil {
			return err
		}
		v.children = append(v.children, child)
	}
	_, _, err := p.next()
	return err
}

// explain words a syntax error for someone who edited the file in a text editor.
func (p *parser) explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		end := len(bytes.TrimRight(p.text, whitespace))
		return single(p.placeOf(end), "the file is cut off: it ends before the JSON is complete")
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		at := min(int(syntax.ByteOffset), len(p.text))
		return single(p.placeOf(at), HabitBetween(p.text[:at], p.text[at:], syntax.Err.Error()))
	}
	return err
}
