// Package cpython lets cells use Python's libraries, which run in a CPython child process. It knows
// no games. The child starts at the first import of a module that the kernel lacks, and runs the
// server in the folder hypergame_bridge.
//
// # Messages
//
// The two talk over a pipe, in frames that hold pickles. So the child's side runs at the speed of C,
// and shared parts and cycles are kept. A request is a tuple of an operation's name and its
// arguments, and is answered by a result or an exception. While one side waits it serves the other's
// requests, so calls nest both ways, and only one process runs at a time.
//
// # Proxies
//
// Plain data that nothing else in the child refers to is copied here. Anything else becomes a proxy:
// an [object.Instance] of a mirror class, which has just the special methods of the foreign class,
// and forwards them. So the language's operations need no cases for proxies. An object has one proxy
// at a time, and is let go when that has been collected. The proxy of a rational number, such as
// SymPy's, also holds the int or the fraction that it equals.
//
// # Links
//
// A list, a dict or a set goes to the child as a copy, and a function or an instance as a stand-in
// that forwards to it. Each is linked to its original for as long as the child refers to it. It then
// comes back as that original, and a change to either side is passed on with the next message.
// links.py says how the child notices its own.
//
// # Rules and sweeps
//
// Their results are remembered, so they must not depend on state that nobody watches. A pin takes a
// fingerprint of each proxy that its functions can reach, and the child reports the files that they
// read and the random numbers that they draw. In a sweep, a module or a member of one travels by its
// name and its version.
package cpython
