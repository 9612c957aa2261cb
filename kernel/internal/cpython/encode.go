package cpython

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/object"
)

// An Exporter is a pointer of another package that goes to a library as plain data or as a [Matrix].
// If the library gives that same list or dict back, it is the Exporter again. One that is an
// [object.Comparer] may give itself, and then goes as a stand-in.
type Exporter interface {
	Export(ctx context.Context) (object.Value, error)
}

// A Matrix is a square array of small ints, row by row. It goes to a library as one of NumPy's.
type Matrix struct {
	Side    int
	Entries []byte
}

var matrixType = object.NewType("array")

// Type implements [object.Value].
func (*Matrix) Type() *object.Type { return matrixType }

// An encoder writes the pickle of one frame. It changes nothing in the child's tables before finish.
type encoder struct {
	child   *child
	t       *object.Thread
	data    []byte
	depth   int
	exports map[object.Value]object.Value // what each Exporter has given

	links   []*link              // the new ones
	indices map[object.Value]int // of those, which are also their places in the pickle's memo
}

// writeMessage writes all of the tuple that load in conversation.py reads, but its last item.
func (e *encoder) writeMessage(message object.Value) error {
	e.op(opProto, 4, opFrame, 0, 0, 0, 0, 0, 0, 0, 0) // without that, Python would read each opcode by a call
	e.op(opMark, opMark)
	for _, l := range e.child.changed {
		if !l.changed || l.released {
			continue
		}
		if err := e.write(object.Tuple{object.Int(l.number), contents(l.container)}); err != nil {
			l.changed = e.t.Context().Err() != nil // or else every later message would fail too
			return fmt.Errorf("a library keeps a %s of yours, and cannot be told of its change: %w", l.value.Type(), err)
		}
	}
	e.op(opTuple)
	if err := e.write(message); err != nil {
		return err
	}
	e.op(opMark)
	for i := range e.links {
		e.opWith(opLongBinGet, i)
	}
	e.op(opTuple)
	return nil
}

// finish adds the dropped proxies, and returns the frame, which must now be sent.
func (e *encoder) finish() []byte {
	for _, l := range e.child.changed {
		l.changed = false
	}
	e.child.changed = nil
	e.op(opMark)
	for _, h := range e.child.takeDropped() {
		e.writeInt(h.number)
		e.writeInt(h.received)
		e.op(opTuple2)
	}
	e.op(opTuple, opTuple, opStop)
	const lengthAt = headerSize + 3 // after opProto, the protocol and opFrame
	binary.LittleEndian.PutUint64(e.data[lengthAt:], uint64(len(e.data)-lengthAt-8))
	return e.data
}

func (e *encoder) op(codes ...byte) { e.data = append(e.data, codes...) }

func (e *encoder) opWith(code byte, n int) {
	e.data = binary.LittleEndian.AppendUint32(append(e.data, code), uint32(n))
}

func (e *encoder) writeInt(n int64) {
	if n == int64(int32(n)) {
		e.opWith(opBinInt, int(n))
	} else {
		e.data = binary.LittleEndian.AppendUint64(append(e.data, opLong1, 8), uint64(n))
	}
}

func (e *encoder) writeText(code byte, s string) {
	e.data = binary.LittleEndian.AppendUint64(append(e.data, code), uint64(len(s)))
	e.data = append(e.data, s...)
}

// writeName writes a member of a module of the child's.
func (e *encoder) writeName(module, name string) {
	e.writeText(opBinUnicode8, module)
	e.writeText(opBinUnicode8, name)
	e.op(opStackGlobal)
}

// writeCall writes what a member of a module gives for some arguments.
func (e *encoder) writeCall(module, name string, args ...object.Value) error {
	e.writeName(module, name)
	return e.writeItems(args, opTuple, opReduce)
}

// writeItems writes a mark, some items, and the opcodes that take them.
func (e *encoder) writeItems(items []object.Value, codes ...byte) (err error) {
	if e.depth >= object.MaxDepth {
		return object.TooDeep()
	}
	const intSize = 10 // bytes, at most
	if err := e.grow(len(items) * intSize); err != nil {
		return err
	}
	e.depth++
	e.op(opMark)
	for _, item := range items {
		if n, ok := item.(object.Int); ok {
			e.writeInt(int64(n))
		} else if err := e.write(item); err != nil {
			return err
		}
	}
	e.op(codes...)
	e.depth--
	return nil
}

// grow makes room within the memory budget, once the frame is large.
func (e *encoder) grow(bytes int) (err error) {
	const small = 1 << 16
	if need := len(e.data) + bytes; need > cap(e.data) && need > small {
		e.data, err = job.Grow(e.t.Context(), e.data, bytes)
	}
	return err
}

func (e *encoder) write(v object.Value) error {
	const mostOpcodes = 64 // bytes
	size := mostOpcodes
	if s, ok := v.(object.String); ok {
		size += len(s)
	}
	if err := e.grow(size); err != nil {
		return err
	}
	switch v := v.(type) {
	case object.Int:
		e.writeInt(int64(v))
	case object.Float:
		e.data = binary.BigEndian.AppendUint64(append(e.data, opBinFloat), math.Float64bits(float64(v)))
	case object.String:
		e.writeText(opBinUnicode8, string(v))
	case object.Bytes:
		e.writeText(opBinBytes8, string(v))
	case object.Bool:
		if v {
			e.op(opNewTrue)
		} else {
			e.op(opNewFalse)
		}
	case object.Constant:
		if v == object.None {
			e.op(opNone)
		} else {
			e.writeName("builtins", v.String())
		}
	case *object.BigInt:
		digits := twosComplement(v.Big())
		slices.Reverse(digits)
		e.opWith(opLong4, len(digits))
		e.op(digits...)
	default:
		if err := e.t.Poll(); err != nil {
			return err
		}
		return e.writeCompound(v)
	}
	return nil
}

// writeCompound writes a value that has parts or an identity.
func (e *encoder) writeCompound(v object.Value) error {
	switch v := v.(type) {
	case object.Tuple:
		return e.writeItems(v, opTuple)
	case object.Fraction:
		return e.writeCall("fractions", "Fraction", object.MakeBigInt(v.Rat.Num()), object.MakeBigInt(v.Rat.Denom()))
	case *object.Range:
		return e.writeCall("builtins", "range", object.Int(v.Start), object.Int(v.Stop), object.Int(v.Step))
	case *object.Slice:
		return e.writeCall("builtins", "slice", v.Start, v.Stop, v.Step)
	case *object.View:
		return e.writeCall(standIns, "make_view", v.Dict, object.String(v.Type().Name()))
	case *object.Alias:
		return e.writeCall("types", "GenericAlias", v.Origin, v.Parameters)
	case *object.Set:
		if v.Frozen {
			return e.writeItems(v.Keys(), opFrozenSet)
		}
	case *Matrix:
		return e.writeCall(standIns, "make_matrix", object.Int(v.Side), object.Bytes(v.Entries))
	}
	if h := handleOf(v); h != nil {
		e.writeInt(h.number)
		e.op(opBinPersID)
		return h.child.err // which is nil only for the present child
	}
	if object.Address(v) == 0 {
		return refusal(v)
	}
	if l := e.child.linksByValue[v]; l != nil {
		e.writeInt(-l.number)
		e.op(opBinPersID)
		return nil
	}
	if i, ok := e.indices[v]; ok {
		e.opWith(opLongBinGet, i)
		return nil
	}
	switch x := v.(type) {
	case object.Mutable:
		return e.writeContainer(x, &link{value: v, container: x})
	case Exporter:
		return e.writeExport(v)
	}
	return e.writeObject(v)
}

func refusal(v object.Value) error {
	advice := "give it plain data, such as a list or a dict"
	if x, ok := v.(object.Attributer); ok && len(x.AttrNames()) > 0 {
		advice = "give it an attribute, such as ." + x.AttrNames()[0]
	}
	return object.Errorf("TypeError", "a value of type %s cannot go to a library: %s", v.Type(), advice)
}

// addLink numbers a new link, and returns its place in the memo.
func (e *encoder) addLink(l *link) int {
	if e.indices == nil {
		e.indices = map[object.Value]int{}
	}
	index := len(e.links)
	e.indices[l.value] = index
	e.links = append(e.links, l)
	l.number = e.child.lastLink + int64(len(e.links))
	return index
}

// writeContainer writes it empty first, since its items may lead back to it.
func (e *encoder) writeContainer(c object.Mutable, l *link) (err error) {
	fill := byte(opSetItems)
	switch c.Type() {
	case object.ListType:
		e.op(opEmptyList)
		fill = opAppends
	case object.SetType:
		e.op(opEmptySet)
		fill = opAddItems
	case object.DequeType:
		var most object.Value = object.None
		if deque := c.(*object.List).Deque; deque.Max >= 0 {
			most = object.Int(deque.Max)
		}
		err = e.writeCall("collections", "deque", object.Tuple{}, most)
		fill = opAppends
	case object.DefaultDictType:
		var factory object.Value = object.None
		if own := c.(*object.Dict).Factory; own != nil {
			factory = own
		}
		err = e.writeCall("collections", "defaultdict", factory)
	case object.CounterType, object.OrderedDictType:
		err = e.writeCall("collections", c.Type().Name())
	default:
		e.op(opEmptyDict)
	}
	if err != nil {
		return err
	}
	e.opWith(opLongBinPut, e.addLink(l))
	return e.writeItems(contents(c), fill)
}

func (e *encoder) writeExport(v object.Value) (err error) {
	plain := e.exports[v]
	if plain == nil {
		plain, err = v.(Exporter).Export(e.t.Context())
		if err != nil {
			return err
		}
		e.exports[v] = plain
	}
	if x, ok := plain.(operand); ok {
		return e.writeObject(x)
	}
	if container, ok := plain.(object.Mutable); ok {
		return e.writeContainer(container, &link{value: v})
	}
	return e.write(plain)
}
