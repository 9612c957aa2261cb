package object

// A construction says what a call of a class comes to, so that its methods need not be looked up each time.
type construction struct {
	epoch uint64 // 1 + the layoutEpoch for which it holds

	initializer Value // see [Thread.Initializer]

	// A call with arity arguments only stores them: as the items of a named tuple, or else as the values
	// of fields. For any other class arity is -1.
	arity  int
	fields []dictEntry
}

// The modules collections and dataclasses say at their tops what these mean.
var (
	specialConstructor = Select("__constructor__")
	specialInitFields  = Select("__init_fields__")
)

// A fixedArity is a function that knows how many arguments leave it nothing to bind, or -1.
type fixedArity interface{ Arity() int }

// Initializer returns the __init__ of a class whose call is just [Allocate] and that, and otherwise nil.
func (t *Thread) Initializer(class *Type) Value { return t.constructionOf(class).initializer }

var noShortcut = construction{arity: -1}

func (t *Thread) constructionOf(class *Type) *construction {
	if !class.isClass || class.meta != nil || class.unfinished {
		return &noShortcut
	}
	epoch := 1 + layoutEpoch.Load()
	how := class.construction.Load()
	if how == nil || how.epoch != epoch {
		how = newConstruction(class, epoch)
		class.construction.Store(how)
	}
	return how
}

func newConstruction(class *Type, epoch uint64) *construction {
	how := &construction{epoch: epoch, arity: -1}
	allocate := class.Lookup(specialNew)
	initialize := class.Lookup(specialInit)
	constructor := class.Lookup(specialConstructor)
	names, _ := class.Lookup(specialInitFields).(Tuple)
	static, isStatic := constructor.(*StaticMethod)
	switch {
	case constructor == nil && allocate == objectNew:
		how.initializer = initialize
	case isStatic && SameBox(allocate, static) && initialize == objectInit:
		how.arity = max(arityOf(static.Function)-1, -1)
	case allocate == objectNew && SameBox(initialize, constructor) && arityOf(constructor) == 1+len(names):
		how.arity = len(names)
		how.fields = make([]dictEntry, len(names))
		for i, name := range names {
			how.fields[i] = dictEntry{key: name, hash: hashString(string(name.(String)))}
		}
	}
	return how
}

func arityOf(function Value) int {
	if f, ok := function.(fixedArity); ok {
		return f.Arity()
	}
	return -1
}

// storeFields is a call of a class with as many arguments as its construction's arity.
func (t *Thread) storeFields(class *Type, how *construction, args Tuple) *Instance {
	if how.fields == nil {
		return Wrap(class, t.CopyTuple(args...))
	}
	x := newInstanceWithRoom(class, len(args))
	own := &x.Attributes
	if len(args) > cap(own.entries) {
		own.entries = make([]dictEntry, 0, len(args))
	}
	for i := range how.fields {
		own.pushUnindexed(dictEntry{args[i], how.fields[i].key, how.fields[i].hash})
	}
	if len(args) > maxUnindexed {
		own.makeIndex()
	}
	return x
}
