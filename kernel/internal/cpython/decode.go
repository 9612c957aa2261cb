package cpython

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"slices"

	"hypergame/kernel/internal/cell/object"
)

// read returns the message in a frame, and does what else the frame says. That is laid out by send
// in conversation.py: the links that are released, the changes to links, and the message.
func (c *child) read(t *object.Thread, frame []byte) (object.Value, error) {
	d := &decoder{child: c, t: t, data: frame[1:]}
	released := d.unsigned(8)
	changesSize := d.unsigned(8)
	if changesSize > 0 || t.Context().Err() != nil { // no interrupt may leave the two sides at odds
		defer t.Enter(context.WithoutCancel(t.Context()))()
	}
	c.reading++
	defer func() {
		c.reading--
		if c.reading == 0 {
			c.forgetRetired()
		}
	}()
	for range released {
		c.release(c.linksByNumber[int64(d.unsigned(8))])
	}
	c.watchLinks(t)
	if changesSize > 0 {
		if err := d.applyChanges(); err != nil {
			return nil, err
		}
	}
	message, err := d.load()
	if err != nil {
		return nil, err
	}
	return message, c.printRedirected(t)
}

// A decoder reads the pickles of one frame.
type decoder struct {
	child *child
	t     *object.Thread
	data  []byte
	stack []object.Value
	marks []int // places in the stack
	memo  []object.Value
}

func (d *decoder) applyChanges() (first error) {
	changes, err := d.load()
	if err != nil {
		return err
	}
	for _, item := range changes.(object.Tuple) {
		change := item.(object.Tuple)
		l := d.child.linksByNumber[int64(change[0].(object.Int))]
		first = cmp.Or(first, d.child.update(d.t, l, slices.Clone(change[1].(object.Tuple))))
	}
	return first
}

func (d *decoder) take(n int) []byte {
	taken := d.data[:n]
	d.data = d.data[n:]
	return taken
}

// unsigned reads an integer of some bytes, with the least significant first.
func (d *decoder) unsigned(size int) (n int) {
	for i, b := range d.take(size) {
		n |= int(b) << (8 * i)
	}
	return n
}

// counted reads a length of some bytes, and then that many.
func (d *decoder) counted(size int) []byte { return d.take(d.unsigned(size)) }

func (d *decoder) push(v object.Value) { d.stack = append(d.stack, v) }

// pop returns the top of the stack, which is valid until the next push.
func (d *decoder) pop(n int) object.Tuple {
	top := d.stack[len(d.stack)-n:]
	d.stack = d.stack[:len(d.stack)-n]
	return top
}

func (d *decoder) popToMark() object.Tuple {
	mark := d.marks[len(d.marks)-1]
	d.marks = d.marks[:len(d.marks)-1]
	return d.pop(len(d.stack) - mark)
}

// load reads one pickle.
func (d *decoder) load() (object.Value, error) {
	d.memo = nil
	for {
		code := d.take(1)[0]
		if code == opStop {
			return d.pop(1)[0], nil
		}
		if v := d.scalar(code); v != nil {
			d.push(v)
		} else if err := d.step(code); err != nil {
			return nil, err
		}
	}
}

// scalar reads the value of an opcode, or returns nil if that is not one of a scalar.
func (d *decoder) scalar(code byte) object.Value {
	switch code {
	case opNone:
		return object.None
	case opNewTrue, opNewFalse:
		return object.Bool(code == opNewTrue)
	case opBinInt1:
		return object.MakeInt(d.unsigned(1))
	case opBinInt2:
		return d.t.Int(object.Int(d.unsigned(2)))
	case opBinInt:
		return d.t.Int(object.Int(int32(binary.LittleEndian.Uint32(d.take(4)))))
	case opLong1:
		return longInt(d.counted(1))
	case opLong4:
		return longInt(d.counted(4))
	case opBinFloat:
		return d.t.Float(object.Float(math.Float64frombits(binary.BigEndian.Uint64(d.take(8)))))
	case opShortBinUnicode:
		return object.String(d.counted(1))
	case opBinUnicode:
		return object.String(d.counted(4))
	case opBinUnicode8:
		return object.String(d.counted(8))
	case opShortBinBytes:
		return object.Bytes(d.counted(1))
	case opBinBytes:
		return object.Bytes(d.counted(4))
	case opBinBytes8:
		return object.Bytes(d.counted(8))
	}
	return nil
}

// longInt reverses the digits in place.
func longInt(digits []byte) object.Value {
	slices.Reverse(digits)
	if n := len(digits); n > 0 && n <= 8 {
		small := int64(int8(digits[0]))
		for _, digit := range digits[1:] {
			small = small<<8 | int64(digit)
		}
		return object.MakeInt(small)
	}
	return object.MakeBigInt(fromTwosComplement(digits))
}

// step does an opcode that is not of a scalar.
func (d *decoder) step(code byte) error {
	switch code {
	case opProto:
		d.take(1)
	case opFrame:
		d.take(8)
	case opMark:
		d.marks = append(d.marks, len(d.stack))
	case opMemoize:
		d.memo = append(d.memo, d.stack[len(d.stack)-1])
	case opBinGet:
		d.push(d.memo[d.unsigned(1)])
	case opLongBinGet:
		d.push(d.memo[d.unsigned(4)])
	case opEmptyTuple:
		d.push(object.Tuple{})
	case opTuple1, opTuple2, opTuple3:
		d.push(slices.Clone(d.pop(int(code-opTuple1) + 1)))
	case opTuple:
		d.push(slices.Clone(d.popToMark()))
	case opEmptyList:
		d.push(new(object.List))
	case opEmptyDict:
		d.push(new(object.Dict))
	case opEmptySet:
		d.push(new(object.Set))
	case opAppend:
		return d.fill(d.pop(1))
	case opSetItem:
		return d.fill(d.pop(2))
	case opAppends, opSetItems, opAddItems:
		return d.fill(d.popToMark())
	case opFrozenSet:
		set := &object.Set{Frozen: true}
		err := d.t.InsertAll(set, d.popToMark())
		d.push(set)
		return err
	case opBinPersID:
		id := d.pop(1)[0].(object.Tuple)
		v, err := d.persistent(text(id[0]), id[1:])
		d.push(v)
		return err
	default:
		return object.Errorf("InternalError", "CPython has sent the opcode %#x", code)
	}
	return nil
}

// fill adds items to the container at the top of the stack.
func (d *decoder) fill(items object.Tuple) error {
	if err := d.t.Poll(); err != nil {
		return err
	}
	switch container := d.stack[len(d.stack)-1].(type) {
	case *object.List:
		return d.t.Extend(container, items)
	case *object.Set:
		return d.t.InsertAll(container, items)
	default:
		return putPairs(d.t, container.(*object.Dict), items)
	}
}

var dictKinds = map[string]*object.Type{"Counter": object.CounterType, "OrderedDict": object.OrderedDictType, "defaultdict": object.DefaultDictType}

// persistent returns the value for what persistent_id in results.py gave.
func (d *decoder) persistent(tag string, parts object.Tuple) (object.Value, error) {
	number := func(i int) int64 { return int64(parts[i].(object.Int)) }
	switch tag {
	case "value":
		return parts[0], nil
	case "link":
		return d.child.linksByNumber[number(0)].value, nil
	case "proxy":
		return d.child.proxy(d.t, number(0), number(1), parts[2])
	case "class":
		m, err := d.child.mirrorOf(d.t, number(0))
		if err != nil {
			return nil, err
		}
		return m.class, nil
	case "record":
		return object.Wrap(parts[0].(*object.Type), parts[1]), nil
	case "Fraction":
		return object.Fraction{Rat: new(big.Rat).SetFrac(object.ToBig(parts[0]), object.ToBig(parts[1]))}, nil
	case "range":
		return d.t.NewRange(parts[0], parts[1], parts[2])
	case "slice":
		return &object.Slice{Start: parts[0], Stop: parts[1], Step: parts[2]}, nil
	case "Ellipsis":
		return object.Ellipsis, nil
	case "NotImplemented":
		return object.NotImplemented, nil
	case "deque":
		deque := &object.List{Items: slices.Clone(parts[0].(object.Tuple)), Deque: &object.Deque{Max: -1}}
		if parts[1] != object.None {
			deque.Deque.Max = int(number(1))
		}
		return deque, nil
	case "Counter", "OrderedDict", "defaultdict":
		dict := &object.Dict{Kind: dictKinds[tag]}
		if tag == "defaultdict" {
			dict.Factory = parts[1]
		}
		return dict, putPairs(d.t, dict, parts[0].(object.Tuple))
	}
	return nil, fmt.Errorf("CPython has sent a value with the tag %q", tag)
}
