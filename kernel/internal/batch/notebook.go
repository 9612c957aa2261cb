package batch

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"hypergame/kernel/internal/kernelspec"
)

const minorVersion = 5 // of nbformat 4: the first with cell ids

func parseNotebook(name string, text []byte) (*Document, error) {
	// Unlike a decoder, Unmarshal also objects to anything after the value.
	err := json.Unmarshal(text, new(json.RawMessage))
	if syntaxErr, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:syntaxErr.Offset], []byte("\n"))
		return nil, fmt.Errorf("%s:%d: not a notebook: %w", name, line, err)
	}
	value, _, _ := cutJSON(string(bytes.TrimSpace(text)))
	notebook, _ := value.(object)
	if version, ok := notebook["nbformat"].(json.Number); ok && version != "4" {
		return nil, fmt.Errorf("%s has notebook format %s, not 4; open and save it in Jupyter", name, version)
	}
	cells, ok := notebook["cells"].([]any)
	if !ok {
		return nil, fmt.Errorf("%s: not a notebook: it has no list of cells", name)
	}

	d := &Document{name: name, notebook: notebook}
	for i, value := range cells {
		fields, _ := value.(object)
		_, hasType := fields["cell_type"].(string)
		source, hasSource := joinLines(fields["source"])
		if !hasType || !hasSource {
			return nil, fmt.Errorf("%s: cell %d lacks its cell_type or its source", name, i+1)
		}
		d.cells = append(d.cells, cell{fields: fields, source: source})
	}
	return d, nil
}

// joinLines reads text, which a notebook holds as a string or a list of them.
func joinLines(value any) (string, bool) {
	lines, ok := value.([]any)
	if !ok {
		lines = []any{value}
	}
	var text strings.Builder
	for _, line := range lines {
		s, ok := line.(string)
		if !ok {
			return "", false
		}
		text.WriteString(s)
	}
	return text.String(), true
}

// splitLines is Python's str.splitlines(True), by which Jupyter stores text.
func splitLines(text string) []string {
	lines := []string{}
	for text != "" {
		end := len(text)
		if i := strings.IndexAny(text, "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029"); i >= 0 {
			_, size := utf8.DecodeRuneInString(text[i:])
			end = i + size
			if strings.HasPrefix(text[i:], "\r\n") {
				end++
			}
		}
		lines = append(lines, text[:end])
		text = text[end:]
	}
	return lines
}

// childObject returns the object under a key of parent, and adds an empty one if there is none.
func childObject(parent object, key string) object {
	child, ok := parent[key].(object)
	if !ok {
		child = object{}
		parent[key] = child
	}
	return child
}

func (c cell) hasTag(tag string) bool {
	tags, _ := childObject(c.fields, "metadata")["tags"].([]any)
	return slices.Contains(tags, any(tag))
}

// prepare makes d a notebook for this kernel that has not been run. It removes the old outputs, so
// that those after a failed cell are not taken for results of this run.
func (d *Document) prepare() {
	d.notebook["nbformat"] = 4
	minor, _ := d.notebook["nbformat_minor"].(json.Number)
	if n, _ := minor.Int64(); n < minorVersion {
		d.notebook["nbformat_minor"] = minorVersion
	}
	metadata := childObject(d.notebook, "metadata")
	metadata["language_info"] = kernelspec.LanguageInfo()
	metadata["kernelspec"] = object{"name": kernelspec.Name, "display_name": kernelspec.DisplayName, "language": kernelspec.Language}

	cells := make([]object, len(d.cells))
	for i, c := range d.cells {
		cells[i] = c.fields
		c.fields["source"] = splitLines(c.source)
		childObject(c.fields, "metadata")
		if c.isCode() {
			c.fields["execution_count"] = nil
			c.fields["outputs"] = []object{}
		}
	}
	d.notebook["cells"] = cells
	d.assignIDs()
}

var validID = regexp.MustCompile(`^[\w-]+$`)

// assignIDs gives an id to each cell that lacks a valid one of its own. It comes
// from the source, so that editing one cell of a script changes no other's.
func (d *Document) assignIDs() {
	taken := map[string]bool{}
	var lacking []cell
	for _, c := range d.cells {
		id, _ := c.fields["id"].(string)
		if taken[id] || len(id) > 64 || !validID.MatchString(id) {
			lacking = append(lacking, c)
		}
		taken[id] = true
	}
	repeats := map[string]int{}
	for _, c := range lacking {
		sum := sha256.Sum256([]byte(c.source))
		base := hex.EncodeToString(sum[:4])
		id := base
		for taken[id] {
			repeats[base]++
			id = fmt.Sprintf("%s-%d", base, repeats[base])
		}
		c.fields["id"] = id
		taken[id] = true
	}
}

// storedDisplay turns the content of a display message into a notebook's output of the given
// output_type.
func storedDisplay(kind string, content object) object {
	data := childObject(content, "data")
	for mime, value := range data {
		if text, ok := value.(string); ok && (strings.HasPrefix(mime, "text/") || mime == "image/svg+xml" || mime == "application/javascript") {
			data[mime] = splitLines(text)
		}
	}
	content["output_type"] = kind
	return content
}

// encode returns the notebook byte for byte as Jupyter writes it: keys sorted,
// an indent of one space, and only what JSON requires escaped.
func (d *Document) encode() (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(d.notebook)
	unescape := strings.NewReplacer(`\\`, `\\`, `\u2028`, "\u2028", `\u2029`, "\u2029", `\ufffd`, "\ufffd")
	return unescape.Replace(text.String()), err
}
