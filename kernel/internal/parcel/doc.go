// Package parcel serializes a cell's values as JSON, to send them to another process or to store
// them. It does what Python's cloudpickle does: a function is encoded together with all the
// variables that it reads.
//
// # The format
//
// None, bools, ints, finite floats, strings and lists are the corresponding JSON values. Every
// other object is
//
//	{"kind": [part, …]}
//
// where the parts are encoded in the same way. A [Kind] says how to split one type of object into
// parts, and how to join those again. This package has the kinds of the language and knows nothing
// of games; the library adds a kind for each of its own types.
//
// Objects whose identity matters are numbered in the order in which they are met, and each later
// reference to one is {"same": [number]}. An object through which a cycle can pass, such as a
// variable or a class, is first written empty. Its contents follow in [Parcel.Later], when it
// already has a number.
//
// # Scopes
//
// A [Scope] holds the numbered objects that both sides already have. Encoding or decoding in a
// scope gives an inner scope, with the new objects too. A sweep encodes its function once, each
// item in the function's scope, and each result in its item's scope. So a result can refer to the
// caller's own ruleset or class, and does not bring back a copy.
//
// # Pins
//
// A ruleset pins its functions: they keep seeing the values that their variables had when the
// ruleset was made (see [interp.Pinned]). So one variable can have different values in different
// parts of a parcel. The encoder tracks the current pin, and writes an object whose [Identity] is
// [PerPin] once for each pin.
//
// # Digests
//
// The encoding is canonical: it depends on what a function does and reads, and not on its comments
// or its place in a notebook. So [Parcel.Digest] can be the key of stored results. Each kind has an
// explicit name, and code is represented by a digest of its tokens, so no key depends on Go's types
// or on how cells are compiled. docs/sweeps.md specifies the encoding. A change to it needs a new
// edition (see package edition), and what earlier editions stored must still be decoded.
//
// # Snapshots
//
// A decoded function is a copy, so the original never sees what it changes. A [Snapshot] detects
// such changes, which lets a sweep refuse a function that depends on them.
package parcel
