package model

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/flaybench/flaybench/internal/base/modelfile"
)

// readDocument reads the JSON of a .gltf or .glb, whatever the file is called.
// The library's own decoder allocates whatever lengths a file claims.
func (l *loader) readDocument(file *io.SectionReader) {
	head := make([]byte, 64)
	length, _ := file.ReadAt(head, 0) // a short file is explained below
	if advice := modelfile.Advice(l.model.Name, head[:length]); advice != "" {
		l.fail("", "%s", advice)
		return
	}
	textChunk, binaryChunk, err := splitChunks(file)
	if err != nil {
		l.fail("", "%v", err)
		return
	}
	l.binary = binaryChunk
	text, ok := l.readAll("", textLimit, textChunk, textChunk.Size())
	if !ok {
		return
	}
	if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
		l.fail("", "%v", err)
		return
	}
	text = bytes.TrimRight(text, "\x00 \t\r\n") // some exporters pad with zeros
	switch {
	case len(text) == 0:
		l.fail("", "the file is empty")
	case bytes.HasPrefix(text, []byte("version https://git-lfs")):
		l.fail("", "this is a Git LFS pointer, not the model: run git lfs pull")
	case !strings.ContainsRune("{/`", rune(bytes.TrimLeft(text, " \t\r\n")[0])): // the decoder names comments and fences
		l.fail("", "this is not a glTF file: export the model as glTF 2.0 (.glb or .gltf)")
	case l.spend("", objectLimit, bytes.Count(text, []byte("{"))) && l.spend("", valueLimit, bytes.Count(text, []byte(","))) &&
		l.spend("meshes", primitiveLimit, bytes.Count(text, []byte(`"attributes"`))):
		l.decodeJSON(text)
	}
}

// readAll reads size bytes, if the limit allows.
func (l *loader) readAll(place string, kind limit, source io.Reader, size int64) ([]byte, bool) {
	if !l.spend(place, kind, int(min(size, int64(kind.most)+1))) {
		return nil, false
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(source, data); err != nil {
		l.fail(place, "%v", err)
		return nil, false
	}
	return data, true
}

// splitChunks finds the JSON and the data of a .glb. Any other file is all JSON.
func splitChunks(file *io.SectionReader) (text, data *io.SectionReader, err error) {
	const headerBytes, chunkHeaderBytes = 12, 8
	var header [headerBytes]byte
	if n, _ := file.ReadAt(header[:], 0); string(header[:4]) != "glTF" {
		return file, nil, nil
	} else if n < headerBytes {
		return nil, nil, errors.New("the file is cut off within its header")
	}
	if version := binary.LittleEndian.Uint32(header[4:]); version != 2 {
		return nil, nil, fmt.Errorf("this is version %d of the binary format: export the model as glTF 2.0", version)
	}
	offset := int64(headerBytes)
	for _, want := range []struct {
		kind  string
		chunk **io.SectionReader
	}{{"JSON", &text}, {"BIN\x00", &data}} {
		var chunk [chunkHeaderBytes]byte
		if n, _ := file.ReadAt(chunk[:], offset); n < len(chunk) || string(chunk[4:]) != want.kind {
			break
		}
		length, left := int64(binary.LittleEndian.Uint32(chunk[:])), file.Size()-offset-chunkHeaderBytes
		if length > left {
			return nil, nil, fmt.Errorf("the file is cut off: the chunk at byte %d declares %d bytes, but %d follow", offset, length, left)
		}
		*want.chunk = io.NewSectionReader(file, offset+chunkHeaderBytes, length)
		offset += chunkHeaderBytes + length
	}
	if text == nil {
		return nil, nil, errors.New("the file is cut off or damaged: no JSON chunk follows its header")
	}
	return text, data, nil
}
