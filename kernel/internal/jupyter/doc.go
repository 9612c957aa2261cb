// Package jupyter serves a [repl.Interpreter] over version 5.5 of Jupyter's messaging protocol. It
// knows nothing of the language.
//
// # Goroutines
//
// Each message is parsed and its signature checked on the goroutine that reads its connection.
// Control requests are answered right there, so they never wait for a cell. Shell requests join one
// queue, and one goroutine answers them in turn; only that one calls the interpreter. Every request
// is bracketed by a busy and an idle status, and has a context that an interrupt cancels.
//
// # Output
//
// Each running cell has a frontend, which batches its text and publishes it. A rate limiter keeps
// it below what Jupyter's server would discard, by slowing the cell down. After a cell fails, the
// cells that its client had already sent are aborted.
//
// # Comms
//
// Comms serve two purposes. The controls of a [repl.Interaction] are widgets of ipywidgets, whose
// changes call its function again. And a script in an output, such as a board, opens a comm for
// each question to its [repl.Service].
package jupyter
