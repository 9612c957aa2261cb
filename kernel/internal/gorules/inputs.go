package gorules

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/token"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"hypergame/kernel/internal/filedigest"
)

// Rules are asked about each position only once, and a sweep runs copies of them and stores their
// answers. That is right only if the answers follow from the cell's text and from inputs that can
// be checked. This file finds those inputs, and anything else that a cell may depend on, from its
// syntax alone. It is conservative: whatever is not listed here as pure counts as impure.

// purePackages are the packages that cannot read anything from outside the process. A name that
// ends in a slash stands for all the packages under it.
var purePackages = strings.Fields(`bufio bytes cmp compress/ container/ context crypto/md5 crypto/sha1 crypto/sha256
	crypto/sha512 encoding encoding/ errors fmt hash hash/ index/ io iter log log/slog maps math math/big math/bits math/cmplx
	path reflect regexp runtime runtime/debug slices sort strconv strings structs sync sync/atomic text/scanner text/tabwriter
	unicode unicode/ unique unsafe weak`)

// pureNames are the pure members of some other packages.
var pureNames = map[string]string{
	"os":           "ErrNotExist Exit File IsNotExist Stderr Stdin Stdout",
	"io/ioutil":    "Discard ReadAll",
	"math/rand":    "New NewSource NewZipf Rand Source Source64 Zipf",
	"math/rand/v2": "ChaCha8 New NewChaCha8 NewPCG NewZipf PCG Rand Source Zipf",
	"time":         "Duration Hour Microsecond Millisecond Minute Nanosecond Second Sleep Time",
}

// The functions that take the name of an input, and those that may change one.
var (
	fileReaders     = []string{"os.ReadFile", "os.Open", "io/ioutil.ReadFile"}
	variableReaders = []string{"os.Getenv", "os.LookupEnv"}
	writers         = []string{"os.WriteFile", "os.Create", "os.OpenFile", "io/ioutil.WriteFile", "os.Setenv"}
)

// An input is a file or a variable of the environment that a cell names.
type input struct {
	name       string
	isVariable bool
	at         place
}

func (in input) String() string {
	if in.isVariable {
		return "$" + in.name
	}
	return in.name
}

// An impureUse is a use of something that could differ between two processes and cannot be checked,
// such as the clock.
type impureUse struct {
	name    string
	at      place
	atStart bool // whether it may run during initialization, and so affect the cell's variables
}

// findInputs fills in s.inputs and s.impure.
func (s *source) findInputs(file *ast.File, placeOf func(ast.Node) place) {
	imports := map[string]string{} // the paths of the impure packages, by name
	for _, spec := range file.Imports[1:] {
		imported, _ := strconv.Unquote(spec.Path.Value) // it has been parsed
		name := path.Base(strings.TrimSuffix(imported, "/v2"))
		if spec.Name != nil {
			name = spec.Name.Name
		}
		switch {
		case isPure(imported):
		case name == ".":
			s.impure = append(s.impure, impureUse{imported, placeOf(spec), true})
		default:
			imports[name] = imported
		}
	}
	member := func(n ast.Node) (imported, name string) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			if x, ok := selector.X.(*ast.Ident); ok {
				return imports[x.Name], selector.Sel.Name
			}
		}
		return "", ""
	}
	atStart := runAtStart(file)
	for _, declaration := range file.Decls {
		ast.Inspect(declaration, func(n ast.Node) bool {
			if call, ok := n.(*ast.CallExpr); ok && len(call.Args) == 1 {
				imported, name := member(call.Fun)
				isVariable := slices.Contains(variableReaders, imported+"."+name)
				isReader := isVariable || slices.Contains(fileReaders, imported+"."+name)
				if text, ok := stringLiteral(call.Args[0]); ok && isReader {
					s.inputs = append(s.inputs, input{text, isVariable, placeOf(call)})
					return false
				}
			}
			imported, name := member(n)
			if imported != "" && !slices.Contains(strings.Fields(pureNames[imported]), name) {
				s.impure = append(s.impure, impureUse{imported + "." + name, placeOf(n), atStart[declaration]})
			}
			return true
		})
	}
	if slices.ContainsFunc(s.impure, func(use impureUse) bool { return slices.Contains(writers, use.name) }) {
		s.inputs = nil // a cell that writes may be reading its own output, which it is free to change
	}
}

func isPure(imported string) bool {
	return slices.ContainsFunc(purePackages, func(closed string) bool {
		return imported == closed || strings.HasSuffix(closed, "/") && strings.HasPrefix(imported, closed)
	})
}

func stringLiteral(x ast.Expr) (string, bool) {
	literal, ok := x.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(literal.Value)
	return text, err == nil
}

// runAtStart returns the declarations that may run before the first request: variables,
// init, and any function whose name one of those mentions.
func runAtStart(file *ast.File) map[ast.Decl]bool {
	var todo []ast.Decl
	functions := map[string][]ast.Decl{}
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			functions[d.Name.Name] = append(functions[d.Name.Name], d)
		case *ast.GenDecl:
			if d.Tok == token.VAR {
				todo = append(todo, d)
			}
		}
	}
	todo = append(todo, functions["init"]...)
	reached := map[ast.Decl]bool{}
	for len(todo) > 0 {
		next := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		reached[next] = true
		ast.Inspect(next, func(n ast.Node) bool {
			if id, ok := n.(*ast.Ident); ok {
				todo = append(todo, functions[id.Name]...)
				delete(functions, id.Name)
			}
			return true
		})
	}
	return reached
}

func (r *Rules) digestOf(in input) string {
	if !in.isVariable {
		return r.files.Of(in.name)
	}
	value, isSet := os.LookupEnv(in.name)
	if !isSet {
		return filedigest.Unreadable
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(value)))
}

// checkInputs returns an error if an input is not what the rules were made with.
func (r *Rules) checkInputs() error {
	for i, in := range r.source.inputs {
		if r.digestOf(in) != r.digests[i] {
			return r.source.useError(in.at, fmt.Sprintf(
				"%v is not as it was when the Go rules %s were made: run their cell again", in, r.name))
		}
	}
	return nil
}

// checkRestart returns an error if a new process could initialize the rules differently from the
// last one.
func (r *Rules) checkRestart() error {
	for _, use := range r.source.impure {
		if use.atStart {
			return r.source.useError(use.at, fmt.Sprintf(
				"the Go rules %s were stopped, and as they use %s to start, they could now be other rules: run their cell again", r.name, use.name))
		}
	}
	return nil
}

// Inputs returns the digests of the files and environment variables that the cell reads, in the
// order of its text. Together with that text they determine the rules' answers. It returns an error
// if the answers may depend on anything else.
func (r *Rules) Inputs() ([]string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	refuse := func(what string, at place) error {
		return r.source.useError(at, fmt.Sprintf("the Go rules %s use %s, so a copy of them could be other rules. "+
			`In a sweep they may read only what a string literal names, as in os.ReadFile("k.txt") or os.Getenv("K"), `+
			"and draw only from a seed, as in rand.New(rand.NewSource(1))", r.name, what))
	}
	if len(r.source.impure) > 0 {
		return nil, refuse(r.source.impure[0].name, r.source.impure[0].at)
	}
	if i := slices.Index(r.digests, filedigest.Unknown); i >= 0 {
		return nil, refuse(r.source.inputs[i].name, r.source.inputs[i].at)
	}
	return r.digests, r.checkInputs()
}

// Expect declares r to be a copy of rules whose [Rules.Inputs] are given. Calls of r then fail
// unless its own inputs are the same.
func (r *Rules) Expect(digests []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	copy(r.digests, digests)
}

func (s *source) useError(at place, message string) error {
	return fmt.Errorf("%s, line %d: %s", s.cell.Name, s.line(at.line), message)
}
