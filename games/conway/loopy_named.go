package conway

import "context"

// The stoppers with names. In the notation, "pass" is a move from a position to itself.
var (
	on       = leftPass(nil, nil)
	over     = leftPass(nil, []*Value{zero}).neg
	upon     = leftPass(nil, []*Value{star})
	uponStar = leftPass([]*Value{zero}, []*Value{zero})
)

// leftPass returns {lefts, pass | rights}, which must be canonical.
func leftPass(lefts, rights []*Value) *Value {
	c := Calculator{call: call{ctx: context.Background()}}
	e := mapped(options{lefts, rights}, known)
	return c.internCycle(system{{append(e[left], term{unknown: 0}), e[right]}})[0]
}

// On returns {pass|}, the greatest game.
func On() *Value { return on }

// Off returns {|pass}, the least game.
func Off() *Value { return on.neg }

// Over returns {0|pass}, which lies between the infinitesimals that end and the
// positive numbers.
func Over() *Value { return over }

// Under returns {pass|0}, the negative of over.
func Under() *Value { return over.neg }

// UpSumOn returns ^[on] = {pass|*}, also called upon.
func UpSumOn() *Value { return upon }

// UpPowerOn returns ^<on> = {0||0|0,pass}.
func UpPowerOn() *Value { return uponth }

var uponth = new(Calculator).intern(options{{zero}, {uponStar.neg}})

// Tiny returns {0||0|-g}. Its negative is miny.
func (c *Calculator) Tiny(ctx context.Context, g *Value) (tiny *Value, err error) {
	defer c.end(c.begin(ctx), &err)
	return c.make(options{{zero}, {c.make(options{{zero}, {g.neg}})}}), nil
}

// asOver returns x if v is x + over, and otherwise nil.
func asOver(v *Value) *Value {
	if x, next := soleOptions(v); next == v && x.isNumber() {
		return x
	}
	return nil
}

// asTiny returns x and the threat h if v is {x||x|h} with h at most x + under.
// It is then x + Tiny(x - h).
func asTiny(v *Value) (x, threat *Value) {
	x, next := soleOptions(v)
	if next == nil || !x.isNumber() || next.cycle != nil {
		return nil, nil
	}
	y, threat := soleOptions(next)
	if y != x || !threat.ceiling.Below(&x.ceiling) && asOver(threat.neg) != x.neg {
		return nil, nil
	}
	return x, threat
}

// soleOptions returns the options of a value that is no atom and has one each.
func soleOptions(v *Value) (l, r *Value) {
	if len(v.options[left]) != 1 || len(v.options[right]) != 1 {
		return nil, nil
	}
	return v.options[left][0], v.options[right][0]
}
