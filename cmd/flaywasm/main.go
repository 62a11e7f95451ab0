// Flaywasm is the runtime as a WebAssembly reactor, for the package in
// integrations/three. It only passes values to and from package bind.
//
// The host writes a request where [Reserve] says: some floats, the name of a call,
// and its arguments as JSON. [Call] answers in JSON, in which an array that a GPU
// takes is only an address and a length.
package main

import (
	"bytes"
	"errors"
	"unsafe"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/flaybench/flaybench/internal/bind"
)

// calls has all that the host can ask for.
var calls = map[string]func(arguments []byte) any{
	"release":      takes(release),
	"loadPreset":   takes(loadPreset),
	"loadModel":    takes(loadModel),
	"openScript":   takes(openScript),
	"describe":     onActor(describe),
	"newCharacter": takes(newCharacter),
	"newScripted":  takes(newScripted),
	"newSkeleton":  takes(newSkeleton),
	"advance":      takes(advance),
	"ration":       takes(ration),
	"pose":         onActor(pose),
	"shoot":        onActor(shoot),
	"slash":        onActor(slash),
	"strike":       onActor(strike),
	"sever":        onActor(sever),
	"piece":        onActor(piece),
	"placePiece":   onActor(placePiece),
	"pick":         onActor(pick),
	"spill":        onActor(spill),
	"tune":         onActor(tune),
	"reset":        onActor(reset),
	"status":       onActor(status),
	"setDrawing":   onActor(setDrawing),
	"setGround":    onActor(setGround),
	"setParts":     onActor(setParts),
	"draw":         onActor(drawActor),
}

// The host has one thread, so one request and one reply serve.
var (
	floats []float32
	text   []byte
	reply  bytes.Buffer
	// places is what [Reserve] and [Call] return the address of.
	places [2]uint32
)

// lenientText lets through a name from a file that is not valid Unicode.
var lenientText = jsontext.AllowInvalidUTF8(true)

// Reserve makes room for a request, and returns where to find the addresses of its floats and its text.
//
//go:wasmexport reserve
func Reserve(floatCount, textBytes uint32) uint32 {
	floats = append(floats[:0], make([]float32, floatCount)...)
	text = append(text[:0], make([]byte, textBytes)...)
	places = [2]uint32{spanOf(floats)[0], spanOf(text)[0]}
	return spanOf(places[:])[0]
}

// Call carries out the request, and returns where to find the address and length of
// the reply. That and all that it points to last until the next request.
//
//go:wasmexport call
func Call() uint32 {
	type envelope struct {
		Result any    `json:"result,omitzero"`
		Error  string `json:"error,omitzero"`
	}
	send := func(e envelope) {
		reply.Reset()
		bind.Check(bind.Internal, json.MarshalWrite(&reply, e, lenientText))
	}
	status, message := bind.Guard(func() { send(envelope{Result: dispatch(text)}) })
	if status != bind.OK {
		send(envelope{Error: message})
	}
	places = spanOf(reply.Bytes())
	return spanOf(places[:])[0]
}

func dispatch(request []byte) any {
	name, arguments, _ := bytes.Cut(request, []byte(" "))
	call, known := calls[string(name)]
	if !known {
		bind.Fail(bind.BadArgument, "there is no call %q: the package and its flaybench.wasm are of different versions", name)
	}
	return call(arguments)
}

// takes makes a call of a function of its decoded arguments.
func takes[Arguments any](body func(Arguments) any) func([]byte) any {
	return func(encoded []byte) any {
		var arguments Arguments
		err := json.Unmarshal(encoded, &arguments, json.MatchCaseInsensitiveNames(true), json.RejectUnknownMembers(true), lenientText)
		if mismatch, ok := errors.AsType[*json.SemanticError](err); ok {
			bind.Fail(bind.BadArgument, "%q is an unknown option, or has a value of the wrong kind", mismatch.JSONPointer.LastToken())
		}
		bind.Check(bind.BadArgument, err)
		return body(arguments)
	}
}

// onActor is [takes] for a call that borrows an actor.
func onActor[Arguments any](body func(*bind.Actor, Arguments) any) func([]byte) any {
	type request struct {
		Actor bind.Handle
		With  Arguments
	}
	return takes(func(r request) any {
		a := bind.Borrow(r.Actor)
		defer a.Return()
		return body(a, r.With)
	})
}

// span is an array's address and its length in bytes.
type span [2]uint32

func spanOf[T any](values []T) span {
	var value T
	return span{uint32(uintptr(unsafe.Pointer(unsafe.SliceData(values)))), uint32(len(values)) * uint32(unsafe.Sizeof(value))}
}

func release(r struct{ Handle bind.Handle }) any {
	bind.Release(r.Handle)
	return nil
}

func main() {}
